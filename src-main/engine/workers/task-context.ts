import type { Caches } from '../../source';
import type { Home } from '../../storage/home';
import type { Masking } from './masking';

/** What a worker has for all of its tasks. */
export interface WorkerState {
  readonly home: Home;
  readonly caches: Caches;
}

/** A task's second argument: all that it may use besides its input. */
export interface TaskContext extends WorkerState {
  readonly masking: Masking;
  readonly isCancelled: () => boolean;
}
