import type { Code } from '../../src-shared/codes';
import type { Span } from '../language/span';
import { PuppetError } from '../values/error';

/** A fault in Hiera's configuration or data. `span` is where, in that file. */
export class HieraError extends PuppetError {
  constructor(
    code: Code,
    message: string,
    readonly span?: Span,
  ) {
    super(code, message);
  }
}

/** Gives `span` to an error from `work` that has no place yet. */
export function placing<T>(span: Span | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof HieraError && !error.span) throw new HieraError(error.code, error.message, span);
    throw error;
  }
}
