import { CANCELLED, FailureError } from '../../../src-shared/failure';
import type { Caches } from '../../source';
import type { Home } from '../../storage/home';
import type { ResultStore } from '../lasting/result-store';
import type { Masking } from './masking';

/** What a worker has for all of its tasks. */
export interface WorkerState {
  readonly home: Home;
  readonly caches: Caches;
  readonly results?: ResultStore | undefined;
}

/** A task's second argument: all that it may use besides its input. */
export interface TaskContext extends WorkerState {
  readonly masking: Masking;
  readonly isCancelled: () => boolean;
}

export function stopIfCancelled({ isCancelled }: TaskContext): void {
  if (isCancelled()) throw new FailureError(CANCELLED.code, CANCELLED.message);
}
