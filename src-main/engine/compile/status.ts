import type { NodeStatus } from '../../../src-shared/basis';
import { nodeStatusOf, type Analysis } from '../../analysis';
import type { Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { discoveryOf } from './discovery-of';

export const statusOfTarget = async (
  target: Target,
  analysis: Analysis,
  context: TaskContext,
): Promise<NodeStatus> =>
  nodeStatusOf(analysis, (await discoveryOf(target, context)).mayBeEmpty(target.node));
