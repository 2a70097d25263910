import { LRUCache } from 'lru-cache';
import { Snapshots, type SiteSnapshot } from '../../site';
import type { Snapshot } from '../snapshot';
import type { WorkerState } from '../workers/task-context';

const recentSites = (): LRUCache<string, SiteSnapshot> => new LRUCache({ max: 2 });

/** The live site as it was imported, if it was. Fails with `bad-snapshot` or `newer-format`. */
export function siteOf(
  { tree, settings: { site: id } }: Pick<Snapshot, 'tree' | 'settings'>,
  { home, caches }: WorkerState,
): SiteSnapshot | undefined {
  if (id === undefined) return undefined;
  const site = caches.of(recentSites).get(id) ?? new Snapshots(home, tree.root).open(id);
  caches.of(recentSites).set(id, site);
  return site;
}
