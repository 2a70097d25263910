import type { Painter } from '../diff/reports/text';
import { plainText, type Block, type Page, type Table, type Words } from './page';

const MOST_ROWS = 40;
/** One long value does not push every other row out. */
const WIDEST_COLUMN = 48;

const indented = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`);

const oneLine = (words: Words): string => plainText(words).replaceAll('\n', '\\n');

/** For a terminal. Without `verbose`, long tables are cut short. */
export function writePageText({ title, blocks }: Page, paint: Painter, verbose: boolean): string {
  function tableLines({ rows }: Table): string[] {
    const shown = verbose || rows.length <= MOST_ROWS + 1 ? rows : rows.slice(0, MOST_ROWS);
    const widths: number[] = [];
    for (const row of shown)
      row.forEach((cell, index) => {
        widths[index] = Math.min(Math.max(widths[index] ?? 0, oneLine(cell).length), WIDEST_COLUMN);
      });
    const lines = shown.map((row) => {
      const last = row.findLastIndex((cell) => oneLine(cell) !== '');
      const cells = row.slice(0, last + 1).map((cell, index) => {
        const text = index === last ? oneLine(cell) : oneLine(cell).padEnd(widths[index] ?? 0);
        return index > 0 && typeof cell[0] === 'object' && cell[0].kind === 'place'
          ? paint('dim', text)
          : text;
      });
      return cells.join('  ');
    });
    const left = rows.length - shown.length;
    return left > 0 ? [...lines, paint('dim', `… and ${left} more; see --verbose`)] : lines;
  }

  function linesOf(block: Block): string[] {
    switch (block.kind) {
      case 'paragraph':
        return [block.tone === 'warning' ? paint('yellow', oneLine(block.words)) : oneLine(block.words)];
      case 'table':
        return tableLines(block);
      case 'section': {
        const body = bodyOf(block.blocks);
        const count = block.count === undefined ? '' : ` (${block.count})`;
        return body.length > 0 ? [paint('bold', block.title + count), ...indented(body)] : [];
      }
      case 'map':
      case 'picture':
        return [];
    }
  }

  /** Only sentences that follow each other have no empty line between them. */
  function bodyOf(all: readonly Block[]): string[] {
    return all.flatMap((block, index) => {
      const lines = linesOf(block);
      const runsOn = index === 0 || (block.kind === 'paragraph' && all[index - 1]?.kind === 'paragraph');
      return runsOn || lines.length === 0 ? lines : ['', ...lines];
    });
  }

  return [paint('bold', title), ...bodyOf(blocks)].join('\n');
}
