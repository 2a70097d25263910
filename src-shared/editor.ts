/** The answers behind the editor's features. */
import type { ProposedFile } from './api/apply';
import type { Renamed } from './api/edits';
import type { Basis } from './basis';
import type { Diagnostic, Place, Position, Ref } from './diagnostic';

/** `end` is exclusive. */
export interface Range {
  start: Position;
  end: Position;
}

export interface Location extends Range {
  file: string;
  /** The text of its first line, without the indentation. */
  preview: string;
  /** Among references: the name is defined here, in code. */
  declares?: true;
}

export interface Locations {
  /** What was asked about, such as `class ntp`. */
  subject: string;
  /** The name under the cursor. */
  origin: Range;
  locations: Location[];
  /** As for a `Hover`. */
  provisional?: true;
}

export type SymbolKind =
  'class' | 'define' | 'node' | 'function' | 'type' | 'resource' | 'parameter' | 'variable' | 'key';

export interface OutlineItem {
  name: string;
  detail: string;
  kind: SymbolKind;
  range: Range;
  nameRange: Range;
  children: OutlineItem[];
}

/** A class, define, function, type or node definition, found by its name. */
export interface FoundDefinition extends Pick<OutlineItem, 'name' | 'kind' | 'nameRange'> {
  file: string;
}

/** Whole lines; the first stays in view when the rest is folded away. */
export interface Fold {
  firstLine: number;
  lastLine: number;
  isComment: boolean;
}

export interface FileStructure {
  outline: OutlineItem[];
  folds: Fold[];
  /** What is wrong with the file on its own, whether or not any node loads it. */
  diagnostics: Diagnostic[];
  /** Why the file's unsaved text is passed over, and all of this is about another version of its module. */
  replaced?: string;
}

/** All text is plain: it comes from the codebase and is never read as markup. */
export type HoverPart =
  | { kind: 'code'; text: string }
  | { kind: 'heading'; text: string }
  | { kind: 'text'; text: string; place?: Place };

export interface Hover {
  range: Range;
  parts: HoverPart[];
  /** It was asked for `atOnce`, and the node's compile might have more to say. */
  provisional?: true;
}

export interface Completion {
  label: string;
  kind: SymbolKind | 'fact' | 'value' | 'keyword' | 'file';
  /** Where it differs from the label. */
  insert?: string;
  detail?: string;
  documentation?: string;
}

export interface Completions {
  /** What a chosen item replaces. */
  range: Range;
  /** The likeliest first. */
  items: Completion[];
}

export interface Signature {
  label: string;
  documentation: string;
  /** Each is a stretch of the label, as offsets. */
  parameters: { start: number; end: number; documentation: string }[];
  activeParameter: number;
}

export interface SignatureHelp {
  signatures: Signature[];
  activeSignature: number;
}

export interface Renameable {
  /** Such as `class` or `parameter`. */
  noun: string;
  name: string;
  /** The name under the cursor. */
  range: Range;
}

export interface RenamePlan {
  /** As `apply/files` takes them. */
  files: ProposedFile[];
  /** As `edits/effect` takes it. */
  renamed?: Renamed | undefined;
  /** Of the places that change. */
  count: number;
  /** What the user should check by hand. */
  cautions: string[];
  /** What holds for any rename of this kind. */
  reminder?: string | undefined;
}

/** The tree after the rename, as what differs from today's. */
export const textsAfter = ({ files }: RenamePlan): Record<string, string | null> =>
  Object.fromEntries(
    files.flatMap(({ path, movesTo, shown }): [string, string | null][] =>
      movesTo === undefined
        ? [[path, shown.after]]
        : [
            [path, null],
            [movesTo, shown.after],
          ],
    ),
  );

export interface KeyVerdict {
  range: Range;
  verdict: 'wins' | 'merged' | 'shadowed' | 'unused';
  /** A few words, such as `shadowed by nodes/web01.yaml`. */
  label: string;
}

export interface RenderedTemplate {
  /** The class or defined resource that rendered it. */
  container: Ref;
  /** Null where the output is Sensitive. */
  text: string | null;
}

/** What one node's compile made of one file. */
export interface FileOnNode {
  /** Whether the compile read the file at all. */
  used: boolean;
  /** Code that did not run, with the reason. */
  inactive: { range: Range; reason: string }[];
  /** Declarations and definitions, with the resources that each gave. */
  resources: { range: Range; refs: Ref[] }[];
  keys: KeyVerdict[];
  renderings: RenderedTemplate[];
}

/** All of a node's problems, and what it made of one file. */
export interface Examination extends Pick<FileOnNode, 'used' | 'inactive' | 'keys'> {
  diagnostics: Diagnostic[];
}

/** What a variable holds on a node, in a few words. */
export interface ValueHint {
  line: number;
  text: string;
}

/** A class, a define or a Hiera entry of one file. */
export interface ReachOfName {
  kind: 'class' | 'define' | 'key';
  name: string;
  /** Those that run it, or take a value from this very entry. */
  nodes: string[];
  /** How many more look the key up, and take nothing from here. */
  servedElsewhere: number;
}

export interface FileReach {
  names: ReachOfName[];
  basis: Basis;
}
