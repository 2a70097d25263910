import { type Code, isOneOf, LIMIT_CODES, OWN_CODES } from './codes';

/** `${type}[${title}]`, spelt as in the catalog. */
export type Ref = string;

/** Lines and columns count from 1; columns are in UTF-16 units. */
export interface Position {
  line: number;
  column: number;
}

/** `file` is relative to the codebase, with `/`. The end is exclusive. */
export interface Place {
  file?: string;
  line?: number;
  column?: number;
  endLine?: number;
  endColumn?: number;
}

export interface Quotable {
  /** The source there holds a secret, and must not be quoted as it is. */
  onSecretLine?: true;
}

export type Cause =
  | 'metaparameter'
  | 'arrow'
  | 'require-function'
  | 'collector'
  | 'default'
  | 'override'
  | 'automatic'
  | 'containment';

/** An error means that Puppet's compile, or the agent's run, would fail. */
export type Severity = 'error' | 'warning' | 'hint';

export type Verdict = 'identical' | 'equal-after-overrides' | 'differs-in-metaparameters' | 'conflicting';

export interface Related extends Place, Quotable {
  message: string;
  /** A step on the way here, of evaluation or of a value, rather than a part of the problem. */
  trail?: true;
}

/** The agent treats a container as two moments: before its first member, and after its last. */
export type Moment = 'start' | 'end';

/** Who wrote the line behind a step. `nobody`: Puppet adds the step by a rule of its own. */
export type Author = 'own' | 'third-party' | 'nobody';

/** One "`from` runs before `to`", in a cycle or on a path between two resources. */
export interface CycleStep extends Place, Quotable {
  from: Ref;
  to: Ref;
  /** Set where that side is a container. */
  fromMoment?: Moment;
  toMoment?: Moment;
  cause: Cause;
  message: string;
  author?: Author;
  /** Other lines that the sentence speaks of. */
  related?: Related[];
}

/** Two declarations or overrides, side by side. Values are in Puppet's syntax; an absent one is not set. */
export interface Comparison {
  headings: [string, string];
  rows: { name: string; first?: string; second?: string; equal: boolean }[];
}

/** `end` is exclusive. An edit at 1:1 of a file that does not exist creates it. */
export interface Edit extends Quotable {
  file: string;
  start: Position;
  end: Position;
  text: string;
  /** The content id of the text that the positions count in. In any other, the edit is refused. */
  baseId?: string | undefined;
}

export interface Fix {
  title: string;
  /** What else changes, such as the ordering that is given up. */
  note?: string;
  /** In a report on many nodes: what it would do to those that lack the problem, as a sentence. */
  effect?: string;
  edits: Edit[];
}

/** Something from outside the code that a problem may come from, and that the user can supply. */
export interface Lack {
  /**
   * `extension`: of the node's certificate. `key`: of Hiera. `answer`: to what cannot be known offline.
   * `function`: one of the site's that works only on the server.
   */
  kind: 'fact' | 'extension' | 'key' | 'module' | 'answer' | 'function';
  /** A fact's is dotted. For the last two kinds, it is what the stub is filed under. */
  name: string;
  /** Where it is needed. */
  place: Place;
  /** Values for which Hiera has data, or that the code compares a key with. */
  choices?: string[];
  /** It is a legacy fact, which this version's agents no longer send. */
  legacy?: true;
}

export interface Diagnostic<Some extends Code = Code> extends Place, Quotable {
  severity: Severity;
  code: Some;
  message: string;
  /** On a `limit` that real Puppet has too, such as that on endless recursion. */
  puppetFailsToo?: true;
  related: Related[];
  /** Further sentences of explanation or advice that belong to no place. */
  notes?: string[];
  lacks?: Lack[];
  /** Shared by warnings that say the same of different things, such as `Encrypted values`. */
  topic?: string;
  /** The third party's module whose own code uses something deprecated, so that the user can only upgrade it. */
  thirdPartyDeprecation?: string;
  /** For a cycle: every resource and container in the strongly connected component. */
  resources?: Ref[];
  /** For a cycle: a shortest loop, in which each `to` is the next `from`. */
  steps?: CycleStep[];
  verdict?: Verdict;
  comparison?: Comparison;
  /** Best first. Each was compiled, and found to remove the problem and to lose no resource. */
  fixes?: Fix[];
  /** Where fixes were asked for: there may be some, which have not been worked out. */
  fixable?: true;
}

/** A problem of many nodes, told once. */
export interface SharedDiagnostic extends Diagnostic {
  /** The nodes that have it. Its explanation and fixes are those of the first. */
  nodes: string[];
}

export const isError = (diagnostic: Diagnostic): boolean => diagnostic.severity === 'error';

const SEVERITIES: readonly Severity[] = ['error', 'warning', 'hint'];

/** For sorting, with errors first. */
export const bySeverity = (one: Diagnostic, other: Diagnostic): number =>
  SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity);

/** A diagnostic, or a failed task that is listed among them. */
type Coded = Pick<Diagnostic, 'severity' | 'puppetFailsToo'> & { code: string };

/** Catwalk stopped here through a limit, gap or fault of its own. That says nothing of what Puppet would do. */
export const isOwnStop = ({ severity, code, puppetFailsToo }: Coded): boolean =>
  severity === 'error' && isOneOf(OWN_CODES, code) && !puppetFailsToo;

export const isOwnLimit = (problem: Coded): boolean =>
  isOwnStop(problem) && isOneOf(LIMIT_CODES, problem.code);

/** What a diagnostic is called wherever it is shown. */
export type Label = Severity | 'not evaluated';

export const labelOf = (diagnostic: Coded): Label =>
  isOwnStop(diagnostic) ? 'not evaluated' : diagnostic.severity;

/**
 * Why a node is neither known to work nor known to fail, if that is so. Its first error decides: Puppet would
 * stop at one of the code's, and those after one of Catwalk's may only follow from what was skipped.
 */
export function whyNotEvaluated<Problem extends Coded>(problems: readonly Problem[]): Problem | undefined {
  const first = problems.find(({ severity }) => severity === 'error');
  return first && isOwnStop(first) ? first : undefined;
}
