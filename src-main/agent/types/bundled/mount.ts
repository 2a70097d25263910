import { trimSlashes } from '../../../compiler/builtins';
import { catalogIndex } from '../catalog-index';
import { matching, oneWord } from '../checks';
import { ancestorsOf, cleanPath } from '../file-paths';
import type { Instance } from '../instance';
import { always, type TypeRules } from '../rules';
import type { AutomaticRelationship } from '../view';

const filesBelow = catalogIndex('File', ({ title, parameters }) =>
  ancestorsOf(cleanPath(String(parameters.get('path') ?? parameters.get('name') ?? title), false)),
);

const pointOf = (resource: Instance): string => trimSlashes(resource.text('name') ?? '');

function* automatic(resource: Instance): Iterable<AutomaticRelationship> {
  const point = pointOf(resource);
  for (const name of ancestorsOf(point).reverse()) {
    yield { kind: 'require', type: 'mount', name, reason: 'the mount point lies on it' };
  }
  if (resource.puppet === '3' || point === '/') return;
  for (const { title } of filesBelow(resource.catalog, point)) {
    yield { kind: 'before', type: 'file', name: title, reason: 'it lies below the mount point' };
  }
}

export const mount: TypeRules = {
  checks: {
    fstype: oneWord,
    options: oneWord,
    blockdevice: oneWord,
    dump: matching(/[012]/, 'must be 0 or 1'),
  },
  refreshable: always,
  mungedKey: (resource) => [pointOf(resource)],
  automatic,
};
