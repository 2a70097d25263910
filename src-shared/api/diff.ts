import { z } from 'zod';
import type { Json } from '../catalog';
import type { Comparison, NodeDiff } from '../diff/change';
import type { OctocatalogEntry } from '../diff/octocatalog';
import { FILTER_NAMES } from '../diff/options';
import type { Graph } from '../graph/graph';
import { nodeName, path, request, revision } from './contract';

const insideCodebase = path.refine(
  (text) => !/^([a-z]:|[\\/~])|(^|[\\/])\.\.([\\/]|$)/i.test(text),
  'must lie inside the codebase',
);

/** With nothing set, the working tree with its unsaved edits. */
const side = z.object({
  rev: revision.optional(),
  /** Files replaced for this comparison alone; null deletes one. */
  edits: z.record(path, z.string().nullable()).optional(),
  /** A node that stands in for each compared one. */
  node: nodeName.optional(),
  /** A preset, or a file or folder, in place of the nodes' own facts. */
  facts: insideCodebase.optional(),
  /** By dotted name. Null removes a fact. */
  factOverrides: z.record(z.string(), z.json() as z.ZodType<Json, Json>).optional(),
  /** A catalog saved from Puppet or PuppetDB, in place of a compile. Or one for each node: the site's, or a folder's. */
  catalog: z
    .union([
      z.object({ name: z.string(), text: z.string() }),
      z.object({ name: z.string(), site: z.literal(true) }),
      z.object({ name: z.string(), folder: insideCodebase }),
    ])
    .optional(),
});

const comparison = z.object({
  from: side,
  to: side,
  /** Start from the commit at which the two sides parted, so that only the changes of `to` show. */
  mergeBase: z.boolean().optional(),
  /** All nodes of both sides, if left out. */
  nodes: z.array(nodeName).optional(),
  ignoring: z
    .object({ rules: z.array(z.string()), tags: z.array(z.string()), filters: z.array(z.enum(FILTER_NAMES)) })
    .optional(),
});

/** One of `count` equal shares of the nodes, counted from 1. */
const shard = z.object({ index: z.int().min(1), count: z.int().min(1) });

export type Shard = z.infer<typeof shard>;
export type SideRequest = z.infer<typeof side>;
export type ComparisonRequest = z.infer<typeof comparison>;

export type ComparisonProgress =
  | /** `fromRev` is the old side's revision, which with `mergeBase` is a commit that the request did not name. */
    { kind: 'started'; from: string; to: string; fromRev?: string; total: number }
  | { kind: 'node'; diff: NodeDiff; entries?: OctocatalogEntry[] };

export const diffRequests = {
  /** Each node's result comes as progress, in order. */
  'diff/run': request({
    ...comparison.shape,
    /** Reuse no earlier result, and store none. */
    fresh: z.boolean().optional(),
    shard: shard.optional(),
    /** Each node's result then has octocatalog-diff's `entries` too. */
    asOctocatalog: z.boolean().optional(),
  }).returns<Omit<Comparison, 'nodes'>, ComparisonProgress>(),
  /** One node's graph, with what differs marked. */
  'diff/graph': request({ ...comparison.shape, node: nodeName }).returns<Graph>(),
  /** A file of the codebase as each side has it. */
  'diff/file': request({ ...comparison.shape, path, reveal: z.boolean().optional() }).returns<{
    from: string;
    to: string;
    /** The file may hold a secret, and its texts are left out until they are asked for with `reveal`. */
    guarded?: true;
  }>(),
  /** The `mark` of each finding that was reviewed. */
  'diff/reviewed': request({}).returns<string[]>(),
  'diff/review': request({ keys: z.array(z.string().max(64)), reviewed: z.boolean() }).returns<null>(),
};
