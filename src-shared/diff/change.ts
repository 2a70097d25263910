import type { Basis } from '../basis';
import type { Json } from '../catalog';
import type { Diagnostic, Place, Ref } from '../diagnostic';
import type { SetUp } from './set-up';

/** Edited lines, numbered as on the `to` side. Lines that were only removed are numbered as on the `from` side. */
export interface EditPlace extends Place {
  side?: 'from';
}

/** A difference inside a nested value. */
export interface Difference {
  path: (string | number)[];
  from?: Json;
  to?: Json;
}

/** A file's text on each side; a side that lacks the file has none. */
export interface TextChange {
  name: string;
  from?: string;
  to?: string;
  /** The bytes are not text, or too many to show; `from` and `to` only describe them. */
  opaque?: true;
}

export interface ParameterChange {
  name: string;
  from?: Json;
  to?: Json;
  /** Where both values are hashes, or both arrays. */
  differences?: Difference[];
  /** The files behind a `puppet:///` source whose text differs. */
  served?: TextChange[];
  /** The values are masked. */
  secret?: true;
}

export type ChangeKind = 'added' | 'removed' | 'changed';

export interface ResourceChange {
  type: 'resource';
  kind: ChangeKind;
  resource: Ref;
  /** What it was called before, if it manages the same thing under a new title. */
  retitledFrom?: Ref;
  parameters: ParameterChange[];
  declaredAt?: Place;
}

/** A file that concat assembles from fragments. */
export interface AssembledChange extends TextChange {
  type: 'assembled';
  kind: ChangeKind;
  resource: Ref;
  secret?: true;
}

export interface EdgeChange {
  type: 'edge';
  /** `changed`: it is on both sides, and refreshes on one only. */
  kind: ChangeKind;
  from: Ref;
  to: Ref;
  /** On the `to` side, unless it was removed. */
  refresh: boolean;
}

/** A resource has other containers, or a class another stage. */
export interface Move {
  type: 'move';
  resource: Ref;
  from: Ref[];
  to: Ref[];
}

export interface ProblemChange {
  type: 'problem';
  /** `not-evaluated`: Catwalk stopped here, on either side, for a reason of its own. */
  kind: 'new' | 'cured' | 'remaining' | 'not-evaluated';
  diagnostic: Diagnostic;
}

/** What the first run after the change would do, or leave undone. */
export interface Consequence {
  type: 'consequence';
  kind: 'restarts' | 'fires' | 'refreshes' | 'unmanaged' | 'purged';
  resource: Ref;
  because?: Ref;
}

export type Change = ResourceChange | AssembledChange | EdgeChange | Move | ProblemChange | Consequence;

/** In the order of importance. */
export const SECTIONS = [
  'problems',
  'resources',
  'ordering',
  'consequences',
  'remaining',
  'bookkeeping',
] as const;
export type Section = (typeof SECTIONS)[number];

export interface Causes {
  causes: EditPlace[];
  /** No origin leads to an edit, so `causes` lists every edit that the node read. */
  untraced?: true;
}

export type TracedChange = Change &
  Causes & {
    /** Equal for the same change on any node, whatever the node's own name and address. */
    key: string;
    /** What a review of it covers: these very values, on this one node. Only the window has it. */
    mark?: string;
    section: Section;
    /** The exports of other nodes that it was made from. */
    collected?: { node: string; resource: Ref }[];
    /** Its summary with the node's own name and address taken out, if they occur in it. */
    genericSummary?: string;
  };

/** A node that is `not-evaluated` is also incomplete, and has a problem of that kind which says why. */
export type DiffStatus = 'unchanged' | 'changed' | 'broken' | 'fixed' | 'still-broken' | 'not-evaluated';

export interface NodeDiff {
  node: string;
  status: DiffStatus;
  incomplete: boolean;
  findings: TracedChange[];
  /** How many changes the ignore rules and filters took out. */
  ignored: number;
  /** False where the change touches nothing that the node's compile read. */
  recompiled: boolean;
}

export interface FileChange {
  file: string;
  kind: ChangeKind;
}

/** The most notable first. */
export const FILE_VERDICTS = [
  'causes-changes',
  /** On a failed node, behind a placeholder, in a missing module, or past a limit. */
  'not-evaluated',
  /** A fact, provider, type or deferred function: its effect is not in the catalog. */
  'runs-on-agents',
  'order-only',
  /** No known node reads it, or runs the part that was edited. */
  'unreached',
  /** Every node that reads it was compiled in full on both sides, or only comments and layout differ. */
  'no-effect',
] as const;
export type FileVerdict = (typeof FILE_VERDICTS)[number];

export interface EditedFile extends FileChange {
  verdict: FileVerdict;
  /** Whole sentences. */
  reason?: string;
  /** It may change a machine in a way that the comparison cannot show. */
  inconclusive?: true;
  /** For code that agents run: the nodes and lines that use its facts, types or functions. */
  dependents?: { nodes: string[]; code: Place[] };
}

export interface Comparison {
  /** The sides, named for people. */
  from: string;
  to: string;
  nodes: NodeDiff[];
  editedFiles: EditedFile[];
  basis: Basis;
  setUp: SetUp;
}
