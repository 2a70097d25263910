import type { UnusedReport } from '../../../src-shared/api/overview';
import type { NodeStatus } from '../../../src-shared/basis';
import { compileTarget } from '../compile/compile-target';
import { discoveryOf } from '../compile/discovery-of';
import { statusOfTarget } from '../compile/status';
import type { Snapshot, Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { reachOf } from './reach';
import type { Reach } from './reach-sets';
import { findUnused, type UnusedQuestion } from './find-unused';

export async function nodeReach(
  target: Target,
  context: TaskContext,
): Promise<{ status: NodeStatus; reach: Reach }> {
  const { analysis } = await compileTarget(target, context);
  return { status: await statusOfTarget(target, analysis, context), reach: reachOf(analysis) };
}

export async function listUnused(
  input: Snapshot & UnusedQuestion,
  context: TaskContext,
): Promise<Omit<UnusedReport, 'basis'>> {
  return findUnused(await discoveryOf(input, context), input);
}
