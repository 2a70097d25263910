import type { NodeList } from '../../src-shared/api/codebase';
import type { NodesProgress } from '../../src-shared/api/overview';
import type { Caches } from '../source';
import type { ResultStore } from './lasting/result-store';
import type { Snapshot } from './snapshot';
import type { RunOptions } from './workers/runner';
import type { TaskInput, TaskName, TaskResult } from './workers/tasks';

export interface ExportOptions {
  signal?: AbortSignal;
  /** Told how far the compile of every node has got, if the task turns out to need it. */
  onGather?: ((progress: NodesProgress) => void) | undefined;
  /** The task does not wait: it sees only its own node's exports, and this is called once the others' are known. */
  onGatheredLater?: () => void;
}

/** The part of a `Codebase` that work on many nodes needs. */
export interface CodebaseRunner {
  readonly engine: { readonly caches: Caches; readonly results?: ResultStore | undefined };
  nodes(snapshot: Snapshot, options?: RunOptions): Promise<NodeList>;
  run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options?: RunOptions & ExportOptions,
  ): Promise<TaskResult<Name>>;
  each<Item, Result>(items: Iterable<Item>, work: (item: Item) => Promise<Result>): AsyncGenerator<Result>;
}
