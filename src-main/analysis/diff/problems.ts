import { groupBy, uniqueBy } from '../../../src-shared/collections';
import { isError, isOwnStop, whyNotEvaluated, type Diagnostic } from '../../../src-shared/diagnostic';
import type { DiffStatus, ProblemChange } from '../../../src-shared/diff/change';
import { effectOf } from '../../agent';
import { failuresOf } from '../analyse';
import type { Side, Sides } from './side';

const withoutLines = (message: string): string => message.replace(/(:|\bline |\bcolumn )\d+/g, '$1');

/** A problem stays the same problem when its lines move. */
export function identityOf(diagnostic: Diagnostic): string {
  const { code, message, resources, file } = diagnostic;
  const about = isError(diagnostic) ? resources?.toSorted() : undefined;
  return JSON.stringify([code, about ?? [file, withoutLines(message)]]);
}

/** What follows a stop of Catwalk's own may be its doing, so such a side has nothing else to compare. */
function problemsOf({ diagnostics }: Side): Diagnostic[] {
  const stop = whyNotEvaluated(diagnostics);
  return uniqueBy(stop ? [stop] : diagnostics.filter(({ severity }) => severity !== 'hint'), identityOf);
}

/**
 * Those of a side's problems that the other side has in no form. A warning is still there if it is about
 * the same thing, whichever resources it now lists, or says the same of code that has moved to another file.
 */
function onlyOn(side: Side, other: Side): Set<Diagnostic> {
  const marksOn = ({ code }: Side): ((diagnostic: Diagnostic) => string[]) => {
    const keys = new Map(code?.analysis.findings.map(({ diagnostic, key }) => [diagnostic, key]));
    return (diagnostic) => {
      const key = isError(diagnostic) ? undefined : keys.get(diagnostic);
      return key === undefined ? [identityOf(diagnostic)] : [identityOf(diagnostic), key];
    };
  };
  const unmatched = (own: Side, against: Side): Diagnostic[] => {
    const [marksOf, known] = [marksOn(own), new Set(problemsOf(against).flatMap(marksOn(against)))];
    return problemsOf(own).filter((each) => !marksOf(each).some((mark) => known.has(mark)));
  };
  const wordingOf = ({ severity, code, message }: Diagnostic): string =>
    `${severity} ${code} ${withoutLines(message)}`;
  const elsewhere = groupBy(unmatched(other, side), wordingOf);
  return new Set(
    unmatched(side, other).filter((each) => isError(each) || !elsewhere.get(wordingOf(each))?.pop()),
  );
}

/** Each resource that an error is about, with the error's code. */
const afflictedBy = (diagnostic: Diagnostic): string[] =>
  isError(diagnostic) ? (diagnostic.resources ?? []).map((ref) => `${diagnostic.code} ${ref}`) : [];

/** New and cured errors and warnings, the errors that remain, and where Catwalk itself stopped. */
export function problemChanges({ from, to }: Sides): ProblemChange[] {
  const [come, gone] = [onlyOn(to, from), onlyOn(from, to)];
  const changes: ProblemChange[] = [];
  // A compile that fails skips code, so a problem missing from it has not been cured, nor is it new on the other side.
  for (const diagnostic of problemsOf(to)) {
    const kind = isOwnStop(diagnostic) ? 'not-evaluated' : come.has(diagnostic) ? 'new' : 'remaining';
    if (isError(diagnostic) || (kind === 'new' && from.code && from.catalog))
      changes.push({ type: 'problem', kind, diagnostic });
  }
  // A cycle that has only grown or shrunk is not cured.
  const stillAfflicted = new Set([...come].flatMap(afflictedBy));
  for (const diagnostic of gone) {
    if (diagnostic === whyNotEvaluated(from.diagnostics))
      changes.push({ type: 'problem', kind: 'not-evaluated', diagnostic });
    else if (
      to.code &&
      to.catalog &&
      !isOwnStop(diagnostic) &&
      !afflictedBy(diagnostic).some((each) => stillAfflicted.has(each))
    )
      changes.push({ type: 'problem', kind: 'cured', diagnostic });
  }
  return changes;
}

/** The errors after which the run goes on: only their own resources fail, with what depends on them. */
function localFailuresOf({ code }: Side): Diagnostic[] {
  const failures = code ? failuresOf(code.analysis) : [];
  return failures.flatMap(({ problem, diagnostic }) =>
    effectOf(problem.prediction) === 'fails' ? diagnostic : [],
  );
}

function healthOf(side: Side): 'sound' | 'broken' | 'unknown' {
  if (whyNotEvaluated(side.diagnostics)) return 'unknown';
  const local = new Set(localFailuresOf(side));
  return side.diagnostics.some((each) => isError(each) && !local.has(each)) ? 'broken' : 'sound';
}

/** The agent gets through both catalogs, though single resources may fail. */
export const runsOnBothSides = ({ from, to }: Sides): boolean =>
  healthOf(from) === 'sound' && healthOf(to) === 'sound';

function hasFailureBeyond(side: Side, other: Side): boolean {
  const known = new Set(localFailuresOf(other).map(identityOf));
  return localFailuresOf(side).some((each) => !known.has(identityOf(each)));
}

/** A resource that fails on both sides does not keep the rest of its node from being compared. */
export function statusOf({ from, to }: Sides, differs: boolean): DiffStatus {
  const [before, after] = [healthOf(from), healthOf(to)];
  if (after === 'broken') return before === 'broken' ? 'still-broken' : 'broken';
  if (before === 'unknown' || after === 'unknown') return 'not-evaluated';
  if (hasFailureBeyond(to, from)) return before === 'broken' ? 'still-broken' : 'broken';
  if (before === 'broken' || hasFailureBeyond(from, to)) return 'fixed';
  return differs ? 'changed' : 'unchanged';
}
