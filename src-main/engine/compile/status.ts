import type { NodeStatus } from '../../../src-shared/basis';
import type { Analysis } from '../../analysis/analyse';
import { nodeStatusOf } from '../../analysis/node-status';
import type { Target } from '../snapshot';
import { discoveryOf } from './discovery-of';

export const statusOfTarget = async (target: Target, analysis: Analysis): Promise<NodeStatus> =>
  nodeStatusOf(analysis, (await discoveryOf(target)).mayBeEmpty(target.node));
