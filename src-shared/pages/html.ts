import type { MapColumn } from '../code-map';
import { escapeMarkup } from '../markup';
import { shorten } from '../wording';
import type { Block, Inline, Page, Section, Table, Words } from './page';
import stylesheet from './page.css?raw';

/** A long name wraps after a `/` or a `::` rather than in the middle of a word. */
const breakable = (text: string): string => escapeMarkup(text).replace(/(?<=\w(?:\/|::))/g, '<wbr>');

function inline(word: Inline): string {
  if (typeof word === 'string') return escapeMarkup(word);
  if (word.kind === 'link') return `<a href="#${word.id}">${breakable(word.text)}</a>`;
  if (word.kind !== 'place') return `<code>${breakable(word.text)}</code>`;
  const { file = '', line } = word.place;
  return `<code class="place" title="${escapeMarkup(line ? `${file}:${line}` : file)}">${breakable(word.text)}</code>`;
}

const sentence = (words: Words): string => words.map(inline).join('');

function tableHtml({ columns, rows }: Table): string {
  const head = columns.map((column) => `<th>${escapeMarkup(column)}</th>`).join('');
  const body = rows.map((cells) => `<tr>${cells.map((cell) => `<td>${sentence(cell)}</td>`).join('')}</tr>`);
  return `<table><thead><tr>${head}</tr></thead><tbody>\n${body.join('\n')}\n</tbody></table>`;
}

const MAP = { width: 900, row: 26, box: 22, boxShare: 0.74, letter: 7.1 };

function mapHtml(columns: readonly MapColumn[]): string {
  const step = MAP.width / (columns.length - 1 + MAP.boxShare);
  const width = Math.floor(step * MAP.boxShare) - 1;
  const boxes = columns.flatMap(({ items }, column) =>
    items.map((item, row) => ({ item, x: Math.round(column * step), y: (row + 1) * MAP.row })),
  );
  const lines = boxes.flatMap((from) =>
    boxes
      .filter((to) => to.x > from.x && from.item.uses.has(to.item.id))
      .map((to) => {
        const [start, middle] = [from.x + width, (from.x + width + to.x) / 2];
        const [y1, y2] = [from.y + MAP.box / 2, to.y + MAP.box / 2];
        return `<path d="M${start} ${y1}C${middle} ${y1} ${middle} ${y2} ${to.x} ${y2}"/>`;
      }),
  );
  const titles = columns.map(({ title, items, leftOut }, column) => {
    const share = leftOut > 0 ? `: ${items.length} most used of ${items.length + leftOut}` : '';
    return `<text class="title" x="${Math.round(column * step)}" y="14">${title}${share}</text>`;
  });
  const drawn = boxes.map(({ item, x, y }) => {
    const label = escapeMarkup(shorten(item.label, Math.floor((width - 12) / MAP.letter)));
    return `<g class="tier${item.tier}"><title>${escapeMarkup(item.label)}</title><rect x="${x}" y="${y}" width="${width}" height="${MAP.box}" rx="5"/><text x="${x + 7}" y="${y + 15}">${label}</text></g>`;
  });
  const height = (Math.max(...columns.map(({ items }) => items.length)) + 1) * MAP.row;
  const size = `width="${MAP.width + 2}" height="${height}" viewBox="-1 0 ${MAP.width + 2} ${height}"`;
  return `<div class="wide" tabindex="0"><svg class="map" role="img" aria-label="Which nodes take which roles, profiles and modules" ${size}>${[...lines, ...titles, ...drawn].join('')}</svg></div>`;
}

function sectionHtml({ title, id, count, isFolded, blocks }: Section, level: number): string {
  const tag = `h${Math.min(level, 6)}`;
  const heading = `<${tag}>${breakable(title)}${count === undefined ? '' : ` <small>${count}</small>`}</${tag}>`;
  const body = blocks.map((block) => blockHtml(block, level + 1)).join('\n');
  const anchor = id === undefined ? '' : ` id="${id}"`;
  return isFolded
    ? `<details${anchor}><summary>${heading}</summary>\n${body}\n</details>`
    : `<section${anchor}>${heading}\n${body}\n</section>`;
}

function blockHtml(block: Block, level: number): string {
  switch (block.kind) {
    case 'paragraph':
      return `<p${block.tone ? ` class="${block.tone}"` : ''}>${sentence(block.words)}</p>`;
    case 'table':
      return tableHtml(block);
    case 'section':
      return sectionHtml(block, level);
    case 'map':
      return mapHtml(block.columns);
    case 'picture': {
      const source = `data:image/svg+xml,${block.svg.replace(/[%#\n]/g, encodeURIComponent)}`;
      const quoted = source.replaceAll('&', '&amp;').replaceAll("'", '&#39;');
      return `<div class="wide picture" tabindex="0"><img alt="${escapeMarkup(block.description)}" src='${quoted}'></div>`;
    }
  }
}

/** One file with no script and nothing to fetch. Its sections that have an `id` are listed beside it. */
export function writePageHtml({ title, blocks }: Page): string {
  const contents = blocks.flatMap((block) =>
    block.kind === 'section' && block.id ? `<a href="#${block.id}">${breakable(block.title)}</a>` : [],
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(title)}</title>
<style>${stylesheet}</style>
</head>
<body>
${contents.length > 0 ? `<nav aria-label="Contents">${contents.join('')}</nav>` : ''}
<main>
<h1>${breakable(title)}</h1>
${blocks.map((block) => blockHtml(block, 2)).join('\n')}
</main>
</body>
</html>
`;
}
