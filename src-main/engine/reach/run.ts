/** Which nodes use a file, and each name in it. This goes by the saved files, whose answers are stored. */
import { setMaxListeners } from 'node:events';
import { basisOf, type NodeStatus } from '../../../src-shared/basis';
import type { FileReach, ReachOfName } from '../../../src-shared/editor';
import { basisFor } from '../fleet/basis';
import { eachNode, statusIn, type Fleet } from '../fleet/each-node';
import type { Contents } from './tasks';

const asSaved = (fleet: Fleet): Fleet => ({
  ...fleet,
  snapshot: { ...fleet.snapshot, tree: { ...fleet.snapshot.tree, overlay: {} } },
});

const contentsOf = ({ codebase, snapshot, signal }: Fleet, path: string): Promise<Contents | null> =>
  codebase.run('reach/contents', { ...snapshot, path }, { signal });

export async function firstUserOf(given: Fleet, path: string): Promise<string | null> {
  const found = new AbortController();
  const signal = AbortSignal.any([found.signal, ...(given.signal ? [given.signal] : [])]);
  // A batch has one listener for each of its tasks.
  setMaxListeners(Infinity, signal);
  const fleet = { ...asSaved(given), signal };
  const file = await contentsOf(fleet, path);
  if (!file) return null;
  for await (const { node, outcome } of eachNode(fleet, 'reach/nodeReach', { file })) {
    if (!outcome.ok || !outcome.value.usesFile) continue;
    found.abort();
    return node;
  }
  return null;
}

export async function reachOf(given: Fleet, path: string): Promise<FileReach> {
  const fleet = asSaved(given);
  const file = await contentsOf(fleet, path);
  if (!file) return { names: [], basis: basisOf([], []) };
  const names = file.names.map((named): ReachOfName => ({ ...named, nodes: [], servedElsewhere: 0 }));
  const statuses = new Map<string, NodeStatus>();
  for await (const { node, outcome } of eachNode(fleet, 'reach/nodeReach', { file })) {
    statuses.set(node, statusIn(outcome));
    names.forEach((each, index) => {
      const reach = outcome.ok && outcome.value.names[index];
      if (reach === 'reached') each.nodes.push(node);
      if (reach === 'served-elsewhere') each.servedElsewhere++;
    });
  }
  return { names, basis: await basisFor(fleet, statuses) };
}
