import type { MapColumn } from '../code-map';
import type { Block, Inline, Page, Section, Words } from './page';

const oneLine = (text: string): string => text.replace(/\s*[\r\n]\s*/g, ' ');

/** An underscore inside a word starts no emphasis, and names are full of them. */
export const escapeMarkdown = (text: string): string =>
  text.replace(/[\\`*[\]<>|~&#$!@]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&');

const escaped = (text: string): string => escapeMarkdown(oneLine(text));

function codeSpan(text: string, isInTable: boolean): string {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const [fence, padding] = ['`'.repeat(longestRun + 1), longestRun > 0 ? ' ' : ''];
  const inside = isInTable
    ? oneLine(text).replace(/\\*\|/g, (found) => found.slice(0, -1).repeat(2) + '\\|')
    : oneLine(text);
  return inside === '' ? '' : fence + padding + inside + padding + fence;
}

function inline(word: Inline, isInTable: boolean): string {
  if (typeof word === 'string') return escaped(word);
  return word.kind === 'link' ? `[${escaped(word.text)}](#${word.id})` : codeSpan(word.text, isInTable);
}

const sentence = (words: Words, isInTable = false): string =>
  words.map((word) => inline(word, isInTable)).join('');

const row = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;

/** Roles and profiles. With the modules, Mermaid's layout would be a thicket. */
function mermaid(columns: readonly MapColumn[]): string {
  const items = columns.slice(0, 3).flatMap((column) => column.items);
  const names = new Map(items.map(({ id }, index) => [id, `n${index}`]));
  const label = (text: string): string => text.replace(/[^\w :.+-]/gu, (mark) => `#${mark.codePointAt(0)};`);
  const links = items.flatMap(({ id, tier, uses }) =>
    items
      .filter((other) => other.tier > tier && uses.has(other.id))
      .map((other) => `  ${names.get(id)} --> ${names.get(other.id)}`),
  );
  const boxes = items.map((item) => `  ${names.get(item.id)}["${label(item.label)}"]`);
  return ['```mermaid', 'flowchart LR', ...boxes, ...links, '```'].join('\n');
}

function sectionParts({ title, id, count, isFolded, blocks }: Section, level: number): string[] {
  const body = blocks.flatMap((block) => partsOf(block, level + 1));
  if (body.length === 0) return [];
  const anchor = id === undefined ? '' : `<a id="${id}"></a>`;
  const heading = `${'#'.repeat(Math.min(level, 6))} ${anchor}${escaped(title)}`;
  if (!isFolded) return [heading, ...body];
  return [heading, `<details><summary>Show ${count ?? 'it'}</summary>`, ...body, '</details>'];
}

function partsOf(block: Block, level: number): string[] {
  switch (block.kind) {
    case 'paragraph':
      return [
        (block.tone === 'warning' ? '> ' : '') + sentence(block.words).replace(/^(\d*)([-+.)=])/, '$1\\$2'),
      ];
    case 'table': {
      const rows = block.rows.map((cells) => row(cells.map((cell) => sentence(cell, true))));
      return [[row(block.columns), row(block.columns.map(() => '---')), ...rows].join('\n')];
    }
    case 'section':
      return sectionParts(block, level);
    case 'map':
      return [mermaid(block.columns)];
    case 'picture':
      return [];
  }
}

export const writePageMarkdown = ({ title, blocks }: Page): string =>
  `${[`# ${escaped(title)}`, ...blocks.flatMap((block) => partsOf(block, 2))].join('\n\n')}\n`;
