/** What functions, Hiera and module Ruby see of a running compile, and what they offer it. */
import type { Code } from '../../src-shared/codes';
import type { Place, Related } from '../../src-shared/diagnostic';
import type { Span } from '../language/span';
import type { SourceTree } from '../source/source-tree';
import type { Type } from '../values/types/type';
import type { Value } from '../values/value';
import type { WorkMeter } from '../values/work';
import type { Dialect } from './dialects/dialect';
import type { Evaluator } from './evaluation/evaluator';
import type { Scope } from './evaluation/scope';
import type { ModulePath } from './loading/module-path';
import type { DataOrigin, FileOrigin, Origin, Resource, Unknown } from './model';
import type { ResourceType } from './resource-types';
import type { CompileSettings, NodeInput } from './settings';

/** What stays the same throughout one compile. */
export interface Environment {
  /** Records every read. */
  readonly tree: SourceTree;
  readonly node: NodeInput;
  readonly settings: CompileSettings;
  readonly dialect: Dialect;
  readonly modules: ModulePath;
  readonly work: WorkMeter;
}

/** What it takes to find a name's file, with no node in mind. */
export type LoadPaths = Omit<Environment, 'node' | 'work'>;

/** One call of a function, or one question to Hiera or Ruby, from one place in the code. */
export interface CallContext extends Environment {
  readonly span: Span;
  /** The class, define or node that is being evaluated. */
  readonly container: Resource;
  /** The module in which that was defined. */
  readonly moduleName: string | undefined;
  readonly ruby: ModuleRuby;
  readonly data: DataLookup;
  /** For functions that change the catalog. */
  readonly evaluator: Evaluator;
  readonly scope: Scope;
  /** What the call's arguments were computed from. */
  readonly argumentInputs: readonly Origin[];

  /** Takes `x`, `::x`, `a::x` or a capture's number. Undefined if unset, with no complaint. */
  variable(name: string): Value | undefined;
  /** As `$name` would: an unset one gives undef and a warning, or an error in strict mode. */
  requireVariable(name: string): Value;
  /** Every variable that is visible without a qualifier and is not undef. */
  variableNames(): string[];
  setVariable(name: string, value: Value): void;
  /** The same call as seen from top scope: a 4.x function's `closure_scope`. */
  atTopScope(): CallContext;

  call(name: string, args: readonly Value[], block?: Block): Value;
  findFunction(name: string): PuppetFunction | undefined;
  /** A core type, an alias or a resource type, in any case. */
  resolveType(name: string): Type | undefined;

  findResource(type: string, title: string): Resource | undefined;
  /** So far, virtual ones included. */
  resources(): readonly Resource[];
  classes(): readonly string[];
  catalogTags(): ReadonlySet<string>;

  /** Reported once for each message and place. The place is this call's unless one is given. */
  warn(code: Code, message: string, place?: Place): void;
  /** Gives the user's stub if there is one. Otherwise it gives the placeholder, and marks the result incomplete. */
  unknown(question: Pick<Unknown, 'kind' | 'key' | 'message'>, placeholder: Value): Value;
  /** Adds to the origins of the value that is being computed. Variables and called functions add themselves. */
  noteOrigin(origin: DataOrigin | FileOrigin): void;
}

/** A lambda, ready to be called. It checks its arguments, and ends at `next`; `break` is thrown as `Jump`. */
export interface Block {
  readonly minArguments: number;
  /** Infinity if the last parameter captures the rest. */
  readonly maxArguments: number;
  /** As written, with one that captures the rest counting once. */
  readonly parameterCount: number;
  call(args: readonly Value[]): Value;
}

/** `next`, `return` and `break` throw this. It is no Error, and must pass through Ruby unchanged. */
export class Jump {
  constructor(
    readonly kind: 'next' | 'return' | 'break',
    readonly value: Value,
    readonly span: Span,
  ) {}
}

export interface PuppetFunction {
  /** Puppet 3 lets a function be used only as a statement or only as a value. Undefined allows both. */
  readonly returnsValue?: boolean;
  /** Its body is Puppet code, whose every step has origins of its own. */
  readonly isPuppetCode?: true;
  call(context: CallContext, args: readonly Value[], block: Block | undefined): Value;
}

/**
 * A `PuppetError` is placed at the expression that raised it. Throw this instead where the fault
 * lies in another file, such as a template or Hiera data: the call then becomes a related place.
 */
export class PlacedError extends Error {
  constructor(
    readonly code: Code,
    message: string,
    readonly place: Place,
    readonly related: readonly Related[] = [],
  ) {
    super(message);
  }
}

/** A module's Ruby, for one compile. Errors that are neither Ruby's nor `PuppetError`s pass through unchanged. */
export interface ModuleRuby {
  /** `file` is undefined for `inline_template`. */
  renderTemplate(context: CallContext, text: string, file: string | undefined): string;
  /** `legacy` is the API of `lib/puppet/parser/functions`; the function converts its own arguments and result. */
  loadFunction(context: CallContext, name: string, file: string, api: 'modern' | 'legacy'): PuppetFunction;
  /** `file` is a module's `lib/puppet/type/NAME.rb`. */
  loadResourceType(context: CallContext, name: string, file: string): ResourceType | undefined;
  /** `file` is below a module's `lib/puppet/datatypes`. */
  loadDataType(context: CallContext, name: string, file: string): Type;
}

/** Hiera, for one compile. */
export interface DataLookup {
  /** Undefined if no level has the key. The answer's lines go to `context.noteOrigin`. */
  classParameter(context: CallContext, key: string): Value | undefined;
}
