import { Caches } from '../source';
import { Home } from '../storage/home';
import { Codebase, type CodebaseOptions } from './codebase';
import { resultsIn, type ResultStore } from './lasting/result-store';
import { memoryLimitMb, shareHeap } from './workers/memory';
import { defaultPoolSize, WorkerPool } from './workers/pool';
import { withEditorLanes, withReader } from './workers/reader';
import type { RunOptions, TaskRunner } from './workers/runner';
import type { WorkerState } from './workers/task-context';
import type { TaskInput, TaskName, TaskResult } from './workers/tasks';

export interface EngineOptions {
  home?: Home;
  /** How many worker threads compile. By default one a core, up to eight. */
  jobs?: number | undefined;
  /** For a window: one more worker that only reads, so that files and settings never wait behind a compile. */
  reader?: boolean;
  /** For the user's own editor: a reader, and another worker for the node in front of the user. */
  editor?: boolean;
  /** The heap that all threads of this process have together, if they share one. */
  sharedHeapMb?: number;
  /** Nothing is then kept in memory from one task for the next. */
  cachesOff?: boolean;
  /** Runs the tasks in place of worker threads. */
  runner?: (state: WorkerState) => TaskRunner;
}

function workersFor(
  home: Home,
  { jobs, reader, editor, sharedHeapMb, cachesOff = false }: EngineOptions,
): TaskRunner {
  const data = { homeFolder: home.folder, cachesOff };
  const wanted = { size: jobs || defaultPoolSize(), memoryLimitMb: memoryLimitMb() };
  const shares = sharedHeapMb ? shareHeap(sharedHeapMb, wanted) : { compilers: wanted, reader: { size: 1 } };
  if (editor) {
    const pool = (size: number): TaskRunner => new WorkerPool(data, { ...shares.compilers, size });
    const others = Math.max(shares.compilers.size - (sharedHeapMb ? 1 : 0), 1);
    return withEditorLanes(pool(others), new WorkerPool(data, shares.reader), pool(1));
  }
  const compilers = new WorkerPool(data, shares.compilers);
  return reader ? withReader(compilers, new WorkerPool(data, shares.reader)) : compilers;
}

/** Owns the workers and every cache. Two engines share nothing. Workers start when first needed. */
export class Engine {
  readonly home: Home;
  /** This thread's. Each worker has its own. */
  readonly caches: Caches;
  private readonly keepsResults: boolean;
  private readonly runner: TaskRunner;
  private lastGeneration = 0;

  constructor(options: EngineOptions = {}) {
    this.home = options.home ?? new Home();
    this.caches = new Caches({ off: options.cachesOff });
    this.keepsResults = !options.cachesOff && !options.runner;
    this.runner =
      options.runner?.({ home: this.home, caches: this.caches }) ?? workersFor(this.home, options);
  }

  /** The store that the workers use. */
  get results(): ResultStore | undefined {
    return this.keepsResults ? resultsIn(this.home) : undefined;
  }

  /** How many tasks can run at once. */
  get jobs(): number {
    return this.runner.size;
  }

  /** Starts workers before their first task. For many nodes that is two, as a codebase may turn out to have few. */
  expect(nodes: 'one' | 'many'): void {
    this.runner.prepare?.(nodes === 'one' ? 1 : 2);
  }

  /** Opens a folder or, given a manifest, the codebase around it. Fails with `no-such-folder`. */
  open(path: string, options: CodebaseOptions = {}): Codebase {
    return Codebase.open(this, path, options);
  }

  /** Runs a task in a worker. A task about a codebase goes through `Codebase.run`, which supplies exports. */
  run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options?: RunOptions,
  ): Promise<TaskResult<Name>> {
    return this.runner.run(name, input, options) as Promise<TaskResult<Name>>;
  }

  /** Counted over all codebases, so that one which is opened again never meets a worker's old view of it. */
  nextGeneration(): number {
    return ++this.lastGeneration;
  }

  /** Ends the workers. Tasks under way fail with `cancelled`. */
  close(): Promise<void> {
    return this.runner.close();
  }
}
