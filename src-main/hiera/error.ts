import type { PlainCode } from '../../src-shared/codes';
import type { Span } from '../language';
import { PuppetError, type ErrorFacts } from '../values';

/** A fault in Hiera's configuration or data. `span` is where, in that file. */
export class HieraError extends PuppetError {
  constructor(
    facts: PlainCode | ErrorFacts,
    message: string,
    readonly span?: Span,
  ) {
    super(facts, message);
  }
}

/** Gives `span` to an error from `work` that has no place yet. */
export function placing<T>(span: Span | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof HieraError && !error.span) throw new HieraError(error.facts, error.message, span);
    throw error;
  }
}
