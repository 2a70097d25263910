/** What validating the files adds to a check of the nodes. */
import { groupBy } from '../../../src-shared/collections';
import { type Diagnostic, isError, type SharedDiagnostic } from '../../../src-shared/diagnostic';
import { isToldBy } from '../../../src-shared/problem-marks';
import type { Codebase } from '../codebase';
import type { Snapshot } from '../snapshot';

export const fileProblems = async (codebase: Codebase, snapshot: Snapshot): Promise<Diagnostic[]> =>
  (await codebase.run('validate/validateFiles', { ...snapshot, ownOnly: true }, { background: true }))
    .diagnostics;

/** Those that no node has met. They are warnings, since an error in a check means that a node fails. */
export function beyondNodes(
  ofFiles: readonly Diagnostic[],
  ofNodes: readonly Diagnostic[],
): SharedDiagnostic[] {
  const told = groupBy(ofNodes, ({ file }) => file);
  return ofFiles
    .filter((problem) => !told.get(problem.file)?.some((each) => isToldBy(each, problem)))
    .map((problem) => ({
      ...problem,
      ...(isError(problem) && {
        severity: 'warning',
        notes: [
          "No known node gets this far, but one that did would fail. 'catwalk validate' counts it as an error.",
        ],
      }),
      nodes: [],
    }));
}
