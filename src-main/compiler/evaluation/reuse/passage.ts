/**
 * A passage is a run of statements in a class, define or node, as one compile evaluated it. A later compile in which
 * all its reads give the same answers takes over its effects. It holds nothing of the compile that made it.
 */
import type { Span } from '../../../language';
import type { Value } from '../../../values';
import type { Batch } from '../../catalog/declarations';
import type {
  Assignment,
  Binding,
  Branch,
  DataOrigin,
  Declaration,
  FileOrigin,
  History,
  Operation,
  Rendering,
  UnknownOrigin,
} from '../../model';
import type { Variable } from '../../../language/ast';
import type { CallSite } from '../call-site';
import type { Warning } from '../evaluator';
import type { Scope } from '../scope';
import type { KeptValues } from './kept-values';

/** Code runs in the passage's own scope, an EPP template in the node's, and a function in top scope. */
export type Scopes = readonly [own: Scope, node: Scope, top: Scope];

/** A position in `Scopes`. */
export type Role = 0 | 1 | 2;

/** The position of an origin, or of a list of them, among those of one passage. */
export type Slot = number;

export interface VariableStep {
  readonly kind: 'variable' | 'template-variable';
  readonly name: string;
  /** Undefined if it was unset. */
  readonly slot: Slot | undefined;
  /** Where the code only took one entry out of nested hashes, as in `$facts['os']['family']`, no other matters. */
  readonly keys: string[];
  value: Value;
}

export interface QuestionStep {
  readonly kind: 'question';
  readonly question: { answer(site: CallSite, name: string): Value | undefined };
  readonly name: string;
  readonly value: Value;
}

export interface WarningStep {
  readonly kind: 'warning';
  readonly warning: Warning;
}

/** Something that the code did, and that does no harm when it is done again. */
export type Step = (VariableStep | QuestionStep | WarningStep) & {
  readonly role: Role;
  readonly span: Span;
  /** The position of its statement in the passage. */
  readonly statement: number;
};

type Links = 'inputs' | 'guard' | 'container' | 'source' | 'given' | 'read';

/** With slots and roles in place of all that belongs to one compile. */
export type Blank<Filled> = {
  readonly [Field in keyof Filled]: Field extends Links
    ? Field extends 'container' | 'source'
      ? Role
      : Field extends 'guard'
        ? Slot | undefined
        : Slot
    : Filled[Field];
};

export type BlankOrigin =
  | Blank<Binding>
  | Blank<Branch>
  | Blank<Assignment>
  | Blank<Operation>
  | DataOrigin
  | FileOrigin
  | UnknownOrigin;

export interface BlankBatch extends Omit<Batch, 'assignments' | 'declaration'> {
  readonly role: Role;
  readonly assignments: readonly Slot[];
  readonly declaration: Blank<Declaration> & { readonly span: Span };
}

/** The branch that the statements stand in has the first slot, and variables from outside have the next. */
export const GUARD_SLOT = 0;

export interface Passage {
  /** In statements. */
  readonly length: number;
  /** How deeply calls were nested where it began. */
  readonly depth: number;
  /** Set if it ran code in the node's scope or top scope: whether the two were one. */
  readonly nodeIsTop: boolean | undefined;
  /** In their order. */
  readonly steps: readonly Step[];
  readonly values: KeptValues;
  /** How many origins come from outside. */
  readonly borrowed: number;
  /** Those that it made, each after all that it is made from. */
  readonly origins: readonly BlankOrigin[];
  readonly lists: readonly (readonly Slot[])[];
  readonly effects: Effects;
  readonly work: number;
  /** The statement that it reached last. */
  readonly reached: Span;
}

export interface Effects {
  readonly assigned: readonly { readonly name: string; readonly slot: Slot }[];
  readonly batches: readonly BlankBatch[];
  readonly branches: readonly Slot[];
  readonly operations: readonly Slot[];
  readonly renderings: readonly Blank<Rendering>[];
  readonly failedGuards: readonly Blank<History['failedGuards'][number]>[];
  readonly reads: readonly { readonly variable: Variable; readonly slot: Slot; readonly role: Role }[];
  readonly literals: readonly string[];
  readonly optionalCode: readonly Span[];
  /** The value of the last statement, and the list of its origins. */
  readonly result: { readonly value: Value; readonly inputs: Slot };
}
