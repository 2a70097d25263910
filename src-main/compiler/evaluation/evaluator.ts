import type { Expression, FunctionDefinition } from '../../language/ast';
import { placeOf, SourceFile, type Span } from '../../language';
import { memoryLimitAtHand } from '../../ruby/sandbox';
import type { SourceTree } from '../../source';
import {
  fromJson,
  isArray,
  isType,
  PuppetError,
  puppetLiteral,
  STEPS,
  WorkMeter,
  type PuppetHash,
  type Type,
  type Value,
} from '../../values';
import { Clock } from '../clock';
import type { Attempt } from '../attempt';
import { Arrows } from '../catalog/arrows';
import { CatalogBuilder } from '../catalog/catalog-builder';
import { Collectors } from '../catalog/collectors';
import { Overrides } from '../catalog/overrides';
import type { Declared } from '../catalog/resource';
import { Jump, type ModuleRuby, type PuppetFunction } from '../context';
import { type Dialect, dialectOf } from '../dialects/dialect';
import type { ValueRules } from '../dialects/value-rules';
import { LIMITS } from '../limits';
import { DataTypes } from '../loading/data-types';
import { Dependencies } from '../loading/dependencies';
import { Definitions } from '../loading/definitions';
import { Functions } from '../loading/functions';
import { Library } from '../loading/library';
import type { LoaderHost } from '../loading/loader-host';
import { type ModulePath, modulePathOf } from '../loading/module-path';
import { missingModuleBehind } from '../loading/missing-modules';
import { NativeTypes } from '../loading/native-types';
import { CompilerLookup } from '../lookup';
import { headlineOf } from '../headline';
import type { Branch, History, Operation, Origin, Problem, ProblemFacts, Unknown } from '../model';
import { NO_INPUTS } from '../origins';
import { createModuleRuby } from '../ruby';
import type { CompileSettings, NodeInput, WhatIf } from '../settings';
import { Literals, VariableReads } from '../sightings';
import { UndefSymbols } from '../undef-symbols';
import { CallSite } from './call-site';
import { functionOf } from './closures';
import { evaluateExpression } from './expressions';
import { Abort, errorAt, located, ModuleSkip, pastPuppetsLimit, ProblemLog } from './problems';
import { QUESTIONS } from './reuse/questions';
import type { Recorder } from './reuse/recorder';
import { type Shelf, shelfFor } from './reuse/shelf';
import { Scope } from './scope';

const STATEMENTS_PER_CHECK = 64;

/** The text of the EPP template being rendered, and what it was made from. */
export interface Output {
  readonly parts: Value[];
  readonly inputs: Origin[];
}

export type Warning = ProblemFacts & Pick<Problem, 'place'> & Partial<Pick<Problem, 'related'>>;

export function withoutParentheses(node: Expression): Expression {
  return node.kind === 'parenthesized' ? withoutParentheses(node.inner) : node;
}

/** The state of one compile. What each kind of expression does is in the files beside this one. */
export class Evaluator implements LoaderHost {
  readonly dialect: Dialect;
  readonly rules: ValueRules;
  readonly modules: ModulePath;
  readonly work: WorkMeter;
  readonly clock: Clock;
  readonly ruby: ModuleRuby;
  readonly data: CompilerLookup;
  readonly undefSymbols: UndefSymbols;

  readonly dependencies: Dependencies;
  readonly definitions: Definitions;
  readonly functions: Functions;
  readonly dataTypes: DataTypes;
  readonly nativeTypes: NativeTypes;

  readonly catalog: CatalogBuilder;
  readonly collectors = new Collectors(this);
  readonly overrides = new Overrides(this);
  readonly arrows = new Arrows(this);

  readonly top: Scope;
  /** Top scope, until a node definition has run. */
  nodeScope: Scope;
  /** The scopes of classes and nodes that have begun to run, by name. */
  readonly classScopes = new Map<string, Scope>();

  readonly log: ProblemLog;
  readonly unknowns: Unknown[] = [];
  readonly annotations = new Map<Value, PuppetHash>();
  /** The match behind each list of captures. */
  readonly capturedBy = new WeakMap<readonly Value[], Operation>();
  readonly literals = new Literals();
  readonly unsetReads = new Set<Span>();
  hasReadServerFacts = false;
  readonly history: History = {
    inclusions: [],
    collections: [],
    arrows: [],
    branches: [],
    optionalCode: new Set(),
    operations: [],
    failedGuards: [],
    renderings: [],
    queries: [],
    definitions: [],
    reads: new VariableReads(),
  };

  /** A stack of what the expressions in progress have read. See `inputsSince`. */
  readonly inputs: Origin[] = [];
  /** The innermost call in progress, and where in `inputs` it began to read. */
  running: { readonly operation: Operation; readonly mark: number } | undefined;
  guard: Branch | undefined;
  output: Output | undefined;
  /** Stands for the place of whatever has none. */
  readonly mainManifest: Span;
  /** The statement in progress, to blame for a fault that has no place of its own. */
  statement: Span;
  /** How many calls are in progress. */
  depth = 0;
  /** What earlier compiles have evaluated. */
  readonly shelf: Shelf | undefined;
  /** Set while statements are being recorded for later compiles. */
  recorder: Recorder | undefined;
  private statementCount = 0;
  private readonly evaluatedTypes = new Map<Expression, Type>();

  constructor(
    readonly tree: SourceTree,
    readonly node: NodeInput,
    readonly settings: CompileSettings,
    readonly whatIf: WhatIf,
    readonly attempt: Attempt,
  ) {
    this.work = new WorkMeter(settings.timeLimitSeconds);
    this.clock = new Clock(settings);
    this.dialect = whatIf.dialect ?? dialectOf(settings);
    this.log = new ProblemLog(whatIf.stopAtError ? 1 : whatIf.keepsEveryError ? Infinity : LIMITS.errors);
    this.rules = this.dialect.operators;
    this.shelf = attempt.reuses ? shelfFor(tree.caches, settings, this.dialect, whatIf) : undefined;
    this.modules = modulePathOf(tree, settings, this.dialect, { heedsMetadata: !whatIf.loadsEveryModule });
    this.dependencies = new Dependencies(this);
    this.undefSymbols = new UndefSymbols(this.dialect);
    const library = new Library(this);
    this.ruby = createModuleRuby(this, library, attempt);
    this.data = new CompilerLookup(this);
    this.nativeTypes = new NativeTypes(this, library);
    this.functions = new Functions(this, library);
    this.dataTypes = new DataTypes(this, library, this.nativeTypes);
    this.definitions = new Definitions(this, library, this.functions, this.dataTypes);
    this.catalog = new CatalogBuilder(this);
    this.top = new Scope(this.catalog.mainClass, this.definitions.main, undefined);
    this.nodeScope = this.top;
    this.statement = this.mainManifest = { source: new SourceFile(settings.manifest, ''), start: 0, end: 0 };
  }

  evaluate(node: Expression, scope: Scope): Value {
    try {
      this.work.count(1);
      return evaluateExpression(this, scope, node);
    } catch (error) {
      if (!(error instanceof Jump)) this.recorder?.abandon();
      throw located(error, node);
    }
  }

  /** For code that is about to use some state that a recording does not follow. See `reuse/`. */
  unrecorded(): this {
    this.recorder?.abandon();
    return this;
  }

  /** Notes that the body of a lambda or function, or the default of a parameter, is evaluated. */
  enter(code: Span): void {
    this.history.optionalCode.add(code);
    this.recorder?.notes.optionalCode.push(code);
  }

  /** Notes the statement that is about to run, and now and then checks that it is wanted and has memory. */
  reach(statement: Span): void {
    this.statement = statement;
    if (++this.statementCount % STATEMENTS_PER_CHECK !== 0) return;
    if (this.attempt.wasMisled || this.whatIf.isCancelled?.()) throw new Abort();
    const megabytes = memoryLimitAtHand();
    if (!megabytes) return;
    const message = `Catwalk stopped here, near its memory limit of ${megabytes} MB (CATWALK_MEMORY_LIMIT).`;
    throw new Abort(errorAt(statement, 'memory-limit', message));
  }

  /** A list of arguments or elements, with each `*array` spread out. */
  evaluateAll(nodes: readonly Expression[], scope: Scope): Value[] {
    const values: Value[] = [];
    for (const node of nodes) {
      const value = this.evaluate(node, scope);
      if (isArray(value) && withoutParentheses(node).kind === 'splat')
        for (const element of value) values.push(element);
      else values.push(value);
    }
    return values;
  }

  /** The type of a parameter or a result, worked out once for all calls. */
  evaluateType(node: Expression, scope: Scope): Type {
    // A recording has to see which names it uses.
    const known = this.recorder ? undefined : this.evaluatedTypes.get(node);
    if (known) return known;
    const mark = this.inputs.length;
    const type = this.evaluate(node, scope);
    if (!isType(type)) throw new PuppetError('type-mismatch', `${puppetLiteral(type)} is not a type.`);
    const isConstant = this.inputs.length === mark;
    if (isConstant) this.evaluatedTypes.set(node, type);
    return type;
  }

  checkType(node: Expression): void {
    this.evaluateType(node, this.top);
  }

  topScopeAt(span: Span): CallSite {
    return new CallSite(this, this.top, span);
  }

  functionOf(definition: FunctionDefinition): PuppetFunction {
    return functionOf(this, definition);
  }

  /** Takes what was read since `inputs` had the length `mark`: the origins of the value just computed. */
  inputsSince(mark: number): readonly Origin[] {
    if (this.inputs.length <= mark) return NO_INPUTS;
    const taken = this.inputs.slice(mark);
    this.dropInputs(mark);
    return taken;
  }

  /** Forgets what was read since then. */
  dropInputs(mark: number): void {
    // Setting an array's length is slow, and frees its store.
    while (this.inputs.length > mark) this.inputs.pop();
  }

  /** Counts `work` as one level of calls, so that endless recursion is named as such. */
  nested<T>(span: Span | undefined, work: () => T): T {
    if (this.depth >= LIMITS.callDepth) {
      throw pastPuppetsLimit(
        span,
        `Calls are nested more than ${LIMITS.callDepth} deep. Does this code call itself for ever?`,
      );
    }
    this.work.count(STEPS.call);
    this.depth++;
    try {
      return work();
    } finally {
      this.depth--;
    }
  }

  findDeclarableType(name: string, scope: Scope, span: Span): Declared | undefined {
    return QUESTIONS.declarable.ask(new CallSite(this, scope, span), name);
  }

  warn(scope: Scope, warning: Warning): void {
    this.recorder?.noteWarning(scope, warning);
    this.log.add(
      { related: [], ...warning, message: headlineOf(warning), severity: 'warning' },
      scope.resource,
    );
  }

  unknown(
    question: Pick<Unknown, 'kind' | 'key' | 'message'>,
    placeholder: Value,
    scope: Scope,
    span: Span,
  ): Value {
    this.unrecorded();
    const { kind, key, message } = question;
    const stub = Object.hasOwn(this.settings.stubs, key) ? this.settings.stubs[key] : undefined;
    const place = placeOf(span);
    this.inputs.push({ origin: 'unknown', key });
    if (!this.unknowns.some((unknown) => unknown.key === key)) {
      this.unknowns.push(
        this.settings.madeUpStubs?.includes(key)
          ? { kind: 'made-up', key, message: 'Its value is made up.', place, stubbed: false }
          : { kind, key, message, place, stubbed: stub !== undefined },
      );
      if (stub === undefined) this.warn(scope, { code: 'unknown-offline', key, message, place });
    }
    return stub === undefined ? placeholder : fromJson(stub);
  }

  /** A name from a module that is not at hand is no error in the code. If this may be one, it marks the result. */
  isOfMissingModule(
    name: string,
    scope: Scope,
    span: Span,
    livesIn: 'module' | 'any-module' = 'any-module',
  ): boolean {
    const question = missingModuleBehind(this.unrecorded(), name, livesIn);
    if (question) this.unknown(question, null, scope, span);
    return question !== undefined;
  }

  skipIfModuleIsMissing(...question: Parameters<Evaluator['isOfMissingModule']>): void {
    if (this.isOfMissingModule(...question)) throw new ModuleSkip();
  }
}
