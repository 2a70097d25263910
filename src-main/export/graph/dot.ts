import type { ViewEdge } from '../../../src-shared/graph/bundles';
import { edgeColour } from '../../../src-shared/graph/paint-edge';
import type { Palette } from '../../../src-shared/graph/palette';
import { printable } from '../../../src-shared/graph/text';
import type { View, ViewBox } from '../../../src-shared/graph/view';
import { boxLabel, edgeLabel, Outline } from './outline';

type Attributes = Record<string, string | false | undefined>;

const LINE_STYLES = { order: 'solid', include: 'solid', automatic: 'dashed', containment: 'dotted' };

/** Graphviz reads backslash escapes and character entities even inside quotes. */
const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;')}"`;

function list(attributes: Attributes): string {
  const pairs = Object.entries(attributes).flatMap(([name, value]) =>
    value ? [`${name}=${quote(value)}`] : [],
  );
  return `[${pairs.join(', ')}];`;
}

export function writeDot(view: View, title: string, palette: Palette): string {
  const outline = new Outline(view);
  const clusters = new Set(view.boxes.filter(({ open }) => open).map(({ id }) => id));
  const ends = new Set(view.edges.flatMap(({ from, to }) => [from, to]));
  const font = { fontname: 'Helvetica', fontsize: '11', fontcolor: palette.text };

  const writeBox = (box: ViewBox, contents: string[]): string[] => {
    const name = outline.nameOf(box.id);
    const { fill, stroke } = box.mark
      ? palette.marks[box.mark]
      : palette[box.open ? 'open' : 'closed'][box.kind];
    const look = list({ label: boxLabel(box), fillcolor: fill, color: stroke });
    if (!box.open) return [`${name} ${look}`];
    // An edge cannot end on a cluster, only on a node inside it.
    const anchor = ends.has(box.id) ? [`  ${name} ${list({ shape: 'point', style: 'invis' })}`] : [];
    return [`subgraph cluster_${name} {`, `  graph ${look}`, ...anchor, ...contents, '}'];
  };
  const writeEdge = (edge: ViewEdge): string => {
    const cluster = (box: string): string | false => clusters.has(box) && `cluster_${outline.nameOf(box)}`;
    const arrowhead = edge.kind === 'containment' ? 'diamond' : edge.refresh && 'normalnormal';
    const look = {
      label: edgeLabel(edge),
      style: LINE_STYLES[edge.kind],
      color: edgeColour(edge, palette),
      arrowhead,
    };
    const clipping = { ltail: cluster(edge.from), lhead: cluster(edge.to) };
    return `  ${outline.nameOf(edge.from)} -> ${outline.nameOf(edge.to)} ${list({ ...look, ...clipping })}`;
  };
  const page = {
    label: printable(title),
    labelloc: 't',
    rankdir: 'LR',
    compound: 'true',
    bgcolor: palette.background,
  };
  return [
    'digraph catalog {',
    `  graph ${list({ ...page, style: 'rounded,filled', ...font })}`,
    `  node ${list({ shape: 'box', style: 'rounded,filled', ...font })}`,
    `  edge ${list({ ...font, fontsize: '9' })}`,
    ...outline.lines(writeBox),
    ...view.edges.map(writeEdge),
    '}\n',
  ].join('\n');
}
