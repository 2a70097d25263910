import type { z } from 'zod';
import type { RequestSpec } from '../../../src-shared/api/contract';
import type { LocalRequests } from '../../../src-shared/api/local';
import type { Codebase, Engine } from '../../engine';
import type { Workbench } from '../workbench';

export interface RequestContext<Progress = never> {
  readonly engine: Engine;
  /** The open codebase. Reading this fails the request with `no-codebase` if there is none. */
  readonly codebase: Codebase;
  /** A person's state, which a command does not have. */
  readonly workbench?: Workbench;
  /** Aborted when the caller cancels or goes away. */
  readonly signal: AbortSignal;
  /** Awaiting it keeps to the pace of a slow reader. */
  readonly progress: (progress: Progress) => void | Promise<void>;
}

/** A function for each request of a contract. It reports an expected failure by throwing `FailureError`. */
export type Handlers<Contract, Needs = unknown> = {
  readonly [Name in keyof Contract]: Contract[Name] extends RequestSpec<
    infer Schema,
    infer Result,
    infer Progress
  >
    ? (params: z.output<Schema>, context: RequestContext<Progress> & Needs) => Result | Promise<Result>
    : never;
};

/** For requests about a person's state, which a command cannot make. */
export type PageHandlers<Contract> = Handlers<Contract, { readonly workbench: Workbench }>;

/** The local requests of one feature. */
export type Local<Feature extends string> = Pick<LocalRequests, keyof LocalRequests & `${Feature}/${string}`>;
