/** Lines of source, with the part that matters underlined. */
import type { Hunk, ToQuote } from '../../../../src-shared/api/local';
import type { Edit, Place } from '../../../../src-shared/diagnostic';
import type { LocalClient } from '../../../workbench/local-client';
import { paint, placeText, type Style } from '../output';

export interface Sources {
  readonly lines: ReadonlyMap<Place, string | undefined>;
  readonly hunks: ReadonlyMap<readonly Edit[], Hunk[] | undefined>;
}

export async function sourcesFor(
  api: LocalClient,
  rev: string | undefined,
  { places, fixes }: ToQuote,
): Promise<Sources> {
  const { lines, hunks } = await api.call('explain/quote', { rev, places, fixes });
  return {
    lines: new Map(places.map((place, index) => [place, lines[index]])),
    hunks: new Map(fixes.map((edits, index) => [edits, hunks[index]])),
  };
}

const GUTTER = 4;
const WIDEST_LINE = 140;
const MOST_DIFF_LINES = 16;

export const MARGIN = ' '.repeat(GUTTER);

const gutter = (line: number | ''): string => paint('dim', `${String(line).padStart(GUTTER)} |`);

const expandTabs = (text: string): string => text.replaceAll('\t', '    ');

/** The place's first line, cut to a readable width around it. */
export function excerpt(place: Place, sources: Sources, style: Style, label = ''): string[] {
  const { file, line, column = 1, endLine, endColumn } = place;
  if (file === undefined) return label ? [`${MARGIN} = ${label}`] : [];
  const heading = `${MARGIN}${paint('dim', '-->')} ${placeText(place)}`;
  const whole = sources.lines.get(place);
  if (whole === undefined || line === undefined) return [label ? `${heading}: ${label}` : heading];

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

function showHunk({ file, line: first, removed, added }: Hunk): string[] {
  const show = (changed: string[], sign: string, style: Style): string[] => {
    const shown = changed.slice(0, MOST_DIFF_LINES).map((line, index) => {
      const number = paint('dim', String(first + index).padStart(GUTTER));
      return `${number} ${paint(style, `${sign} ${expandTabs(line).slice(0, 2 * WIDEST_LINE)}`)}`;
    });
    return changed.length > shown.length ? [...shown, `${MARGIN} ${paint(style, `${sign} …`)}`] : shown;
  };
  return [
    `${MARGIN}${paint('dim', '-->')} ${file}:${first}`,
    ...show(removed, '-', 'red'),
    ...show(added, '+', 'green'),
  ];
}

export const showEdits = (edits: readonly Edit[], sources: Sources): string[] =>
  sources.hunks.get(edits)?.flatMap(showHunk) ?? [];
