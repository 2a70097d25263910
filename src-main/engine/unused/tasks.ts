import type { UnusedReport } from '../../../src-shared/api/overview';
import type { NodeStatus } from '../../../src-shared/basis';
import { compileTarget } from '../compile/compile-target';
import { discoveryOf } from '../compile/discovery-of';
import { statusOfTarget } from '../compile/status';
import type { Snapshot, Target } from '../snapshot';
import { reachOf } from './reach';
import type { Reach } from './reach-sets';
import { findUnused, type UnusedQuestion } from './find-unused';

export async function nodeReach(target: Target): Promise<{ status: NodeStatus; reach: Reach }> {
  const { analysis } = await compileTarget(target);
  return { status: await statusOfTarget(target, analysis), reach: reachOf(analysis) };
}

export async function listUnused(input: Snapshot & UnusedQuestion): Promise<Omit<UnusedReport, 'basis'>> {
  return findUnused(await discoveryOf(input), input);
}
