import type { ExportedGraph } from '../../../src-shared/api/graph';
import type { GraphFormat } from '../../../src-shared/graph/formats';
import type { Graph } from '../../../src-shared/graph/graph';
import { caveatsOf, describeScope } from '../../../src-shared/graph/legend';
import type { ViewOptions } from '../../../src-shared/graph/options';
import type { PageOptions } from '../../../src-shared/graph/page';
import { PALETTES } from '../../../src-shared/graph/palette';
import type { Size } from '../../../src-shared/graph/scene';
import type { Drawing } from '../../../src-shared/graph/shapes';
import { buildView } from '../../../src-shared/graph/view';
import { countOf } from '../../../src-shared/wording';
import { writeDot } from './dot';
import { startElk } from './elk';
import { writeGraphJson } from './json';
import { mermaidNotices, writeMermaid } from './mermaid';
import { pictureOf } from './picture';
import { writeSvg } from './svg';

export interface GraphExportOptions extends PageOptions {
  format: GraphFormat;
  view: ViewOptions;
  withPreview?: boolean;
}

export interface GraphFile extends Omit<ExportedGraph, 'content' | 'encoding'> {
  content: string | Uint8Array;
}

export async function exportGraph(graph: Graph, options: GraphExportOptions): Promise<GraphFile> {
  const { format } = options;
  if (format === 'dot' || format === 'mermaid' || format === 'json') return exportText(graph, options);
  if (format === 'html') return exportPage(graph, options);
  return format === 'atlas'
    ? exportAtlas(graph, options)
    : exportImage(graph, options, await loadWriter(format));
}

function exportText(graph: Graph, options: GraphExportOptions): GraphFile {
  const view = buildView(graph, options.view);
  if (options.format === 'json') return { content: writeGraphJson(view), notices: [] };
  const title = [options.title ?? view.node, describeScope(view.scope), options.revision, ...caveatsOf(view)];
  const writer = options.format === 'dot' ? writeDot : writeMermaid;
  const content = writer(view, title.filter(Boolean).join(' · '), PALETTES[options.theme]);
  return { content, notices: options.format === 'mermaid' ? mermaidNotices(content, view) : [] };
}

interface ImageWriter {
  name: string;
  write(drawing: Drawing): Promise<string | Uint8Array> | string;
  /** The file's pixels for each of the drawing's. Below 1, labels are too small. */
  scale(size: Size): number;
}

async function loadWriter(format: 'svg' | 'png' | 'pdf'): Promise<ImageWriter> {
  if (format === 'svg') return { name: 'SVG', write: writeSvg, scale: () => 1 };
  if (format === 'png') {
    const { writePng, pngScale } = await import('./png');
    return { name: 'PNG', write: writePng, scale: pngScale };
  }
  const { writePdf, pdfScale, PDF_SCALE } = await import('./pdf');
  return {
    name: 'PDF',
    write: (drawing) => writePdf([{ drawing }]),
    scale: (size) => pdfScale(size) / PDF_SCALE,
  };
}

const gridNotices = (fallback: string | undefined): string[] =>
  fallback ? [`The boxes are in a plain grid, because ${fallback}.`] : [];

const previewOf = (drawing: Drawing, { withPreview }: GraphExportOptions): string | undefined =>
  withPreview ? writeSvg(drawing) : undefined;

const OTHER_WAYS = 'An atlas, HTML and SVG have no such limit.';

async function exportImage(
  graph: Graph,
  options: GraphExportOptions,
  writer: ImageWriter,
): Promise<GraphFile> {
  const fits = (size: Size): boolean => writer.scale(size) >= 1;
  const { drawing, fallback, shallower } = await pictureOf(graph, options, await startElk(), fits);
  const scale = writer.scale(drawing);
  const tooLarge = `The graph is too large for a ${writer.name}`;
  const notices = gridNotices(fallback);
  if (shallower !== undefined)
    notices.push(
      `${tooLarge} that can be read, so it is opened to ${countOf(shallower, 'level')}. ${OTHER_WAYS}`,
    );
  if (scale < 1)
    notices.push(`${tooLarge} at full size, so it was scaled to ${Math.floor(scale * 100)}%. ${OTHER_WAYS}`);
  return {
    content: await writer.write(drawing),
    notices,
    size: { width: Math.round(drawing.width * scale), height: Math.round(drawing.height * scale) },
    preview: previewOf(drawing, options),
  };
}

async function exportAtlas(graph: Graph, options: GraphExportOptions): Promise<GraphFile> {
  const [{ atlasOf }, { writePdf }] = await Promise.all([import('./atlas/atlas'), import('./pdf')]);
  const { pages, fallback } = await atlasOf(graph, options, await startElk());
  return {
    content: await writePdf(pages),
    notices: gridNotices(fallback),
    pages: pages.length,
    preview: pages[0] && previewOf(pages[0].drawing, options),
  };
}

async function exportPage(graph: Graph, options: GraphExportOptions): Promise<GraphFile> {
  const { writeHtml } = await import('./html');
  const first = options.withPreview && (await pictureOf(graph, options, await startElk(), () => true));
  return {
    content: writeHtml(graph, options),
    notices: [],
    preview: first ? writeSvg(first.drawing) : undefined,
  };
}
