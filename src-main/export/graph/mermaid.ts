import type { ViewEdge } from '../../../src-shared/graph/bundles';
import { MARKS } from '../../../src-shared/graph/options';
import type { Palette } from '../../../src-shared/graph/palette';
import { printable } from '../../../src-shared/graph/text';
import type { View, ViewBox } from '../../../src-shared/graph/view';
import { boxLabel, edgeLabel, Outline } from './outline';

/** Mermaid reads HTML, Markdown and its own directives inside quotes, but not where they are spelt as entities. */
const quote = (text: string): string =>
  `"${text.replace(/["#$%&*;<>\\`{}]|__/g, (found) => [...found].map(entity).join(''))}"`;

const entity = (character: string): string => `#${character.charCodeAt(0)};`;

/** A title is read as HTML too, but its entities are left as they are. */
const quoteTitle = (title: string): string =>
  JSON.stringify(printable(title).replaceAll('<', '‹').replaceAll('>', '›'));

/** Mermaid's defaults. A diagram cannot raise them for itself. */
const MAX_TEXT_SIZE = 50_000;
const MAX_EDGES = 500;

export function mermaidNotices(text: string, { edges }: View): string[] {
  const passed = [
    ...(text.length > MAX_TEXT_SIZE ? [`maxTextSize to ${text.length}`] : []),
    ...(edges.length > MAX_EDGES ? [`maxEdges to ${edges.length}`] : []),
  ].join(' and ');
  return passed
    ? [`This is more than Mermaid draws by default. Export a part of the graph, or raise its ${passed}.`]
    : [];
}

function arrowOf({ kind, refresh }: ViewEdge): string {
  if (kind === 'containment') return '--o';
  if (kind === 'automatic') return '-.->';
  return refresh ? '==>' : '-->';
}

export function writeMermaid(view: View, title: string, palette: Palette): string {
  const outline = new Outline(view);
  const writeBox = (box: ViewBox, contents: string[]): string[] => {
    const declaration = `${outline.nameOf(box.id)}[${quote(boxLabel(box))}]`;
    return box.open ? [`subgraph ${declaration}`, ...contents, 'end'] : [declaration];
  };
  const edges = view.edges.map((edge) => {
    const label = edgeLabel(edge);
    return `  ${outline.nameOf(edge.from)} ${arrowOf(edge)}${label && `|${quote(label)}|`} ${outline.nameOf(edge.to)}`;
  });
  const styles = MARKS.flatMap((mark) => {
    const names = view.boxes.filter((box) => box.mark === mark).map(({ id }) => outline.nameOf(id));
    const { fill, stroke } = palette.marks[mark];
    if (names.length === 0) return [];
    return [
      `  classDef ${mark} fill:${fill},stroke:${stroke},color:${palette.text}`,
      `  class ${names.join(',')} ${mark}`,
    ];
  });
  const heading = ['---', `title: ${quoteTitle(title)}`, '---', 'flowchart LR'];
  return `${[...heading, ...outline.lines(writeBox), ...edges, ...styles].join('\n')}\n`;
}
