import type { Span } from './span';

/** Brackets, blocks, strings and prefix operators inside one another. */
export const MAX_NESTING = 256;

/** The depth of the tree, to which each link of a chain (`+`, `->`, `elsif`) adds one. */
export const MAX_TREE_DEPTH = 1500;

/** Reported for one file. Past this it is probably not Puppet code at all. */
export const MAX_PROBLEMS = 100;

/** Ends the parse, since going on would put the call stack at risk. */
export class LimitExceeded extends Error {
  constructor(
    readonly span: Span,
    message: string,
  ) {
    super(message);
  }
}

export const nestedTooDeeply = (span: Span): LimitExceeded =>
  new LimitExceeded(span, `The code here is nested more than ${MAX_NESTING} levels deep`);
