import { PuppetError, type Value } from '../../values';
import { Jump } from './frame';
import { Declined } from './objects';
import { type DirectHost, HostFailure, Run } from './run';

export type Outcome = { readonly steps: number } & (
  | { readonly kind: 'done'; readonly value: Value }
  /** The compiler threw this while it answered, and no Ruby code could have rescued it. */
  | { readonly kind: 'failed'; readonly error: unknown }
  | { readonly kind: 'declined'; readonly reason: string }
);

export function attempt(host: DirectHost, code: (run: Run) => Value): Outcome {
  const run = new Run(host);
  try {
    const value = code(run);
    return { kind: 'done', value, steps: run.steps };
  } catch (thrown) {
    const { steps } = run;
    if (thrown instanceof HostFailure) return { kind: 'failed', error: thrown.error, steps };
    if (thrown instanceof Declined) return { kind: 'declined', reason: thrown.reason, steps };
    if (thrown instanceof Jump) return { kind: 'declined', reason: 'a stray jump', steps };
    // Catwalk's limits on values and on the stack are not Ruby's.
    if (thrown instanceof PuppetError || thrown instanceof RangeError)
      return { kind: 'declined', reason: 'a limit', steps };
    throw thrown;
  }
}
