/** Runs one task for each of many nodes, for the reports that put their answers together. */
import type { NodesProgress } from '../../../src-shared/api/overview';
import type { NodeStatus } from '../../../src-shared/basis';
import { FailureError, outcomeOf, type Outcome } from '../../../src-shared/failure';
import type { CodebaseRunner } from '../codebase-runner';
import type { Snapshot, Target } from '../snapshot';
import type { TaskInput, TaskResult } from '../workers/tasks';
import { statusOfStop } from './basis';

export interface Fleet {
  readonly codebase: CodebaseRunner;
  readonly snapshot: Snapshot;
  readonly nodes: readonly string[];
  readonly signal?: AbortSignal;
  readonly progress?: (progress: NodesProgress) => void;
  /** Told how far the gathering of exported resources has got, if a node collects them. */
  readonly onGather?: (progress: NodesProgress) => void;
}

type NodeTask =
  | 'overview/nodeFindings'
  | 'unused/nodeReach'
  | 'query/nodeRows'
  | 'exports/nodeRun'
  | 'describe/nodeInventory'
  | 'runs/nodeFit'
  | 'reach/nodeReach'
  | 'uses/nodeUses'
  | 'values/nodeValue';

/** A node that cannot be compiled fails alone. A cancellation, or a name that is not a node's, ends it all. */
export async function* eachNode<Task extends NodeTask>(
  fleet: Fleet,
  task: Task,
  question?: Omit<TaskInput<Task>, keyof Target>,
): AsyncGenerator<{ node: string; outcome: Outcome<TaskResult<Task>> }> {
  const { codebase, snapshot, nodes, signal, progress, onGather } = fleet;
  const results = codebase.each(nodes, async (node) => {
    const outcome = await outcomeOf(() =>
      codebase.run(task, { ...snapshot, ...question, node } as TaskInput<Task>, {
        signal,
        background: true,
        onGather,
      }),
    );
    return { node, outcome };
  });
  let done = 0;
  for await (const result of results) {
    const { outcome } = result;
    if (!outcome.ok && ['cancelled', 'unknown-node'].includes(outcome.failure.code)) {
      throw new FailureError(outcome.failure.code, outcome.failure.message);
    }
    progress?.({ done: ++done, total: nodes.length });
    yield result;
  }
}

export const statusIn = (outcome: Outcome<{ status: NodeStatus }>): NodeStatus =>
  outcome.ok ? outcome.value.status : statusOfStop(outcome.failure);
