import { groupBy } from '../../../src-shared/collections';
import { isError, type Diagnostic } from '../../../src-shared/diagnostic';
import type { NodeStatus, ProblemChange } from '../../../src-shared/diff/finding';
import type { Side, Sides } from './side';

/** A problem stays the same problem when its lines move. */
export function identityOf({ code, message, resources, file }: Diagnostic): string {
  return JSON.stringify([
    code,
    resources?.toSorted() ?? [file, message.replace(/(:|\bline |\bcolumn )\d+/g, '$1')],
  ]);
}

/** New and cured errors and warnings, and the errors that remain. */
export function problemChanges({ from, to }: Sides): ProblemChange[] {
  const problemsOf = ({ diagnostics }: Side): Map<string, [Diagnostic, ...Diagnostic[]]> =>
    groupBy(
      diagnostics.filter(({ severity }) => severity !== 'hint'),
      identityOf,
    );
  const [before, after] = [problemsOf(from), problemsOf(to)];
  const changes: ProblemChange[] = [];
  // A compile that fails skips code, so a problem missing from it has not been cured, nor is it new on the other side.
  for (const [identity, [diagnostic]] of after) {
    const kind = before.has(identity) ? 'remaining' : 'new';
    if (isError(diagnostic) || (kind === 'new' && from.code && from.catalog))
      changes.push({ type: 'problem', kind, diagnostic });
  }
  for (const [identity, [diagnostic]] of before) {
    if (!after.has(identity) && to.code && to.catalog)
      changes.push({ type: 'problem', kind: 'cured', diagnostic });
  }
  return changes;
}

export function statusOf({ from, to }: Sides, differs: boolean): NodeStatus {
  const [wasBroken, isBroken] = [from.diagnostics.some(isError), to.diagnostics.some(isError)];
  if (isBroken) return wasBroken ? 'still-broken' : 'broken';
  if (wasBroken) return 'fixed';
  return differs ? 'changed' : 'unchanged';
}
