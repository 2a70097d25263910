import type { PlainCode } from '../../src-shared/codes';
import type { Ref } from '../../src-shared/diagnostic';

/** What is known of an error that is worded where it is raised, besides its message. */
export type ErrorFacts =
  /** `parameter` is the one whose value was refused. */
  | { readonly code: PlainCode; readonly parameter?: string | undefined }
  /** A template's parameter has no `resource`. */
  | { readonly code: 'missing-parameter'; readonly parameter: string; readonly resource?: Ref }
  | { readonly code: 'hiera-not-found'; readonly keys: readonly string[] };

/**
 * A fault in the Puppet code being compiled, as opposed to a fault in Catwalk.
 * It carries no place: the evaluator adds the span of the expression it was working on.
 */
export class PuppetError extends Error {
  readonly facts: ErrorFacts;

  constructor(facts: PlainCode | ErrorFacts, message: string) {
    super(message);
    this.name = 'PuppetError';
    this.facts = factsFrom(facts);
  }

  get code(): ErrorFacts['code'] {
    return this.facts.code;
  }
}

/** A code by itself stands for an error with no other facts. */
export const factsFrom = (given: PlainCode | ErrorFacts): ErrorFacts =>
  typeof given === 'string' ? { code: given } : given;
