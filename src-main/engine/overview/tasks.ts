import { compileTarget } from '../compile/compile-target';
import { discoveryOf } from '../compile/discovery-of';
import { statusOfTarget } from '../compile/status';
import type { Target } from '../snapshot';
import { findingsOf, type NodeFindings } from './node-findings';

export async function nodeFindings(target: Target): Promise<NodeFindings> {
  const { analysis } = await compileTarget(target);
  const { factsSource } = (await discoveryOf(target)).target(target.node);
  return findingsOf(analysis, await statusOfTarget(target, analysis), factsSource);
}
