import { z } from 'zod';
import { GRAPH_FORMAT_NAMES } from '../graph/formats';
import type { Graph } from '../graph/graph';
import { MARKS, type ViewOptions } from '../graph/options';
import type { Size } from '../graph/scene';
import { nodeAt, request } from './contract';

const ref = z.string();
const place = { file: z.string().optional(), line: z.int().optional(), column: z.int().optional() };
const link = { ...place, from: ref, to: ref };
const change = z.enum(['added', 'removed', 'changed']).optional();
const cause = z.enum([
  'metaparameter',
  'arrow',
  'require-function',
  'collector',
  'default',
  'override',
  'automatic',
  'containment',
]);

const graph = z.object({
  node: z.string(),
  resources: z.array(
    z.object({
      ...place,
      ref,
      tags: z.array(z.string()),
      parent: ref.optional(),
      change,
      pattern: z.string().optional(),
    }),
  ),
  edges: z.array(z.object({ ...link, refresh: z.boolean(), cause, change })),
  cycles: z.array(
    z.object({ resources: z.array(ref), steps: z.array(z.object({ ...link, cause, message: z.string() })) }),
  ),
  inclusions: z.array(z.object(link)),
  partial: z.boolean(),
  incomplete: z.boolean(),
}) satisfies z.ZodType<Graph>;

const view = z.object({
  scope: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal(['everything', 'includes', 'changes']) }),
    z.object({ kind: z.literal('around'), ref, hops: z.int().positive() }),
    z.object({ kind: z.literal('paths'), from: ref, to: ref }),
    z.object({ kind: z.literal('cycle'), index: z.int().nonnegative().optional() }),
    z.object({ kind: z.literal('only'), refs: z.array(ref), question: z.string().optional() }),
  ]),
  filters: z.object({ types: z.array(z.string()), tags: z.array(z.string()), modules: z.array(z.string()) }),
  depth: z.int().nonnegative().optional(),
  toggled: z.array(z.tuple([z.string(), z.boolean()])),
  marks: z.array(z.tuple([ref, z.enum(MARKS)])),
  showImplied: z.boolean(),
  showHubEdges: z.boolean(),
  showEmpty: z.boolean(),
}) satisfies z.ZodType<ViewOptions>;

export interface ExportedGraph {
  content: string;
  encoding: 'utf8' | 'base64';
  notices: string[];
  /** Of an image, in pixels. */
  size?: Size;
  /** Of an atlas. */
  pages?: number;
  /** What the file shows first, as SVG, if it was asked for. */
  preview?: string;
}

export const graphRequests = {
  'graph/read': request(nodeAt).returns<Graph>(),
  /** Takes the graph itself, so that the file shows what the window showed even if the code has changed since. */
  'graph/export': request({
    graph: graph as z.ZodType<Graph, Graph>,
    view,
    format: z.enum(GRAPH_FORMAT_NAMES),
    theme: z.enum(['light', 'dark']),
    title: z.string().optional(),
    revision: z.string().optional(),
    withPreview: z.boolean().optional(),
  }).returns<ExportedGraph>(),
};
