/** Where an editor marks problems in one file. */
import type { Diagnostic, Place } from './diagnostic';

export interface ProblemMark {
  readonly place: Place;
  readonly message: string;
  readonly diagnostic: Diagnostic;
}

/** A compile places a problem at its statement or call, where validation has the very name, perhaps some lines on. */
export const isToldBy = (ofNode: Diagnostic, { code, line = 0 }: Diagnostic): boolean =>
  ofNode.code === code &&
  (code === 'ruby-syntax' || ((ofNode.line ?? 0) <= line && line <= (ofNode.endLine ?? ofNode.line ?? 0)));

/** The chosen node's problems, and those that the file has by itself even if that node never loads it. */
export function problemMarks(
  path: string,
  ofNode: readonly Diagnostic[],
  ofFile: readonly Diagnostic[],
): ProblemMark[] {
  const isNew = (found: Diagnostic): boolean =>
    !ofNode.some((each) => each.file === found.file && isToldBy(each, found));
  return [...ofNode, ...ofFile.filter(isNew)].flatMap((found) => marksIn(path, found));
}

/** A cycle shows at each of its steps, and a duplicate at both declarations. */
function marksIn(path: string, diagnostic: Diagnostic): ProblemMark[] {
  const { steps = [], related, message, code } = diagnostic;
  const others = [
    ...steps.map((step, index) => ({
      ...step,
      message: `Step ${index + 1} of a dependency cycle: ${step.message}`,
    })),
    ...(code === 'duplicate-declaration' ? related.slice(0, 1).map((other) => ({ ...other, message })) : []),
  ].filter(({ file, line }) => file !== diagnostic.file || line !== diagnostic.line);
  return [diagnostic, ...others]
    .filter(({ file, line }) => file === path && line !== undefined)
    .map((place) => ({ place, message: place.message, diagnostic }));
}
