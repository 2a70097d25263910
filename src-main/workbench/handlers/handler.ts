import type { z } from 'zod';
import type { RequestSpec } from '../../../src-shared/api/contract';
import type { Codebase } from '../../engine/codebase';
import type { Workbench } from '../workbench';

export interface RequestContext<Progress = never> {
  readonly workbench: Workbench;
  /** The open codebase. Reading this fails the request with `no-codebase` if there is none. */
  readonly codebase: Codebase;
  /** Aborted when the caller cancels or goes away. */
  readonly signal: AbortSignal;
  readonly progress: (progress: Progress) => void;
}

/** A function for each request of a contract. It reports an expected failure by throwing `FailureError`. */
export type Handlers<Contract> = {
  readonly [Name in keyof Contract]: Contract[Name] extends RequestSpec<
    infer Schema,
    infer Result,
    infer Progress
  >
    ? (params: z.output<Schema>, context: RequestContext<Progress>) => Result | Promise<Result>
    : never;
};
