import { LRUCache } from 'lru-cache';
import type { ExportedResource } from '../../compiler/settings';
import type { Codebase } from '../codebase/codebase';
import type { Snapshot } from '../snapshot';
import { eachNode } from './fleet';

/** What PuppetDB would hold after every known node had run once. */
export interface FleetExports {
  readonly exports: readonly ExportedResource[];
  /** Nodes that did not compile, so that what they export is not known. */
  readonly exportsMissingFrom: readonly string[];
}

const recent = new LRUCache<string, Promise<FleetExports | undefined>>({ max: 4 });

/**
 * Undefined unless `collectExports` is on. It compiles every node, so unsaved text is left out:
 * like PuppetDB, the other nodes learn of a change once it is saved.
 */
export function fleetExports(codebase: Codebase, current: Snapshot): Promise<FleetExports | undefined> {
  const snapshot = { ...current, tree: { ...current.tree, overlay: {} } };
  const key = JSON.stringify(snapshot);
  const known = recent.get(key) ?? collect(codebase, snapshot);
  recent.set(key, known);
  known.catch(() => recent.delete(key));
  return known;
}

async function collect(codebase: Codebase, snapshot: Snapshot): Promise<FleetExports | undefined> {
  if (!(snapshot.settings.collectExports ?? (await codebase.run('settings/collectsExports', snapshot))))
    return undefined;
  const { nodes } = await codebase.nodes(snapshot);
  const [exports, exportsMissingFrom]: [ExportedResource[][], string[]] = [[], []];
  for await (const { node, outcome } of eachNode({ codebase, snapshot, nodes }, 'overview/nodeExports')) {
    if (outcome.ok && outcome.value) exports.push(outcome.value);
    else exportsMissingFrom.push(node);
  }
  return { exports: exports.flat(), exportsMissingFrom };
}
