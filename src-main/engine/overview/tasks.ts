import { compileTarget } from '../compile/compile-target';
import { discoveryOf } from '../compile/discovery-of';
import { statusOfTarget } from '../compile/status';
import type { Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { findingsOf, type NodeFindings } from './node-findings';

export async function nodeFindings(target: Target, context: TaskContext): Promise<NodeFindings> {
  const { analysis } = await compileTarget(target, context);
  const { factsSource } = (await discoveryOf(target, context)).target(target.node);
  return findingsOf(analysis, await statusOfTarget(target, analysis, context), factsSource);
}
