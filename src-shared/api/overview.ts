import type { Failure } from '../failure';
import type { Code } from '../codes';
import { z } from 'zod';
import type { Basis, NodeStatus } from '../basis';
import type { Json } from '../catalog';
import type { Lack, Place, Ref, Severity } from '../diagnostic';
import type { KnownNode } from '../discovery';
import type { UnknownKind } from '../unknowns';
import { fleetAt, nodeAt, request } from './contract';

export interface NodeSummary extends KnownNode {
  /** `failed`: it could not be compiled at all, as with unreadable facts. */
  state: 'waiting' | 'ok' | 'errors' | 'failed';
  /** Undefined while it waits. */
  status?: NodeStatus;
  resources: number;
  classes: number;
  errors: number;
  warnings: number;
  incomplete: boolean;
  /** The file or preset that its facts came from. */
  factsSource: string;
  /** They were saved from this very machine. */
  hasRealFacts: boolean;
}

/** One finding, with the nodes that have it, as indexes into `Survey.nodes`. */
export type OnNodes<Finding> = Finding & { nodes: number[] };

export interface ProblemCause {
  severity: Severity;
  /** A diagnostic's, or that of the failure that ended the node's task. */
  code: Code | Failure['code'];
  /** See `Diagnostic`. */
  puppetFailsToo?: true;
  message: string;
  place: Place;
  /** What an error likeliest comes from, if that is not in the code. */
  lack?: Lack | undefined;
}

/** `user` is a class or define, or `''` for the main manifest, a node definition or a classifier. */
export interface ClassUse {
  user: string;
  used: string;
  place: Place;
}

export interface OpenUnknown {
  kind: UnknownKind;
  /** What a stub is filed under. */
  key: string;
  message: string;
  place: Place;
  stubbed: boolean;
  /** A folder outside the codebase that has the answer, if the user allows reading it. */
  folder?: string | undefined;
}

export interface StageUse {
  name: string;
  /** The stages that it directly follows. */
  after: string[];
  /** Those that were put in it by name. */
  classes: string[];
}

/** The nodes of the finding are those that collect it. */
export interface ExportFlow {
  exporter: string;
  resource: Ref;
  place: Place;
}

export interface Survey {
  /** Of the nodes that have been compiled so far. */
  basis: Basis;
  nodes: NodeSummary[];
  problems: OnNodes<ProblemCause>[];
  uses: OnNodes<ClassUse>[];
  unknowns: OnNodes<OpenUnknown>[];
  /** What failing nodes lack. */
  missing: OnNodes<Lack>[];
  stages: OnNodes<StageUse>[];
  exports: OnNodes<ExportFlow>[];
  /** Set while the nodes' exports are being gathered, which comes first. */
  collecting?: NodesProgress | undefined;
}

export const UNUSED_KINDS = [
  'module',
  'class',
  'define',
  'function',
  'template',
  'file',
  'hiera-file',
  'hiera-key',
] as const;

export interface UnusedItem {
  kind: (typeof UNUSED_KINDS)[number];
  name: string;
  place: Place;
  /** For a Hiera key that is looked up, but always answered from elsewhere. */
  overridden?: true;
}

export interface UnreachedItem extends UnusedItem {
  /** Why it may be needed, as a sentence. */
  reason: string;
  /** One place that refers to it. */
  referrer?: Place;
}

/** A Hiera entry without which every known node would get the same value. */
export interface RedundantEntry {
  name: string;
  place: Place;
  /** Those that it answers. */
  nodes: string[];
  /** The entries that would answer instead. */
  beneath: Place[];
}

export interface UnusedReport {
  basis: Basis;
  /** Each is safe to delete. */
  items: UnusedItem[];
  /** No known node gets to these either, but something else may. */
  unreached: UnreachedItem[];
  redundant: RedundantEntry[];
}

export type Cell = string | number | null;

export interface QueryResult {
  basis: Basis;
  /** What was run, which for a plain search is not what was typed. */
  sql: string;
  columns: string[];
  rows: Cell[][];
  /** More rows matched than were asked for. */
  truncated: boolean;
}

export interface LookupStep {
  layer: 'global' | 'environment' | 'module' | 'module-default';
  level: string;
  /** As written in hiera.yaml, and as filled in. */
  template?: string;
  location?: string;
  outcome: 'no-file' | 'no-key' | 'found' | 'shadowed' | 'not-reached';
  value?: Json;
  place?: Place;
  notes: string[];
  /** What this level gave that is not in the merged value. `path` is dotted, and empty for the whole value. */
  dropped: { path: string; value: Json }[];
}

export interface LookupAnswer {
  node: string;
  key: string;
  found: boolean;
  value: Json;
  strategy: 'first' | 'unique' | 'hash' | 'deep';
  /** The `lookup_options` that applied. */
  options?: Place;
  steps: LookupStep[];
  /** Why the lookup fails, if it does. */
  error?: Place & { message: string };
  /** The compile did not finish, so a variable that the hierarchy uses may be unset. */
  compileFailed: boolean;
  incomplete: boolean;
}

export const MERGE_STRATEGIES = ['first', 'unique', 'hash', 'deep'] as const;

export interface NodesProgress {
  done: number;
  total: number;
}

export const overviewRequests = {
  /** Compiles every node. Its progress is the survey so far. */
  'overview/survey': request(fleetAt).returns<Survey, Survey>(),
  'overview/unused': request({ ...fleetAt, thirdParty: z.boolean() }).returns<UnusedReport, NodesProgress>(),
  /** `text` is SQL, or a search such as `Package[openssl]`. Fails with `bad-query`. */
  'overview/query': request({
    ...fleetAt,
    text: z.string().max(100_000),
    maxRows: z.int().min(1).optional(),
  }).returns<QueryResult, NodesProgress>(),
  'overview/lookup': request({
    ...nodeAt,
    key: z.string().min(1).max(1024),
    merge: z.enum(MERGE_STRATEGIES).optional(),
  }).returns<LookupAnswer>(),
};
