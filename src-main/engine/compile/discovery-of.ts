import { LRUCache } from 'lru-cache';
import { FailureError } from '../../../src-shared/failure';
import { RecordingTree } from '../../source';
import { discover, settingsFor, type Discovery } from '../../project';
import { siteOf } from '../site/site-of';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { treeOf } from './trees';

const recentDiscoveries = (): LRUCache<string, { recorder: RecordingTree; discovery: Discovery }> =>
  new LRUCache({ max: 4 });

/** The layout, nodes and settings of a snapshot, worked out again only when something behind them changes. */
export async function discoveryOf(
  { tree: spec, settings }: Snapshot,
  context: TaskContext,
): Promise<Discovery> {
  const tree = treeOf(spec, context);
  const key = JSON.stringify([spec.root, spec.revision, spec.generation, settings]);
  const recent = context.caches.of(recentDiscoveries);
  const known = recent.get(key);
  if (known?.recorder.moveTo(tree)) return known.discovery;
  const recorder = new RecordingTree(tree);
  // Facts that the user chose take the place of the site's, as they do of the codebase's.
  const site = settings.facts === undefined ? siteOf({ tree: spec, settings }, context) : undefined;
  const discovery = discover(recorder, await settingsFor(recorder, settings), site);
  recent.set(key, { recorder, discovery });
  return discovery;
}

/** Fails with `no-puppet-code`. */
export async function discoveryWithCode(snapshot: Snapshot, context: TaskContext): Promise<Discovery> {
  const discovery = await discoveryOf(snapshot, context);
  if (discovery.hasPuppetCode) return discovery;
  throw new FailureError('no-puppet-code', `There is no Puppet code (no .pp file) in ${snapshot.tree.root}.`);
}
