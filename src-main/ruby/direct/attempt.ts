import { PuppetError } from '../../values';
import { Raised } from './exceptions';
import { Jump } from './frame';
import { Declined } from './objects';
import { HostFailure } from './run';

export type Outcome<Result> =
  | { readonly kind: 'done'; readonly result: Result }
  /** The compiler threw this while it answered, and no Ruby code could have rescued it. */
  | { readonly kind: 'failed'; readonly error: unknown }
  | { readonly kind: 'declined'; readonly reason: string };

export function attempt<Result>(code: () => Result): Outcome<Result> {
  try {
    return { kind: 'done', result: code() };
  } catch (thrown) {
    if (thrown instanceof HostFailure) return { kind: 'failed', error: thrown.error };
    if (thrown instanceof Declined) return { kind: 'declined', reason: thrown.reason };
    if (thrown instanceof Raised) return { kind: 'declined', reason: 'an exception' };
    if (thrown instanceof Jump) return { kind: 'declined', reason: 'a stray jump' };
    // Catwalk's limits on values and on the stack are not Ruby's.
    if (thrown instanceof PuppetError || thrown instanceof RangeError)
      return { kind: 'declined', reason: 'a limit' };
    throw thrown;
  }
}
