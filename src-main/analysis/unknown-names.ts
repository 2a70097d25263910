/** Picks out the problems that are about a name which the code uses and nothing defines. */
import type { FactsOf, Problem, UnknownName } from '../compiler/model';

export type UnsetRead = Extract<FactsOf<'unknown-variable'>, { readBy: 'code' }>;

export const isUnsetRead = (problem: Problem): problem is Problem & UnsetRead =>
  problem.code === 'unknown-variable' && problem.readBy === 'code';

/** A class, type or function that could not be loaded. */
export function unknownDefinitionOf(
  problem: Problem,
): (UnknownName & { of: 'class' | 'type' | 'function' }) | undefined {
  switch (problem.code) {
    case 'unknown-class':
      return problem.parentOf === undefined ? { ...problem, of: 'class' } : undefined;
    case 'unknown-type':
      return { ...problem, of: 'type' };
    case 'unknown-function':
      return { ...problem, of: 'function' };
    default:
      return undefined;
  }
}
