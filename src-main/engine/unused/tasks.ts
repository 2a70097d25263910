import type { UnusedReport } from '../../../src-shared/api/overview';
import type { NodeStatus } from '../../../src-shared/basis';
import { nodeStatusOf } from '../../analysis';
import { discoveryOf } from '../compile/discovery-of';
import { nodeTask } from '../lasting/lasting';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { overridesOn, type Override } from './overrides';
import { reachOf } from './reach';
import type { Reach } from './reach-sets';
import { findUnused, type UnusedQuestion } from './find-unused';

interface NodeReach {
  status: NodeStatus;
  reach: Reach;
  overrides: Override[];
  skippedCode: boolean;
}

export const nodeReach = nodeTask({
  name: 'reach',
  answer: ([{ analysis, mayBeEmpty }]): NodeReach => ({
    status: nodeStatusOf(analysis, mayBeEmpty),
    reach: reachOf(analysis),
    overrides: overridesOn(analysis),
    skippedCode: analysis.compilation.skippedCode,
  }),
  unmasked: {},
});

export async function listUnused(
  input: Snapshot & UnusedQuestion,
  context: TaskContext,
): Promise<Pick<UnusedReport, 'items' | 'unreached'>> {
  return findUnused(await discoveryOf(input, context), input, context);
}
