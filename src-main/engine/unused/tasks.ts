import type { UnusedReport } from '../../../src-shared/api/overview';
import type { NodeStatus } from '../../../src-shared/basis';
import { nodeStatusOf } from '../../analysis';
import { discoveryOf } from '../compile/discovery-of';
import { nodeTask } from '../lasting/lasting';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { reachOf } from './reach';
import type { Reach } from './reach-sets';
import { findUnused, type UnusedQuestion } from './find-unused';

export const nodeReach = nodeTask({
  name: 'reach',
  answer: ([{ analysis, mayBeEmpty }]): { status: NodeStatus; reach: Reach } => ({
    status: nodeStatusOf(analysis, mayBeEmpty),
    reach: reachOf(analysis),
  }),
  unmasked: {},
});

export async function listUnused(
  input: Snapshot & UnusedQuestion,
  context: TaskContext,
): Promise<Omit<UnusedReport, 'basis'>> {
  return findUnused(await discoveryOf(input, context), input);
}
