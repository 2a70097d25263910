import { detailLines } from '../details';
import type { Comparison } from '../change';
import { effectText, type Group } from '../groups';
import { causesText, CONTEXT_LINES, nodesText, outlineOf } from '../outline';
import { signOf } from '../wording';
import { escapeMarkup } from '../../markup';
import { countOf, shorten } from '../../wording';

/** GitHub takes 65,536 characters in a comment; this leaves room for a few lines of the caller's own. */
export const MOST_CHARACTERS = 60_000;
const MOST_DETAIL_LINES = 40;
const LONGEST_LINE = 240;
const MOST_FILES = 30;

const clipped = (text: string): string => shorten(text, LONGEST_LINE);

/** Inside an HTML block Markdown is not read, and inside `code` nobody is mentioned and nothing is linked. */
const code = (text: string): string => `<code>${escapeMarkup(clipped(text.replace(/\s+/g, ' ')))}</code>`;

/** Sentences that name things of the codebase. A word that could mention someone or make a link becomes code. */
const prose = (text: string): string =>
  shorten(text, 2 * LONGEST_LINE)
    .split(/\s+/)
    .map((word) => (/[@#/]|\w[.:]\S/.test(word) ? code(word) : escapeMarkup(word)))
    .join(' ');

/** When it is all too long, details go first, and then the least important changes. */
export function writeDiffMarkdown(comparison: Comparison): string {
  const { title, setUp, verdict, basis, sections, files } = outlineOf(comparison);
  const total = comparison.nodes.length;
  const head = [
    `<h3>Catalog changes: ${code(title)}</h3>`,
    `**${verdict}**`,
    ...[setUp, ...basis].filter(Boolean).map((line) => `<p>${prose(line)}</p>`),
  ].join('\n\n');
  const rows = files
    .slice(0, MOST_FILES)
    .map(
      (file) =>
        `<li>${code(file.file)}: ${effectText(file)}${file.reason ? `. ${prose(file.reason)}` : ''}</li>`,
    );
  if (files.length > MOST_FILES) rows.push(`<li>and ${files.length - MOST_FILES} more</li>`);
  const foot = files.length > 0 ? [`#### Edited files\n\n<ul>\n${rows.join('\n')}\n</ul>`] : [];

  const entries = sections.flatMap((section) =>
    section.groups.map((group) => ({ section, group, text: groupText(group, total, false) })),
  );
  let room = MOST_CHARACTERS - head.length - foot.join('').length - 1_000;
  const kept = entries.filter(({ text }) => (room -= text.length + 2) >= 0);
  if (kept.length === entries.length) {
    for (const entry of kept) {
      const detailed = groupText(entry.group, total, true);
      if (detailed.length - entry.text.length > room) continue;
      room -= detailed.length - entry.text.length;
      entry.text = detailed;
    }
  }
  const body = sections.flatMap((section) => {
    const texts = kept.filter((entry) => entry.section === section).map(({ text }) => text);
    if (texts.length === 0) return [];
    if (!section.isBookkeeping) return [`#### ${section.title}`, ...texts];
    return [
      `<details><summary><b>${section.title}</b>: ${countOf(texts.length, 'change')}</summary>`,
      ...texts,
      '</details>',
    ];
  });
  const cut =
    kept.length < entries.length
      ? [
          `**${countOf(entries.length - kept.length, 'more change')} did not fit.** The HTML report has them all.`,
        ]
      : [];
  return `${[head, ...body, ...cut, ...foot].join('\n\n')}\n`;
}

function groupText(group: Group, total: number, detailed: boolean): string {
  const summary = `${code(`${signOf(group.finding)} ${group.summary}`)} on ${countOf(group.nodes.length, 'node')}`;
  const causes = causesText(group);
  const about = `<p>On ${code(nodesText(group, total))}${causes ? `; ${code(causes)}` : ''}</p>`;
  const details = detailLines(group.finding, CONTEXT_LINES);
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
  const opening = group.finding.section === 'problems' ? '<details open>' : '<details>';
  const fence = lines.length > 0 ? [['```diff', ...lines, '```'].join('\n')] : [];
  return [`${opening}<summary>${summary}</summary>`, about, ...fence, ...more, '</details>'].join('\n\n');
}
