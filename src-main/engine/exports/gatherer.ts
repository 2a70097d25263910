import { setMaxListeners } from 'node:events';
import { LRUCache } from 'lru-cache';
import type { NodesProgress } from '../../../src-shared/api/overview';
import type { CodebaseRunner } from '../codebase-runner';
import type { FleetData, Snapshot } from '../snapshot';
import { runUntilSettled, withCatalogsKept, type Gathered } from './settle';

/** One who waits for the exports. */
export interface Waiter {
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: NodesProgress) => void) | undefined;
  /** Saves a round, where it is known that some node runs a query. */
  readonly expectsQueries?: boolean;
}

interface Gathering {
  readonly result: Promise<Gathered>;
  readonly stop: AbortController;
  readonly waiters: Set<Waiter>;
  done?: Gathered;
  /** What it gives beside the other side of a comparison. */
  beside?: { readonly other: WeakRef<Gathered>; readonly fleet: FleetData };
}

const keyOf = ({ tree, settings }: Snapshot): string => JSON.stringify([tree, settings]);

/** Works out what PuppetDB would hold, by compiling every node. All who ask about one snapshot share that work. */
export class ExportGatherer {
  private readonly recent = new LRUCache<string, Gathering>({ max: 4 });

  constructor(private readonly codebase: CodebaseRunner) {}

  /** Rejects with `cancelled` if all who wait have cancelled. A change of the files cancels those who have no signal. */
  gather({ tree, settings, now, showSensitive, fresh }: Snapshot, waiter: Waiter = {}): Promise<Gathered> {
    const snapshot = { tree, settings, now, showSensitive, fresh };
    const key = keyOf(snapshot);
    const gathering = this.recent.get(key) ?? this.start(snapshot, waiter.expectsQueries ?? false);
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

  /** The result for one side of a comparison, if both are there. See `withCatalogsKept`. */
  knownBeside(snapshot: Snapshot, otherSide: Snapshot): FleetData | undefined {
    const [own, other] = [this.recent.peek(keyOf(snapshot)), this.known(otherSide)];
    if (!own?.done || !other) return undefined;
    if (own.beside?.other.deref() !== other)
      own.beside = { other: new WeakRef(other), fleet: withCatalogsKept(own.done, other) };
    return own.beside.fleet;
  }

  /** For when the files or the settings have changed. Only its own signal ends a request that is under way. */
  clear(): void {
    for (const { stop, waiters } of this.recent.values()) {
      for (const waiter of waiters) if (!waiter.signal) waiters.delete(waiter);
      if (waiters.size === 0) stop.abort();
    }
    this.recent.clear();
  }

  private start(snapshot: Snapshot, expectsQueries: boolean): Gathering {
    const [stop, waiters] = [new AbortController(), new Set<Waiter>()];
    setMaxListeners(Infinity, stop.signal);
    const progress = (done: NodesProgress): void => waiters.forEach(({ onProgress }) => onProgress?.(done));
    const work = { codebase: this.codebase, snapshot, signal: stop.signal, progress };
    const result = runUntilSettled(work, expectsQueries).then((done) => (gathering.done = done));
    const gathering: Gathering = { result, stop, waiters };
    return gathering;
  }
}
