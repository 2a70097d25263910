export interface RunOptions {
  signal?: AbortSignal;
  /** Part of a batch: it waits behind whatever the user is looking at, and takes any free worker. */
  background?: boolean;
  /** Tasks with the same key go to the same worker, whose caches are warm. By default, the input's `node`. */
  affinity?: string;
  /** Background tasks with the same key do much the same work, so a worker that has had one is given the others. */
  kin?: string;
  /** Replaces the pool's limit on processor time for work that is not counted. */
  timeLimitMs?: number;
}

/** Runs tasks somewhere. It rejects only with a `FailureError`. */
export interface TaskRunner {
  /** How many tasks can run at once. */
  readonly size: number;
  run(name: string, input: unknown, options?: RunOptions): Promise<unknown>;
  /** Gets that many workers ready, where they take time to start. */
  prepare?(count: number): void;
  close(): Promise<void>;
}

/** Maps with at most `width` results under way or unread, and yields them in the order of `items`. */
export async function* mapInOrder<Item, Result>(
  items: Iterable<Item>,
  width: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const window: Promise<Result>[] = [];
  for (const item of items) {
    const result = work(item);
    // A rejection surfaces when its turn comes, and must not count as unhandled before then.
    result.catch(() => {});
    window.push(result);
    if (window.length >= width) yield* window.splice(0, 1);
  }
  yield* window;
}
