import { CANCELLED, FailureError } from '../../../src-shared/failure';

/** Shared with the pool, because a busy worker hears no messages. Not zero once the task is cancelled. */
let cancellation: Int32Array = new Int32Array(1);

export function watchCancellation(flag: Int32Array): void {
  cancellation = flag;
}

export const isCancelled = (): boolean => Atomics.load(cancellation, 0) !== 0;

export function stopIfCancelled(): void {
  if (isCancelled()) throw new FailureError(CANCELLED.code, CANCELLED.message);
}
