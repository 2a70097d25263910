import type { Edit, Position } from './diagnostic';

/** Applies one file's edits, which must not overlap. Insertions at the same place keep their order. */
export function editedText(text: string, edits: readonly Edit[]): string {
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const offsetOf = ({ line, column }: Position): number => (lineStarts[line - 1] ?? text.length) + column - 1;
  let result = '';
  let copied = 0;
  for (const edit of edits.toSorted(
    (a, b) => offsetOf(a.start) - offsetOf(b.start) || offsetOf(a.end) - offsetOf(b.end),
  )) {
    result += text.slice(copied, offsetOf(edit.start)) + edit.text;
    copied = offsetOf(edit.end);
  }
  return result + text.slice(copied);
}
