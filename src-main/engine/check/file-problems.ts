/** What validating the files adds to a check of the nodes. */
import { groupBy } from '../../../src-shared/collections';
import { type Diagnostic, isError, type SharedDiagnostic } from '../../../src-shared/diagnostic';
import type { Codebase } from '../codebase';
import type { Snapshot } from '../snapshot';

export const fileProblems = async (codebase: Codebase, snapshot: Snapshot): Promise<Diagnostic[]> =>
  (await codebase.run('validate/validateFiles', { ...snapshot, ownOnly: true }, { background: true }))
    .diagnostics;

/** A compile places a problem at its statement or call, where validation has the very name, perhaps some lines on. */
const isToldBy = (ofNode: Diagnostic, { code, line = 0 }: Diagnostic): boolean =>
  ofNode.code === code &&
  (code === 'ruby-syntax' || ((ofNode.line ?? 0) <= line && line <= (ofNode.endLine ?? ofNode.line ?? 0)));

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
