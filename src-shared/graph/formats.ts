/** What a graph can be exported as, each with its usual file ending first. */
export const GRAPH_FORMATS = {
  svg: { name: 'SVG', endings: ['svg'] },
  png: { name: 'PNG', endings: ['png'] },
  pdf: { name: 'PDF', endings: ['pdf'] },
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
