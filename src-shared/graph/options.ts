import type { Ref } from '../diagnostic';

/** Which part of a graph a view shows. */
export type Scope =
  | { kind: 'everything' }
  | { kind: 'around'; ref: Ref; hops: number }
  | { kind: 'paths'; from: Ref; to: Ref }
  /** One cycle, by its position among the graph's, or all of them. */
  | { kind: 'cycle'; index?: number }
  | { kind: 'includes' }
  /** What differs in a graph that compares two catalogs. */
  | { kind: 'changes' }
  /** `question` is what they answer, such as "If Package[ntp] fails". */
  | { kind: 'only'; refs: Ref[]; question?: string };

/** A resource passes when it matches some entry of every list that is not empty. */
export interface Filters {
  types: string[];
  tags: string[];
  modules: string[];
}

export const MARKS = [
  'cycle',
  'failed',
  'skipped',
  'slow',
  'refreshed',
  'added',
  'removed',
  'changed',
] as const;

/** Why a box stands out. */
export type Mark = (typeof MARKS)[number];

export interface ViewOptions {
  scope: Scope;
  filters: Filters;
  /** How many levels of containers are open. Without it, that follows from the graph's size. */
  depth?: number;
  /** Boxes that the user opened (true) or closed (false), oldest first. */
  toggled: [box: string, open: boolean][];
  /** Marks besides those that the graph itself gives, such as the outcome of a simulated run. */
  marks: [Ref, Mark][];
  showImplied: boolean;
  showHubEdges: boolean;
  /** Classes that hold nothing and have no edges, such as `params` classes. */
  showEmpty: boolean;
}

export const NO_FILTERS: Filters = { types: [], tags: [], modules: [] };

export const DEFAULT_VIEW: ViewOptions = {
  scope: { kind: 'everything' },
  filters: NO_FILTERS,
  toggled: [],
  marks: [],
  showImplied: false,
  showHubEdges: false,
  showEmpty: false,
};

/** A `depth` that opens everything. */
export const ALL_LEVELS = 1_000_000;

/** The resources that a scope was asked about. */
export function focusOf(scope: Scope): Ref[] {
  if (scope.kind === 'around') return [scope.ref];
  return scope.kind === 'paths' ? [scope.from, scope.to] : [];
}

export const countFilters = ({ types, tags, modules }: Filters): number =>
  types.length + tags.length + modules.length;
