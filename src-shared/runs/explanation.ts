/** A real run, told at its source lines. */
import type { CycleStep, Diagnostic, Place, Ref, Related } from '../diagnostic';
import type { Unread } from './record';

/** The place is absent where the catalog lacks the resource. */
export interface RunResource extends Place {
  ref: Ref;
}

export interface RunStop extends Place {
  /** Puppet's. */
  message: string;
  /** The same problem in the open revision. Empty if that does not have it. */
  diagnostics: Diagnostic[];
}

export interface RunFailure extends RunResource {
  /** Puppet's reason. */
  message: string;
  /** The end of what its command printed. */
  output?: string;
  /** Where the values that it speaks of came from, such as lines of Hiera data. */
  sources: Related[];
  /** The relationships that it waited for. */
  after: CycleStep[];
  /** What the catalog foretells of it. */
  diagnostics: Diagnostic[];
}

export interface RunSkip extends RunResource {
  /** The first few of the failures that it depends on. */
  because: Ref[];
  /** The relationship by which the first of them reached it. */
  step?: CycleStep;
}

export interface RunChange extends RunResource {
  /** `pending`: a noop run would have changed or refreshed it. */
  outcome: 'changed' | 'refreshed' | 'pending';
  attributes: string[];
}

export interface Recurrence extends RunResource {
  /** The likely reason. */
  message: string;
  related: Related[];
}

export interface RunExplanation {
  node: string;
  /** How the node was chosen, where the input does not simply name it. */
  choice?: string;
  /** How many runs of the node there were, and which of them this is, from 1: the last that failed, or else the last. */
  runs: number;
  position: number;
  time?: string;
  version?: string;
  isFinished: boolean;
  /** Signs that the run was of other code than the open revision. */
  otherCode: Related[];
  /** Why the catalog that the run is held against is not the whole truth. */
  caveat?: string;
  stops: RunStop[];
  /** Only root failures. */
  failures: RunFailure[];
  skipped: RunSkip[];
  changes: RunChange[];
  slow: (RunResource & { seconds: number })[];
  /** What changed in each of several runs. */
  recurring: Recurrence[];
  notUnderstood: Unread[];
}
