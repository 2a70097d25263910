/** Answers to questions about one compile. Values are in Puppet's syntax, with secrets masked. */
import type { Cause, CycleStep, Place, Ref, Related } from './diagnostic';

export interface ResourceExplanation extends Place {
  ref: Ref;
  /** `virtual` and `exported` ones are not in the catalog; a `generated` one is added by the agent. */
  state: 'managed' | 'virtual' | 'exported' | 'generated';
  /** From the node down to the resource's own declaration, with the conditions that held on the way. */
  chain: Related[];
  /** For a class: the other places that include, contain, require or inherit it. */
  alsoDeclared: Related[];
  /** What contains it, innermost first, up to its stage. */
  containers: Ref[];
  parameters: ParameterHistory[];
  /** Its own relationships, and then those of its containers, which bind it too. */
  runsAfter: Neighbour[];
  runsBefore: Neighbour[];
  /** What each collector or `realize` did to it. */
  collectors: Related[];
  tags: string[];
  /** For a file that concat assembles, in their order. */
  fragments?: Related[];
}

export interface ParameterHistory {
  name: string;
  value: string;
  /** The string itself, where the value is one of several lines. */
  text?: string;
  /** The nearest Hiera key behind the value. */
  hieraKey?: string;
  /** Latest first. */
  assignments: AssignmentExplanation[];
}

export interface AssignmentExplanation extends Related {
  /** What this assignment gave. */
  value: string;
  /** A later one took its place. */
  replaced: boolean;
  /** Where the value came from: variables, Hiera lines, facts and templates, nearest first. */
  sources: Related[];
}

export interface Neighbour extends Related {
  ref: Ref;
  /** The earlier of the two refreshes the later when it changes. */
  refresh: boolean;
  cause: Cause;
  /** The container whose relationship this is, unless it is the resource's own. */
  through?: Ref;
}

export interface OrderExplanation {
  /** `unordered`: no relationship decides, and `earlier` is only what the agent would happen to do. */
  verdict: 'ordered' | 'unordered' | 'contains' | 'cycle';
  earlier: Ref;
  later: Ref;
  summary: string;
  /** A shortest path from `earlier` to `later`. */
  steps: CycleStep[];
}

export interface Simulation {
  /** Why the agent would apply nothing at all. `steps` is then empty. */
  refusal?: string;
  /** How the agent orders resources that nothing else orders. */
  unrelatedOrder: 'manifest' | 'title-hash';
  /** Every resource but the containers, in the order in which the agent applies them. */
  steps: SimulatedStep[];
}

export interface SimulatedStep extends Place {
  ref: Ref;
  /** `notified`: it receives a refresh and does nothing with it, as a file does. */
  outcome: 'unchanged' | 'changed' | 'refreshed' | 'notified' | 'failed' | 'skipped';
  /** The resource that notified it, or that failed. */
  because?: Ref;
  /** The containers that the refresh or the failure passed through on its way. */
  through?: Ref[];
}

export interface CollectorExplanation extends Place {
  /** Its type and query, as written. */
  text: string;
  container: Ref;
  matched: { ref: Ref; realized: boolean; changes: { name: string; from?: string; to: string }[] }[];
}
