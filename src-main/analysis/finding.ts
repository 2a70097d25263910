import type { Diagnostic } from '../../src-shared/diagnostic';
import type { OrderGraph } from '../agent';
import type { Compilation } from '../compiler/model';
import type { Ownership } from './ownership';

/** What every explanation works from. */
export interface Evidence {
  readonly compilation: Compilation;
  /** Built when it is first read. */
  readonly graph: OrderGraph;
  readonly ownership: Ownership;
}

/** A problem in words. */
export interface Explained {
  readonly diagnostic: Diagnostic;
  /** The same for the same problem after an edit has moved its lines. */
  readonly key: string;
}

export const keyedBy = (about: string, diagnostic: Diagnostic): Explained => ({
  diagnostic,
  key: `${diagnostic.code} ${about}`,
});
