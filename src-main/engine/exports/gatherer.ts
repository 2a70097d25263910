import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import type { NodesProgress } from '../../../src-shared/api/overview';
import type { NodeOrigin } from '../../../src-shared/discovery';
import type { ExportedResource } from '../../compiler/settings';
import type { CodebaseRunner } from '../codebase-runner';
import type { FleetExports, Snapshot } from '../snapshot';
import { eachNode, type Fleet } from '../fleet/each-node';
import type { NodeExports } from './tasks';

/** One who waits for the exports. */
export interface Waiter {
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: NodesProgress) => void) | undefined;
}

export interface Gathered {
  readonly fleet: FleetExports;
  /** The nodes that ran an exported collector. */
  readonly collectors: ReadonlySet<string>;
  /** Null for a node that fails, or that Catwalk stopped. */
  readonly byNode: ReadonlyMap<string, NodeExports['exports']>;
}

interface Gathering {
  readonly result: Promise<Gathered>;
  readonly stop: AbortController;
  readonly waiters: Set<Waiter>;
  done?: Gathered;
}

/** Each round follows one more step of "exports something because of what it collected". */
const MAX_ROUNDS = 6;

/** Made up to stand for some number of real machines. */
const SAMPLES: readonly NodeOrigin[] = ['pattern', 'role'];
/** No machine at all: `node default`, or a class or manifest compiled alone. */
const STAND_INS: readonly NodeOrigin[] = ['default', 'class', 'manifest'];

const keyOf = ({ tree, settings }: Snapshot): string => JSON.stringify([tree, settings]);

/** Works out what PuppetDB would hold, by compiling every node. All who ask about one snapshot share that work. */
export class ExportGatherer {
  private readonly recent = new LRUCache<string, Gathering>({ max: 4 });

  constructor(private readonly codebase: CodebaseRunner) {}

  /** Rejects with `cancelled` if the files change first, or all who wait have cancelled. */
  gather({ tree, settings, now, showSensitive, fresh }: Snapshot, waiter: Waiter = {}): Promise<Gathered> {
    const snapshot = { tree, settings, now, showSensitive, fresh };
    const key = keyOf(snapshot);
    const gathering = this.recent.get(key) ?? this.start(snapshot);
    this.recent.set(key, gathering);
    const { result, stop, waiters } = gathering;
    const forget = (): void => void (this.recent.peek(key) === gathering && this.recent.delete(key));
    const leave = (): void => {
      if (!waiters.delete(waiter) || waiters.size > 0 || gathering.done) return;
      stop.abort();
      forget();
    };
    waiters.add(waiter);
    if (waiter.signal?.aborted) leave();
    waiter.signal?.addEventListener('abort', leave);
    result.catch(forget);
    return result.finally(() => {
      waiters.delete(waiter);
      waiter.signal?.removeEventListener('abort', leave);
    });
  }

  /** The result, if it is there already. */
  known(snapshot: Snapshot): Gathered | undefined {
    return this.recent.size === 0 ? undefined : this.recent.get(keyOf(snapshot))?.done;
  }

  /** For when the files or the settings have changed. */
  clear(): void {
    for (const { stop } of this.recent.values()) stop.abort();
    this.recent.clear();
  }

  private start(snapshot: Snapshot): Gathering {
    const [stop, waiters] = [new AbortController(), new Set<Waiter>()];
    const progress = (done: NodesProgress): void => waiters.forEach(({ onProgress }) => onProgress?.(done));
    const work = { codebase: this.codebase, snapshot, signal: stop.signal, progress };
    const result = runUntilSettled(work).then((done) => (gathering.done = done));
    const gathering: Gathering = { result, stop, waiters };
    return gathering;
  }
}

async function runUntilSettled(work: Omit<Fleet, 'nodes'>): Promise<Gathered> {
  const { codebase, snapshot, signal } = work;
  const known = await codebase.run('settings/exportingNodes', snapshot, { signal });
  const namesOf = (origins: readonly NodeOrigin[]): Set<string> =>
    new Set(known.filter(({ origin }) => origins.includes(origin)).map(({ name }) => name));
  const [samples, standIns] = [namesOf(SAMPLES), namesOf(STAND_INS)];
  if (standIns.size === known.length) return { fleet: {}, collectors: new Set(), byNode: new Map() };

  const nodes = known.map(({ name }) => name);
  const runs = new Map<string, NodeExports>();
  const stored = (): ExportedResource[] =>
    [...runs].flatMap(([node, { exports }]) => (standIns.has(node) ? [] : (exports ?? [])));
  let due = nodes;
  for (let round = 0; round < MAX_ROUNDS && due.length > 0; round++) {
    const before = stored();
    const fleet = { ...work, nodes: due, snapshot: { ...snapshot, fleet: { exports: before } } };
    for await (const { node, outcome } of eachNode(fleet, 'exports/nodeExports'))
      runs.set(node, outcome.ok ? outcome.value : { exports: null, incomplete: true, collects: [] });
    due = affectedBy(before, stored(), runs);
  }

  const isInDoubt = ([node, { exports, incomplete, collects }]: [string, NodeExports]): boolean =>
    !exports ||
    incomplete ||
    (due.length > 0 && collects.length > 0) ||
    (exports.length > 0 && (samples.has(node) || standIns.has(node)));
  return {
    fleet: { exports: stored(), exportsMissingFrom: [...runs].filter(isInDoubt).map(([node]) => node) },
    collectors: new Set(nodes.filter((node) => runs.get(node)?.collects.length)),
    byNode: new Map([...runs].map(([node, { exports }]) => [node, standIns.has(node) ? [] : exports])),
  };
}

/** The nodes that would collect something else from `after` than they did from `before`. */
function affectedBy(
  before: readonly ExportedResource[],
  after: readonly ExportedResource[],
  runs: ReadonlyMap<string, NodeExports>,
): string[] {
  return [...runs].flatMap(([node, { collects }]) => {
    const isSeen = (each: ExportedResource): boolean => each.node !== node && collects.includes(each.type);
    return collects.length === 0 || isDeepStrictEqual(before.filter(isSeen), after.filter(isSeen))
      ? []
      : node;
  });
}
