import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import type { NodesProgress } from '../../../src-shared/api/overview';
import type { ExportedResource } from '../../compiler/settings';
import type { Codebase } from '../codebase/codebase';
import type { Snapshot } from '../snapshot';
import { eachNode, type Fleet } from './fleet';

/** What PuppetDB would hold once every known node had run until nothing changed any more. */
export interface FleetExports {
  readonly exports: readonly ExportedResource[];
  /** Nodes whose exports are not known: they did not compile, or theirs never settle. */
  readonly exportsMissingFrom: readonly string[];
}

/** One run of one node. */
export interface NodeExports {
  /** Null for a node that fails: Puppet would store nothing of it. */
  readonly exports: readonly ExportedResource[] | null;
  /** The types that it collects. */
  readonly collects: readonly string[];
}

/** Each round follows one more step of "exports something because of what it collected". */
const MAX_ROUNDS = 6;

/** One who waits for the exports. */
export interface Waiter {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: NodesProgress) => void;
}

interface Collecting {
  readonly result: Promise<FleetExports | undefined>;
  readonly stop: AbortController;
  readonly waiters: Set<Waiter>;
  readonly snapshot: Snapshot;
}

const recent = new LRUCache<string, Collecting>({ max: 4 });

/**
 * Undefined unless `collectExports` is on. It compiles every node, so unsaved text is left out:
 * like PuppetDB, the other nodes learn of a change once it is saved. All who ask share that work,
 * which ends early, as `cancelled`, when the files change, collecting is switched off, or all of them cancel.
 */
export function fleetExports(
  codebase: Codebase,
  current: Snapshot,
  waiter: Waiter = {},
): Promise<FleetExports | undefined> {
  const snapshot = { ...current, tree: { ...current.tree, overlay: {} } };
  const key = JSON.stringify(snapshot);
  for (const earlier of recent.values()) if (isOverdue(earlier.snapshot, snapshot)) earlier.stop.abort();
  const collecting = recent.get(key) ?? start(codebase, snapshot);
  recent.set(key, collecting);
  const { result, stop, waiters } = collecting;
  const forget = (): void => void (recent.peek(key) === collecting && recent.delete(key));
  const leave = (): void => {
    if (!waiters.delete(waiter) || waiters.size > 0) return;
    stop.abort();
    forget();
  };
  waiters.add(waiter);
  if (waiter.signal?.aborted) leave();
  waiter.signal?.addEventListener('abort', leave);
  result.catch(forget);
  return result.finally(() => waiters.delete(waiter));
}

const isOverdue = ({ tree, settings }: Snapshot, now: Snapshot): boolean =>
  tree.root === now.tree.root &&
  (tree.generation < now.tree.generation ||
    (now.settings.collectExports === false && settings.collectExports !== false));

function start(codebase: Codebase, snapshot: Snapshot): Collecting {
  const [stop, waiters] = [new AbortController(), new Set<Waiter>()];
  const progress = (done: NodesProgress): void => waiters.forEach(({ onProgress }) => onProgress?.(done));
  return {
    result: collect({ codebase, snapshot, signal: stop.signal, progress }),
    stop,
    waiters,
    snapshot,
  };
}

async function collect(work: Omit<Fleet, 'nodes'>): Promise<FleetExports | undefined> {
  const { codebase, snapshot } = work;
  if (!(snapshot.settings.collectExports ?? (await codebase.run('settings/collectsExports', snapshot))))
    return undefined;
  const { nodes } = await codebase.nodes(snapshot);
  const runs = new Map<string, NodeExports>();
  let due = nodes;
  for (let round = 0; round < MAX_ROUNDS && due.length > 0; round++) {
    const before = allExports(runs);
    const fleet = {
      ...work,
      nodes: due,
      snapshot: { ...snapshot, fleet: { exports: before, exportsMissingFrom: [] } },
    };
    for await (const { node, outcome } of eachNode(fleet, 'overview/nodeExports'))
      runs.set(node, outcome.ok ? outcome.value : { exports: null, collects: [] });
    due = affectedBy(before, runs);
  }
  const unsettled = due.length > 0 ? nodes.filter((node) => runs.get(node)?.collects.length) : [];
  return {
    exports: allExports(runs),
    exportsMissingFrom: nodes.filter((node) => !runs.get(node)?.exports || unsettled.includes(node)),
  };
}

const allExports = (runs: ReadonlyMap<string, NodeExports>): ExportedResource[] =>
  [...runs.values()].flatMap(({ exports }) => exports ?? []);

/** The nodes that would now collect something other than they did from `before`. */
function affectedBy(before: readonly ExportedResource[], runs: ReadonlyMap<string, NodeExports>): string[] {
  const after = allExports(runs);
  return [...runs].flatMap(([node, { collects }]) => {
    const isSeen = (each: ExportedResource): boolean => each.node !== node && collects.includes(each.type);
    return collects.length === 0 || isDeepStrictEqual(before.filter(isSeen), after.filter(isSeen))
      ? []
      : node;
  });
}
