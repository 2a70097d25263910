/** What functions, Hiera and module Ruby see of a running compile, and what they offer it. */
import { factsFrom, type ErrorFacts, type PuppetHash, type Type, type Value } from '../values';
import type { PlainCode } from '../../src-shared/codes';
import type { Place, Ref, Related } from '../../src-shared/diagnostic';
import type { Search } from '../hiera';
import type { Program } from '../language/ast';
import type { ParseResult, Span } from '../language';
import type { Environment } from './environment';
import type {
  ProblemFacts,
  Assignment,
  Binding,
  DataOrigin,
  Declarable,
  FileOrigin,
  Operation,
  Origin,
  Query,
  Resource,
  Unknown,
} from './model';
import type { ResourceType } from './resource-types';
import type { UndefSymbols } from './undef-symbols';
import type { StringSource } from './string-sources';

/** One call of a function, or one question to Hiera or Ruby, from one place in the code. */
export interface CallContext extends Environment {
  readonly span: Span;
  /** The class, define or node that is being evaluated. */
  readonly container: Resource;
  /** Its type and title. Unlike the rest of it, a recording may depend on these. */
  readonly containerName: readonly [type: string, title: string];
  /** The definition whose code makes the call. */
  readonly source: Declarable;
  /** What the call's arguments were computed from. */
  readonly argumentInputs: readonly Origin[];

  readonly variables: VariableAccess;
  readonly catalog: CatalogAccess;
  readonly code: CodeAccess;
  readonly origins: OriginRecorder;
  readonly ruby: ModuleRuby;
  readonly data: DataLookup;
  readonly undefSymbols: UndefSymbols;
  /** What `annotate()` has attached to values in this compile. A key is one value, not all that equal it. */
  readonly annotations: Map<Value, PuppetHash>;
  /** Set while the code is being recorded for later compiles. All else here tells the recording by itself. */
  readonly recording: Recording | undefined;

  /** The same call as seen from top scope: a 4.x function's `closure_scope`. */
  atTopScope(): CallContext;
  /** The same call as seen from a class. Undefined unless that has begun to run. */
  inClass(name: string): CallContext | undefined;
  call(name: string, args: readonly Value[], block?: Block): Value;
  /** A template from a file sees only the node's variables and top scope; an inline one sees the caller's. */
  renderEpp(template: Program, args: PuppetHash | undefined, sees: 'caller' | 'globals'): Value;

  /** Reported once for each message and place. The place is this call's unless one is given. */
  warn(facts: ProblemFacts, place?: Place): void;
  /** Gives the user's stub if there is one. Otherwise it gives the placeholder, and marks the result incomplete. */
  unknown(question: Pick<Unknown, 'kind' | 'key' | 'message'>, placeholder: Value): Value;
}

/** Something that the direct tier asks or notes, and that a compile which reuses the call repeats in its place. */
export type RubyNote = readonly [name: string, ...fields: (string | boolean | null)[]];

export interface Recording {
  /** The statement in progress does something that cannot be reused. */
  abandon(): void;
  /** Gives what `ModuleRuby.repeat` does. `type` is that of the resources that the answer depends on. */
  noteRuby(note: RubyNote, span: Span, type?: string): Value;
}

/** The variables of the calling scope. A name is `x`, `::x`, `a::x` or a capture's number. */
export interface VariableAccess {
  /** Undefined if it is unset, with no warning. The variable becomes an origin of the call's result. */
  get(name: string): Value | undefined;
  /** Like `get`, but gives the variable itself. */
  find(name: string): Binding | undefined;
  /** Like `$name` in a manifest: an unset one gives undef and a warning, or an error in strict mode. */
  require(name: string): Value;
  /** Skips the statement if this variable is unset only because the code that sets it was skipped. */
  skipIfLost(name: string): void;
  /** The answer of `defined('$name')`. */
  exists(name: string): boolean;
  set(name: string, value: Value): void;
  /** Takes back a `set` that nothing has built on. */
  unset(name: string): void;

  /** Every variable that an ERB template sees. This and the next one record no origins. */
  visible(): Binding[];
  /** The one of those that a template knows as `@name`. */
  visibleNamed(name: string): Binding | undefined;
  /** Those of this scope, of the scopes that led to it, and of every class. */
  inReach(): Binding[];
  /** Offers every variable within reach to `change`, and replaces those for which it gives a new binding. */
  rebind(change: (binding: Binding) => Binding | undefined): void;
  /** The same for the parameters of every resource, since Puppet 3 gives them a variable's own array or hash. */
  revise(change: (value: Value) => Value, causes: readonly Origin[]): void;
}

/** The catalog so far. Changes are made on behalf of the call's container. */
export interface CatalogAccess {
  /** Virtual ones included. */
  readonly resources: readonly Resource[];
  readonly classes: readonly string[];
  readonly tags: ReadonlySet<string>;
  find(type: string, title: string): Resource | undefined;
  /** The answer of `defined(File['/a'])`. A no is recorded, since it depends on the order of evaluation. */
  isDeclared(reference: Ref): boolean;
  /** Whether the container, or a class or define that led to it, has the tag. */
  isContainerTagged(tag: string): boolean;

  /** Declares and evaluates classes, as the function named by `form` does, and gives references to them. */
  includeClasses(form: 'include' | 'contain' | 'require', names: readonly string[]): Value;
  /** One entry of `create_resources`. `type` may start with `@` or `@@`. */
  createResources(type: string, titles: readonly Value[], attributes: readonly Assignment[]): void;
  /** Turns a hash into attributes for `createResources`. Resources that are given the same one share it. */
  attributesFrom(hash: PuppetHash): Assignment[];
  realize(references: readonly Ref[]): void;
}

/** Finds what a name means in the calling code, and loads its file if need be. */
export interface CodeAccess {
  findFunction(name: string): PuppetFunction | undefined;
  /** A core type, an alias or a resource type, in any case. */
  resolveType(name: string): Type | undefined;
  /** The same where only a data type will do. One that a missing module may have accepts any value. */
  resolveDataType(name: string): Type | undefined;
  /** The tree's path of a file or folder, given as `module/name` or by its path on the server. */
  findFile(folder: 'files' | 'templates', name: string): string | undefined;
  parseEpp(path: string): ParseResult | undefined;
  hasClass(name: string): boolean;
  findClass(name: string): Declarable | undefined;
  /** Ruby may make a class with no code, as a place to put resources in. */
  addEmptyClass(name: string): void;
  /** A native type or a define. */
  hasResourceType(name: string): boolean;
  hasNativeType(name: string): boolean;
  /** Puppet 3's `search()`. */
  addNamespaces(namespaces: readonly string[]): void;
  /** If the server may have this module although Catwalk does not, records that and skips the statement. */
  skipIfModuleIsMissing(name: string): void;
}

/** Records where the value being computed comes from. Variables and called functions record themselves. */
export interface OriginRecorder {
  add(origin: Binding | DataOrigin | FileOrigin): void;
  addOperation(operation: Pick<Operation, 'kind' | 'args' | 'given'> & Partial<Operation>): void;
  /** Records the output of a template file. */
  addRendering(file: string, output: Value): void;
  /** Records a question to PuppetDB, and what is secret in its answer. */
  addQuery(query: Query, secrets: readonly string[] | undefined): void;
  /** A position in the record, for `since`. */
  mark(): number;
  since(mark: number): readonly Origin[];
  /** Gives a function that forgets the origins, operations and renderings that were recorded from now until it is called. */
  checkpoint(): () => void;
  /** The variable or literal that a string argument is written as, if it is either. */
  ofArgument(position: number, text: string): StringSource | undefined;
  /** Whether this compile has evaluated a literal with this text. */
  isLiteral(text: string): boolean;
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
  /** It is a module's Ruby. */
  readonly isRubyCode?: true;
  /** It is written to the 3.x API. */
  readonly isLegacy?: boolean;
  /** The same in any compile only if the function is. A built-in needs none, and a call of any other is not reused. */
  readonly identity?: string | undefined;
  call(context: CallContext, args: readonly Value[], block: Block | undefined): Value;
}

/**
 * A `PuppetError` is placed at the expression that raised it. Throw this instead where the fault
 * lies in another file, such as a template or Hiera data: the call then becomes a related place.
 */
export class PlacedError extends Error {
  readonly facts: ErrorFacts;

  constructor(
    facts: PlainCode | ErrorFacts,
    message: string,
    readonly place: Place,
    readonly related: readonly Related[] = [],
  ) {
    super(message);
    this.facts = factsFrom(facts);
  }

  get code(): ErrorFacts['code'] {
    return this.facts.code;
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
  /** The texts that functions have given in Ruby's binary encoding. */
  readonly binaryTexts: ReadonlySet<string>;
  /** No Ruby is running, and the direct tier is open. */
  readonly isAtRest: boolean;
  /** Whether Ruby may have set the variable, and so may see more in it than its value. */
  hasSet(binding: Binding): boolean;
  /** Called once the node's own variables are set. Ruby cannot change these hashes, or those inside them. */
  freeze(hashes: readonly Value[]): void;
  isFrozen(value: Value): boolean;
  repeat(note: RubyNote, context: CallContext): Value;
  /** Called once all the code has run. */
  finish(): void;
  /** Called as the compile ends, however it does. True if it must be done again, with all Ruby left to CRuby. */
  mustRepeat(): boolean;
}

/** Hiera, for one compile. */
export interface DataLookup {
  /**
   * Undefined if no level has the key. With `merge` undef, `lookup_options` choose the strategy. The lines
   * that gave the answer become its origins.
   */
  lookup(context: CallContext, key: string, merge: Value, options?: LookupOptions): Value | undefined;
  /** Ruby has changed a string that was `text`. `onLookup` hears of each later use of a key that gave such a one. */
  noteChange(text: string, onLookup: (context: CallContext, key: string) => void): void;
  /** Hiera 1 interpolates a default that is a string, and Puppet 3 passes undef to a function as one. */
  asDefault(context: CallContext, value: Value): Value;
  /**
   * For keys that have no value and no default. If data that Catwalk cannot see may hold one, it gives a
   * placeholder, provided that the caller `accepts` it. Otherwise it throws.
   */
  notFound(
    context: CallContext,
    caller: string,
    keys: readonly string[],
    accepts: (value: Value) => boolean,
  ): Value;
}

export type LookupOptions = Omit<Search, 'caller' | 'contributions'>;
