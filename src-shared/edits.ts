import { groupBy } from './collections';
import type { Edit, Position } from './diagnostic';

/** Applies one file's edits, which must not overlap. Insertions at the same place keep their order. */
export function editedText(text: string, edits: readonly Edit[]): string {
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const offsetOf = ({ line, column }: Position): number => (lineStarts[line - 1] ?? text.length) + column - 1;
  // New lines end as the line that they are put in does, or as the one before it.
  const fitted = ({ start, text: added }: Edit): string => {
    const nextLine = lineStarts[start.line] ?? lineStarts.at(-1) ?? 0;
    return text[nextLine - 2] === '\r' ? added.replace(/\r?\n/g, '\r\n') : added;
  };
  let result = '';
  let copied = 0;
  for (const edit of edits.toSorted(
    (a, b) => offsetOf(a.start) - offsetOf(b.start) || offsetOf(a.end) - offsetOf(b.end),
  )) {
    result += text.slice(copied, offsetOf(edit.start)) + fitted(edit);
    copied = offsetOf(edit.end);
  }
  return result + text.slice(copied);
}

/** The new text of each file that the edits touch. `read` gives undefined for one that they create. */
export function editedTexts(
  edits: readonly Edit[],
  read: (file: string) => string | undefined,
): Record<string, string> {
  const byFile = [...groupBy(edits, ({ file }) => file)];
  return Object.fromEntries(byFile.map(([file, own]) => [file, editedText(read(file) ?? '', own)]));
}
