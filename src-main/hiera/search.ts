import type { PuppetHash } from '../values';
import type { Caller } from './host';
import type { Attempt, Contribution, Trace } from './trace';

/** One question to Hiera. The lookups that its interpolations cause share all but the trace. */
export interface Search {
  readonly caller: Caller;
  /** Filled in with every place that the answer rests on. */
  readonly contributions: Contribution[];
  /** Keys and variables that win over all data. */
  readonly overrides?: PuppetHash;
  /** Keys and variables to fall back on. */
  readonly defaults?: PuppetHash;
  /** Set when one of the old `hiera` functions asks. */
  readonly legacyCall?: { readonly extraLevels: readonly string[] };
  readonly globalOnly?: boolean;
  /** Under a version 3 configuration, which has `calling_class` and its kin. */
  readonly hasCallingVariables?: boolean;
  readonly trace?: Trace;
  /** While tracing: the place being read. */
  readonly attempt?: Attempt;
}
