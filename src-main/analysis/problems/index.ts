/** Finds problems as facts. Explaining one, and proposing its fixes, are separate steps. */
import type { Evidence, Explained } from '../finding';
import type { Candidate } from '../fixes/candidate';
import { findReplacedRelationships } from './collector-replaces-relationship';
import { findMiscasedData } from './data-file-case';
import { findDependencyCycles } from './dependency-cycle/explain';
import { findClashes } from './duplicate-declaration/explain';
import { findIdleCollectors } from './idle-collector';
import { findRejections } from './invalid-resource';
import { findMissingDependencies } from './missing-dependency/explain';
import { findMissingOwners } from './owner';
import { type AnyProblem, handlerOf } from './table';
import { findUncontainedClasses } from './uncontained-class';
import { isNotActionable } from './unknown-name';

export interface Finding extends Explained {
  readonly problem: AnyProblem;
}

export const compilerProblemsIn = (evidence: Evidence): AnyProblem[] =>
  evidence.compilation.problems.filter((problem) => !isNotActionable(problem, evidence));

/** Where code was skipped, what is absent or unset may be so for that reason alone. */
export function agentProblemsIn(evidence: Evidence): AnyProblem[] {
  const { skippedCode, problems } = evidence.compilation;
  const failed = problems.some(({ severity }) => severity === 'error');
  return [
    ...(skippedCode ? [] : findMissingDependencies(evidence)),
    ...(skippedCode && failed ? [] : [...findRejections(evidence), ...findClashes(evidence)]),
    ...findDependencyCycles(evidence),
  ];
}

/** What Puppet is silent about, and the author probably did not mean. */
export function adviceOn(evidence: Evidence): AnyProblem[] {
  const miscased = findMiscasedData(evidence);
  if (evidence.compilation.skippedCode) return miscased;
  return [
    ...miscased,
    ...findMissingOwners(evidence),
    ...findReplacedRelationships(evidence),
    ...findUncontainedClasses(evidence),
    ...findIdleCollectors(evidence),
  ];
}

export const explain = (problem: AnyProblem, evidence: Evidence): Finding => ({
  problem,
  ...handlerOf(problem).explain(problem, evidence),
});

/** The edits worth trying, all in the user's own files. This compiles nothing. */
export function candidatesFor(problem: AnyProblem, evidence: Evidence): Candidate[] {
  return (handlerOf(problem).fix?.(problem, evidence) ?? []).filter(
    ({ changes }) =>
      changes.length > 0 &&
      changes.every(({ source }) => source.path.endsWith('.pp') && evidence.ownership.isOwn(source.path)),
  );
}
