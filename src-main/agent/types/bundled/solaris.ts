import { posix } from 'node:path';
import { ancestorsOf } from '../file-paths';
import type { Instance } from '../instance';
import type { TypeRules } from '../rules';
import type { AutomaticRelationship } from '../view';

function datasetNeeds(dataset: Instance): AutomaticRelationship[] {
  const [pool, ...parents] = ancestorsOf(dataset.text('name') ?? '').reverse();
  return [
    {
      kind: 'require',
      type: 'zpool',
      name: pool ?? dataset.text('name') ?? '',
      reason: 'it is the pool that holds the dataset',
    },
    ...parents.map(
      (name) => ({ kind: 'require', type: 'zfs', name, reason: 'it is a parent dataset' }) as const,
    ),
  ];
}

export const zfs: TypeRules = {
  automatic: datasetNeeds,
};

export const zpool: TypeRules = {
  validate: (pool) =>
    ['disk', 'mirror', 'raidz'].filter((layout) => pool.has(layout)).length > 1
      ? [{ message: 'it can have only one of disk, mirror and raidz' }]
      : [],
};

export const zone: TypeRules = {
  automatic: (resource) => [
    ...resource
      .requires('file', 'path', "it holds the zone's root")
      .flatMap((root) => [root, { ...root, name: posix.dirname(root.name) }]),
    ...resource.requires('zfs', 'dataset', 'the zone is given that dataset'),
  ],
};
