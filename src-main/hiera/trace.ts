import type { Span } from '../language';
import type { Value } from '../values';
import type { Strategy } from './merge';

export type LayerName = 'global' | 'environment' | 'module' | 'module-default';

/** A place that gave, or added to, an answer. */
export interface Contribution {
  readonly key: string;
  readonly level: string;
  /** The key in its file; for a backend function, its level in hiera.yaml. */
  readonly span: Span | undefined;
}

/** One place where Hiera looked, or would have looked next. */
export interface Attempt {
  readonly layer: LayerName;
  readonly level: string;
  /** As written in hiera.yaml. */
  readonly template: string | undefined;
  readonly location: string | undefined;
  /** `shadowed`: has the key, but the search had ended. `not-reached`: likewise, without the key or a way to tell. */
  outcome: 'no-file' | 'no-key' | 'found' | 'shadowed' | 'not-reached';
  value?: Value;
  span?: Span;
  /** What a backend function explained, and what was interpolated. */
  readonly notes: string[];
}

/** Everything that one lookup did. Only kept when asked for. */
export interface Trace {
  strategy: Strategy['name'];
  /** The entry of `lookup_options` that applied. */
  options?: Contribution;
  /** Whether `convert_to` makes the answer Sensitive. */
  sensitive?: boolean;
  readonly attempts: Attempt[];
  /** Of the root key, before digging into it and before `convert_to`. */
  merged?: Value;
}
