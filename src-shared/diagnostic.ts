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

export interface Related extends Place {
  message: string;
}

export interface CycleStep extends Place {
  from: Ref;
  to: Ref;
  cause: Cause;
  message: string;
}

/** `end` is exclusive. An edit at 1:1 of a file that does not exist creates it. */
export interface Edit {
  file: string;
  start: Position;
  end: Position;
  text: string;
}

export interface Fix {
  title: string;
  edits: Edit[];
}

export interface Diagnostic extends Place {
  severity: Severity;
  /** `unsupported`: Catwalk cannot do this. `internal`: Catwalk's own fault. */
  code: string;
  message: string;
  related: Related[];
  /** Further sentences of explanation or advice that belong to no place. */
  notes?: string[];
  /** For a cycle: every resource and container in the strongly connected component. */
  resources?: Ref[];
  /** For a cycle: a shortest loop, in which each `to` is the next `from`. */
  steps?: CycleStep[];
  verdict?: Verdict;
  /** Best first. */
  fixes?: Fix[];
}

export const isError = (diagnostic: Diagnostic): boolean => diagnostic.severity === 'error';
