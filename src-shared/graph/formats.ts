import { describeScope } from './legend';
import { ALL_LEVELS, type ViewOptions } from './options';
import type { ThemeName } from './palette';

/** What a graph can be exported as, each with its usual file ending first. */
export const GRAPH_FORMATS = {
  svg: { name: 'SVG', endings: ['svg'] },
  png: { name: 'PNG', endings: ['png'] },
  pdf: { name: 'PDF', endings: ['pdf'] },
  atlas: { name: 'Atlas', endings: ['pdf'] },
  html: { name: 'HTML', endings: ['html', 'htm'] },
  dot: { name: 'DOT', endings: ['dot', 'gv'] },
  mermaid: { name: 'Mermaid', endings: ['mmd', 'mermaid'] },
  json: { name: 'JSON', endings: ['json'] },
} as const;

export type GraphFormat = keyof typeof GRAPH_FORMATS;

export const GRAPH_FORMAT_NAMES = Object.keys(GRAPH_FORMATS) as GraphFormat[];

export function formatOfFile(file: string): GraphFormat | undefined {
  const name = file.toLowerCase();
  return GRAPH_FORMAT_NAMES.find((format) =>
    GRAPH_FORMATS[format].endings.some((ending) => name.endsWith(`.${ending}`)),
  );
}

/** File systems allow 255 bytes in all, and three parts can be long. */
const BYTES_OF_A_PART = 70;

/** A name that tells this export from others of the same node. */
export function nameOfExport(
  node: string,
  { scope, filters, depth }: ViewOptions,
  format: GraphFormat,
  theme: ThemeName,
): string {
  const parts = [
    scope.kind === 'everything' ? '' : describeScope(scope),
    scope.kind === 'around' && scope.hops > 1 ? `${scope.hops} hops` : '',
    scope.kind === 'cycle' && scope.index !== undefined ? String(scope.index + 1) : '',
    [...filters.types, ...filters.modules, ...filters.tags].join(' '),
    depth === undefined ? '' : depth === ALL_LEVELS ? 'whole' : `depth ${depth}`,
    format === 'atlas' ? format : '',
    theme === 'dark' ? theme : '',
  ];
  const slug = (text: string): string =>
    withoutMiddle(text.replace(/[^\p{L}\p{M}\p{N}_.]+/gu, '-').replace(/^[-.]+|-$/g, ''));
  return `${[node, ...parts].map(slug).filter(Boolean).join('-')}.${GRAPH_FORMATS[format].endings[0]}`;
}

/** Paths differ at their ends. */
function withoutMiddle(text: string): string {
  const letters = [...text];
  const cut = (kept: number): string => [...letters.slice(0, kept), '-', ...letters.slice(-kept)].join('');
  const fits = (part: string): boolean =>
    encodeURIComponent(part).replace(/%../g, '.').length <= BYTES_OF_A_PART;
  if (fits(text)) return text;
  let kept = BYTES_OF_A_PART / 2;
  while (!fits(cut(kept))) kept--;
  return cut(kept);
}
