import { groupBy } from '../../../src-shared/collections';
import { isError, isOwnStop, whyNotEvaluated, type Diagnostic } from '../../../src-shared/diagnostic';
import type { NodeStatus, ProblemChange } from '../../../src-shared/diff/finding';
import type { Side, Sides } from './side';

/** A problem stays the same problem when its lines move. */
export function identityOf({ code, message, resources, file }: Diagnostic): string {
  return JSON.stringify([
    code,
    resources?.toSorted() ?? [file, message.replace(/(:|\bline |\bcolumn )\d+/g, '$1')],
  ]);
}

/** What follows a stop of Catwalk's own may be its doing, so such a side has nothing else to compare. */
function problemsOf({ diagnostics }: Side): Map<string, [Diagnostic, ...Diagnostic[]]> {
  const stop = whyNotEvaluated(diagnostics);
  return groupBy(stop ? [stop] : diagnostics.filter(({ severity }) => severity !== 'hint'), identityOf);
}

/** New and cured errors and warnings, the errors that remain, and where Catwalk itself stopped. */
export function problemChanges({ from, to }: Sides): ProblemChange[] {
  const [before, after] = [problemsOf(from), problemsOf(to)];
  const changes: ProblemChange[] = [];
  // A compile that fails skips code, so a problem missing from it has not been cured, nor is it new on the other side.
  for (const [identity, [diagnostic]] of after) {
    const kind = isOwnStop(diagnostic) ? 'not-evaluated' : before.has(identity) ? 'remaining' : 'new';
    if (isError(diagnostic) || (kind === 'new' && from.code && from.catalog))
      changes.push({ type: 'problem', kind, diagnostic });
  }
  for (const [identity, [diagnostic]] of before) {
    if (after.has(identity)) continue;
    if (diagnostic === whyNotEvaluated(from.diagnostics))
      changes.push({ type: 'problem', kind: 'not-evaluated', diagnostic });
    else if (to.code && to.catalog && !isOwnStop(diagnostic))
      changes.push({ type: 'problem', kind: 'cured', diagnostic });
  }
  return changes;
}

function healthOf({ diagnostics }: Side): 'sound' | 'broken' | 'unknown' {
  if (whyNotEvaluated(diagnostics)) return 'unknown';
  return diagnostics.some(isError) ? 'broken' : 'sound';
}

export function statusOf({ from, to }: Sides, differs: boolean): NodeStatus {
  const [before, after] = [healthOf(from), healthOf(to)];
  if (after === 'broken') return before === 'broken' ? 'still-broken' : 'broken';
  if (before === 'unknown' || after === 'unknown') return 'not-evaluated';
  if (before === 'broken') return 'fixed';
  return differs ? 'changed' : 'unchanged';
}
