import { buildPictureView } from '../../../src-shared/graph/declutter';
import type { GraphFormat } from '../../../src-shared/graph/formats';
import type { Graph } from '../../../src-shared/graph/graph';
import { layOut, type Elk } from '../../../src-shared/graph/layout';
import { caveatsOf, describeScope } from '../../../src-shared/graph/legend';
import type { ViewOptions } from '../../../src-shared/graph/options';
import { composePage, type PageOptions } from '../../../src-shared/graph/page';
import { PALETTES } from '../../../src-shared/graph/palette';
import type { Drawing } from '../../../src-shared/graph/shapes';
import { buildView, type View } from '../../../src-shared/graph/view';
import { writeDot } from './dot';
import { writeGraphJson } from './json';
import { mermaidNotices, writeMermaid } from './mermaid';
import { writeSvg } from './svg';

export interface GraphExportOptions extends PageOptions {
  format: GraphFormat;
  view: ViewOptions;
}

export interface GraphFile {
  content: string | Uint8Array;
  /** What the user should know about the file. */
  notices: string[];
}

const runElk: Elk = async (graph) => {
  const { default: ElkEngine } = await import('elkjs/lib/elk.bundled.js');
  return new ElkEngine().layout(graph);
};

export async function exportGraph(graph: Graph, options: GraphExportOptions): Promise<GraphFile> {
  const { format } = options;
  if (format === 'dot' || format === 'mermaid' || format === 'json') {
    const view = buildView(graph, options.view);
    const content = writeText(view, options);
    return { content, notices: format === 'mermaid' ? mermaidNotices(content, view) : [] };
  }
  const { scene, fallback } = await layOut(buildPictureView(graph, options.view), runElk);
  const image = await writeImage(composePage(scene, options), format);
  const notices = fallback ? [`The boxes are in a plain grid, because ${fallback}.`] : [];
  return { content: image.content, notices: [...notices, ...image.notices] };
}

function writeText(view: View, options: GraphExportOptions): string {
  if (options.format === 'json') return writeGraphJson(view);
  const title = [options.title ?? view.node, describeScope(view.scope), options.revision, ...caveatsOf(view)];
  const writer = options.format === 'dot' ? writeDot : writeMermaid;
  return writer(view, title.filter(Boolean).join(' · '), PALETTES[options.theme]);
}

async function writeImage(drawing: Drawing, format: 'svg' | 'png' | 'pdf'): Promise<GraphFile> {
  if (format === 'svg') return { content: writeSvg(drawing), notices: [] };
  if (format === 'png') {
    const { writePng, pngScale, PNG_SCALE } = await import('./png');
    return { content: await writePng(drawing), notices: scaleNotices(pngScale(drawing) / PNG_SCALE, 'PNG') };
  }
  const { writePdf, pdfScale, PDF_SCALE } = await import('./pdf');
  return { content: await writePdf(drawing), notices: scaleNotices(pdfScale(drawing) / PDF_SCALE, 'PDF') };
}

function scaleNotices(share: number, format: string): string[] {
  if (share >= 1) return [];
  return [
    `The graph is too large for a ${format} at full size, so it was scaled to ${Math.floor(share * 100)}%. SVG has no such limit.`,
  ];
}
