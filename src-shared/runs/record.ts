/** A run of the agent as its log or report tells it. Nothing here is masked, so it never leaves the engine. */
import type { Ref } from '../diagnostic';

/** `file` is the server's path. */
export interface ServerPlace {
  file: string;
  line: number;
}

export interface RecordedChange {
  attribute: string;
  /** The new value as Puppet printed it, which is only ever compared with that of another run. */
  to?: string;
}

export interface RecordedResource {
  ref: Ref;
  place?: ServerPlace;
  /** `reason` is absent where only what was skipped tells of the failure. */
  failure?: { reason?: string; attribute?: string };
  /** A report also counts as skipped what a schedule or a tag left out. */
  skipped?: 'for-a-failure' | 'for-any-reason';
  changes: RecordedChange[];
  /** A noop run would have changed or refreshed it. */
  isPending?: true;
  isRefreshed?: true;
  seconds?: number;
  /** What a command printed. */
  output: string[];
}

/** An error that ended the run, or kept it from starting. */
export interface RecordedStop {
  kind: 'cycle' | 'dependency' | 'compile' | 'catalog';
  message: string;
  refs: Ref[];
  /** In the order in which the message cites them. */
  places: ServerPlace[];
}

export interface Unread {
  /** The name of the input. */
  input: string;
  /** Absent in a report. */
  line?: number;
  /** Only for Puppet's own errors and warnings. Other text may hold anything, and is never repeated. */
  message?: string;
}

export interface RecordedRun {
  input: string;
  /** A certname, or the host name that syslog gives. */
  node?: string;
  environment?: string;
  /** The catalog's, which is a time or the output of `config_version`. */
  version?: string;
  /** In milliseconds since 1970. */
  time?: number;
  /** The agent got through the whole catalog. */
  isFinished: boolean;
  /** It names every resource, and not only those to which something happened. */
  listsAll: boolean;
  stops: RecordedStop[];
  resources: RecordedResource[];
  /** Errors about a missing user or group that name no resource, each with the line of code that it cites. */
  accountErrors: { message: string; line?: number }[];
  unread: Unread[];
}

export function missingAccountIn(message: string): { type: 'user' | 'group'; name: string } | undefined {
  const [, type, name] = /(?:Could not find|Invalid) (user|group):? '?([\w.$-]*[\w$])/.exec(message) ?? [];
  return name === undefined ? undefined : { type: type === 'user' ? type : 'group', name };
}
