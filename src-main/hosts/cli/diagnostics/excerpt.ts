/** Lines of source, with the part that matters underlined. */
import type { Edit, Place, Quotable } from '../../../../src-shared/diagnostic';
import { editedText } from '../../../../src-shared/edits';
import { starredSource } from '../../../analysis/secrets/in-source';
import { SourceFile } from '../../../language/span';
import { paint, placeText, type Style } from '../output';

export type Sources = Readonly<Record<string, { text: string }>>;

const GUTTER = 4;
const WIDEST_LINE = 140;
const MOST_DIFF_LINES = 16;

export const MARGIN = ' '.repeat(GUTTER);

const gutter = (line: number | ''): string => paint('dim', `${String(line).padStart(GUTTER)} |`);

const expandTabs = (text: string): string => text.replaceAll('\t', '    ');

/** The place's first line, cut to a readable width around it. Data files may hold secrets, and are not quoted. */
export function excerpt(place: Place & Quotable, sources: Sources, style: Style, label = ''): string[] {
  const { file, line, column = 1, endLine, endColumn } = place;
  if (file === undefined) return label ? [`${MARGIN} = ${label}`] : [];
  const heading = `${MARGIN}${paint('dim', '-->')} ${placeText(place)}`;
  const text = /\.(pp|epp|erb|rb)$/.test(file) ? sources[file]?.text : undefined;
  if (text === undefined || line === undefined) return [label ? `${heading}: ${label}` : heading];

  const whole = new SourceFile(file, starredSource(file, text, place.onSecretLine)).lineText(line);
  const start = place.column === undefined ? whole.length - whole.trimStart().length : column - 1;
  const from = start > WIDEST_LINE - 40 ? start - 40 : 0;
  const to = Math.min(whole.length, from + WIDEST_LINE);
  const end = Math.min(
    to,
    endLine === line && endColumn !== undefined ? endColumn - 1 : whole.trimEnd().length,
  );
  const lead = (from > 0 ? '…' : '') + expandTabs(whole.slice(from, start));
  const marker = (style === 'cyan' ? '-' : '^').repeat(
    Math.max(1, expandTabs(whole.slice(start, end)).length),
  );
  return [
    heading,
    `${gutter(line)} ${lead}${expandTabs(whole.slice(start, to))}${to < whole.length ? '…' : ''}`,
    `${gutter('')} ${' '.repeat(lead.length)}${paint(style, `${marker} ${label}`.trimEnd())}`,
  ];
}

/** Edits whose lines touch, so that each group can be shown as one hunk. */
function hunksOf(edits: readonly Edit[]): Edit[][] {
  const hunks: Edit[][] = [];
  for (const edit of edits) {
    const last = hunks.at(-1)?.at(-1);
    if (last?.file === edit.file && edit.start.line <= last.end.line + 1) hunks.at(-1)?.push(edit);
    else hunks.push([edit]);
  }
  return hunks;
}

function showHunk(edits: readonly Edit[], sources: Sources): string[] {
  const file = edits[0]?.file ?? '';
  const text = sources[file]?.text ?? '';
  const [before = [], after = []] = [text, editedText(text, edits)].map((each) =>
    each === '' ? [] : each.replace(/\n$/, '').split(/\r?\n/),
  );
  let head = 0;
  while (head < before.length && before[head] === after[head]) head += 1;
  let tail = 0;
  while (tail < Math.min(before.length, after.length) - head && before.at(-1 - tail) === after.at(-1 - tail))
    tail += 1;
  const hasSecret = edits.some(({ onSecretLine }) => onSecretLine);
  const starred = (lines: string[]): string[] =>
    starredSource(file, lines.join('\n'), hasSecret).split('\n').slice(0, lines.length);
  const show = (lines: string[], sign: string, style: Style): string[] => {
    const changed = starred(lines).slice(head, lines.length - tail);
    const shown = changed.slice(0, MOST_DIFF_LINES).map((line, index) => {
      const number = paint('dim', String(head + index + 1).padStart(GUTTER));
      return `${number} ${paint(style, `${sign} ${expandTabs(line).slice(0, 2 * WIDEST_LINE)}`)}`;
    });
    return changed.length > shown.length ? [...shown, `${MARGIN} ${paint(style, `${sign} …`)}`] : shown;
  };
  return [
    `${MARGIN}${paint('dim', '-->')} ${file}:${head + 1}`,
    ...show(before, '-', 'red'),
    ...show(after, '+', 'green'),
  ];
}

export const showEdits = (edits: readonly Edit[], sources: Sources): string[] =>
  hunksOf(edits).flatMap((hunk) => showHunk(hunk, sources));
