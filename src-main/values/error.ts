import type { Code } from '../../src-shared/codes';

/**
 * A fault in the Puppet code being compiled, as opposed to a fault in Catwalk.
 * It carries no place: the evaluator adds the span of the expression it was working on.
 */
export class PuppetError extends Error {
  constructor(
    readonly code: Code,
    message: string,
  ) {
    super(message);
    this.name = 'PuppetError';
  }
}
