import { diffArrays } from 'diff';
import type { Edit } from '../../../src-shared/diagnostic';
import { editedText } from '../../../src-shared/edits';
import { SourceFile, type Span } from '../../language/span';
import { groupBy } from '../collections';

/** Puts `text` in the place of the span. Its line breaks are `\n`, whatever the file's are. */
export interface Change extends Span {
  readonly text: string;
}

/** A fix that has not been checked yet. */
export interface Candidate {
  readonly title: string;
  readonly note?: string | undefined;
  readonly changes: readonly Change[];
  /** How much of the author's intent it gives up: 1 for next to none, 5 for a relationship that mattered. */
  readonly cost: number;
  /** It is known not to be enough by itself. */
  readonly partial?: boolean;
  /** It corrects a title, so that a resource which had the wrong one may go. */
  readonly renames?: boolean;
}

export const replace = ({ source, start, end }: Span, text: string): Change => ({ source, start, end, text });

export const insertAt = ({ source }: Span, offset: number, text: string): Change => ({
  source,
  start: offset,
  end: offset,
  text,
});

/** The new text of each file that the changes touch. */
export function textsAfter(changes: readonly Change[]): Record<string, string> {
  const files = [...groupBy(changes, ({ source }) => source.path)].map(([file, ofFile]) => {
    const [{ source }] = ofFile;
    const lineBreak = source.text.includes('\r\n') ? '\r\n' : '\n';
    const edits = ofFile.map(({ start, end, text }) =>
      editOf(source, start, end, text.replace(/\r?\n/g, lineBreak)),
    );
    return [file, editedText(source.text, edits)];
  });
  return Object.fromEntries(files);
}

const editOf = (source: SourceFile, start: number, end: number, text: string): Edit => ({
  file: source.path,
  start: source.positionAt(start),
  end: source.positionAt(end),
  text,
});

const tokensOf = (text: string): string[] => text.match(/\r?\n|[ \t]+|\w+|[^]/gu) ?? [];

/** The smallest edits, word by word, so that the fixes of two problems on one line can both be applied. */
export function editsBetween(file: string, before: string, after: string): Edit[] {
  const source = new SourceFile(file, before);
  const hunks: { start: number; end: number; text: string }[] = [];
  let offset = 0;
  for (const { value, added, removed } of diffArrays(tokensOf(before), tokensOf(after))) {
    const text = value.join('');
    const end = added ? offset : offset + text.length;
    const last = hunks.at(-1);
    if (added || removed) {
      const gap = last ? before.slice(last.end, offset) : '';
      // Hunks that only blanks or a word divide read better as one.
      if (last && /^[ \t]*\w*[ \t]*$/.test(gap))
        Object.assign(last, { end, text: last.text + gap + (added ? text : '') });
      else hunks.push({ start: offset, end, text: added ? text : '' });
    }
    offset = end;
  }
  return hunks.map(({ start, end, text }) => editOf(source, start, end, text));
}
