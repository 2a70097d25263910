import type { PuppetVersion } from '../../../../src-shared/catalog';
import { catalogIndex } from '../catalog-index';
import { matching, oneWord } from '../checks';
import { always, checked, choice, flag, provider, type TypeSpec } from '../declare';
import type { Instance } from '../instance';
import { ancestorsOf, cleanPath, trimSlashes } from '../paths';
import type { AutomaticRelationship } from '../resource-type';

const filesBelow = catalogIndex('File', ({ title, parameters }) =>
  ancestorsOf(cleanPath(String(parameters.get('path') ?? parameters.get('name') ?? title), false)),
);

const pointOf = (resource: Instance): string => trimSlashes(resource.text('name') ?? '');

function* automatic(resource: Instance, puppet: PuppetVersion): Iterable<AutomaticRelationship> {
  const point = pointOf(resource);
  for (const name of ancestorsOf(point).reverse()) {
    yield { kind: 'require', type: 'mount', name, reason: 'the mount point lies on it' };
  }
  if (puppet === '3' || point === '/') return;
  for (const { title } of filesBelow(resource.catalog, point)) {
    yield { kind: 'before', type: 'file', name: title, reason: 'it lies below the mount point' };
  }
}

export const mount = (puppet: PuppetVersion): TypeSpec => ({
  name: 'mount',
  doc: 'A file system, in the table of mounts and perhaps mounted. It is remounted when refreshed.',
  refreshable: always,
  attributes: {
    name: 'The mount point. By default, the title.',
    ensure: choice(
      'Whether it is in the table, and whether it is mounted.',
      'mounted',
      'unmounted',
      'present',
      'defined',
      'absent',
    ),
    device: 'What is mounted: a device, a label or a remote share.',
    fstype: checked('The kind of file system.', oneWord),
    options: checked('The mount options, with commas between them.', oneWord),
    atboot: 'Whether it is mounted at boot, on systems whose table says so.',
    blockdevice: checked('The device to check. Solaris only.', oneWord),
    dump: checked('Whether dump backs it up.', matching(/[012]/, 'must be 0 or 1')),
    pass: 'The pass in which fsck checks it.',
    remounts: flag('Whether it can be remounted in place; if not, it is unmounted and mounted.'),
    target: 'The table of mounts. By default, /etc/fstab.',
    provider: provider('parsed'),
  },
  mungedKey: (resource) => [pointOf(resource)],
  automatic: (resource) => automatic(resource, puppet),
});
