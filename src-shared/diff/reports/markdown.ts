import { escapeMarkup } from '../../markup';
import { countOf, shorten } from '../../wording';
import type { Comparison, Section } from '../change';
import { detailLines } from '../details';
import { effectText, type FileEffect } from '../groups';
import { causesText, CONTEXT_LINES, nodesText, outlineOf } from '../outline';
import { signOf } from '../wording';
import { joinAlike, type Alike } from './alike';

/** GitHub takes 65,536 characters in a comment; this leaves room for a few lines of the caller's own. */
export const MOST_CHARACTERS = 60_000;
const MOST_DETAIL_LINES = 40;
const LONGEST_LINE = 240;
const MOST_FILES = 30;
const MOST_SUBJECTS = 30;
/** A comment with no more changes than this shows their differences without a click. */
const FEW_CHANGES = 3;

/** They are not this change's doing, or follow from what is told above them. */
const FOLDED: readonly Section[] = ['remaining', 'bookkeeping'];

const clipped = (text: string): string => shorten(text, LONGEST_LINE);

/** Inside an HTML block Markdown is not read, and inside `code` nobody is mentioned and nothing is linked. */
const code = (text: string): string => `<code>${escapeMarkup(clipped(text.replace(/\s+/g, ' ')))}</code>`;

/** Sentences that name things of the codebase. A word that could mention someone or make a link becomes code. */
const prose = (text: string): string =>
  shorten(text, 2 * LONGEST_LINE)
    .split(/\s+/)
    .map((word) => (/[@#/]|\w[.:]\S/.test(word) ? code(word) : escapeMarkup(word)))
    .join(' ');

const folded = (summary: string, body: readonly string[], isOpen = false): string =>
  [`<details${isOpen ? ' open' : ''}><summary>${summary}</summary>`, ...body, '</details>'].join('\n\n');

function filesText(files: readonly FileEffect[]): string[] {
  const rows = files
    .slice(0, MOST_FILES)
    .map(
      (file) =>
        `<li>${code(file.file)}: ${effectText(file)}${file.reason ? `. ${prose(file.reason)}` : ''}</li>`,
    );
  if (files.length > MOST_FILES) rows.push(`<li>and ${files.length - MOST_FILES} more</li>`);
  const isInDoubt = files.some(({ inconclusive }) => inconclusive);
  const title = `<b>Edited files</b>: ${files.length}`;
  return files.length > 0 ? [folded(title, [`<ul>\n${rows.join('\n')}\n</ul>`], isInDoubt)] : [];
}

/** When it is all too long, details go first, and then the least important changes. */
export function writeDiffMarkdown(comparison: Comparison): string {
  const { title, setUp, verdict, basis, sections, files } = outlineOf(comparison);
  const total = comparison.nodes.length;
  const [shortfalls, ...gaps] = basis;
  const head = [
    `### ${verdict}`,
    `<p>Catalog changes: ${code(title)}${shortfalls ? `. ${prose(shortfalls)}` : ''}</p>`,
  ];
  const smallPrint = [setUp, ...gaps].filter(Boolean).map((line) => `<p>${prose(line)}</p>`);
  const foot = [
    ...filesText(files),
    ...(smallPrint.length > 0 ? [folded('<b>What this rests on</b>', smallPrint)] : []),
  ];

  const changes = sections.flatMap(({ section, groups }) =>
    joinAlike(groups).map((change) => ({ section, change })),
  );
  const areFew = changes.filter(({ section }) => section === 'resources').length <= FEW_CHANGES;
  const textOf = ({ section, change }: (typeof changes)[number], detailed: boolean): string =>
    changeText(change, total, detailed, section === 'problems' || (areFew && section === 'resources'));
  const entries = changes.map((entry) => ({ ...entry, text: textOf(entry, false) }));
  let room = MOST_CHARACTERS - [...head, ...foot].join('').length - 1_000;
  const kept = entries.filter(({ text }) => (room -= text.length + 2) >= 0);
  if (kept.length === entries.length) {
    for (const entry of kept) {
      const detailed = textOf(entry, true);
      if (detailed.length - entry.text.length > room) continue;
      room -= detailed.length - entry.text.length;
      entry.text = detailed;
    }
  }
  const body = sections.flatMap(({ section, title: name, groups }) => {
    const texts = kept.filter((entry) => entry.section === section).map(({ text }) => text);
    if (texts.length === 0) return [];
    const count = countOf(groups.length, section === 'remaining' ? 'old problem' : 'change');
    return FOLDED.includes(section)
      ? [folded(`<b>${name}</b>: ${count}`, texts)]
      : [`#### ${name}`, ...texts];
  });
  const left = entries
    .slice(kept.length)
    .reduce((sum, { change }) => sum + Math.max(change.subjects.length, 1), 0);
  const cut =
    left > 0 ? [`**${countOf(left, 'more change')} did not fit.** The HTML report has them all.`] : [];
  return `${[...head, ...body, ...cut, ...foot].join('\n\n')}\n`;
}

function subjectsText({ subjects }: Alike): string[] {
  const [first, ...others] = subjects.slice(0, MOST_SUBJECTS).map(code);
  const more = subjects.length > MOST_SUBJECTS ? ` and ${subjects.length - MOST_SUBJECTS} more` : '';
  return first === undefined ? [] : [`<p>Shown for ${first}. The same in ${others.join(', ')}${more}.</p>`];
}

function changeText(change: Alike, total: number, detailed: boolean, isOpen: boolean): string {
  const summary = `${code(`${signOf(change.finding)} ${change.summary}`)} on ${countOf(change.nodes.length, 'node')}`;
  const causes = causesText(change);
  const about = `<p>On ${code(nodesText(change, total))}${causes ? `; ${code(causes)}` : ''}</p>`;
  const details = detailLines(change.finding, CONTEXT_LINES);
  const shown = details.slice(0, detailed ? MOST_DETAIL_LINES : 0);
  // Every line starts with a sign, so none can close the fence; a carriage return would start a line without one.
  const lines = shown.map(
    ({ sign, text }) =>
      (sign === '@' ? '@@ ' : sign === ' ' ? '    ' : `${sign}   `) + clipped(text.replace(/[\r\n]/g, ' ')),
  );
  const more =
    shown.length < details.length
      ? [`<p>${countOf(details.length - shown.length, 'line')} not shown.</p>`]
      : [];
  const fence = lines.length > 0 ? [['```diff', ...lines, '```'].join('\n')] : [];
  return folded(summary, [about, ...fence, ...more, ...subjectsText(change)], isOpen);
}
