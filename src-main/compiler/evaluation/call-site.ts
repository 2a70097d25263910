import type { Place } from '../../../src-shared/diagnostic';
import type { Expression, Program } from '../../language/ast';
import { type ParseResult, placeOf, type Span } from '../../language';
import type { SourceTree } from '../../source';
import type { PuppetHash, Type, Value, WorkMeter } from '../../values';
import type { Clock } from '../clock';
import type { Folder } from '../catalog-functions/module-files';
import { CallCatalog } from '../catalog/call-catalog';
import type {
  Block,
  CallContext,
  CatalogAccess,
  CodeAccess,
  DataLookup,
  ModuleRuby,
  OriginRecorder,
  PuppetFunction,
  Recording,
  VariableAccess,
} from '../context';
import type { Dialect } from '../dialects/dialect';
import type { ModulePath } from '../loading/module-path';
import type { ProblemFacts, Declarable, Origin, Query, Resource, Unknown } from '../model';
import { NO_INPUTS } from '../origins';
import type { CompileSettings, NodeInput } from '../settings';
import { sourceOfString, type StringSource } from '../string-sources';
import type { UndefSymbols } from '../undef-symbols';
import { CallVariables } from './call-variables';
import { requireFunction } from './calls';
import { renderEpp } from './epp';
import type { Evaluator } from './evaluator';
import { anyTypeNamed } from './missing-modules';
import { handedOn, type Known, noteOperation } from './operations';
import { QUESTIONS } from './reuse/questions';
import { WatchedTree } from './reuse/watched-tree';
import type { Scope } from './scope';

/** These put their arguments in the catalog or in a message. What others make of theirs goes back to the caller. */
const LEAVING_TRACES = new Set('create_resources tag warning err alert crit emerg'.split(' '));

/**
 * The evaluator behind `CallContext`. Only `evaluation/` and `catalog/` know it by this type.
 * Each way into the compile's state either tells the recorder what it found, or ends the recording.
 */
export class CallSite implements CallContext {
  constructor(
    readonly evaluator: Evaluator,
    readonly scope: Scope,
    readonly span: Span,
    readonly argumentInputs: readonly Origin[] = NO_INPUTS,
    readonly argumentSyntax?: readonly Expression[],
  ) {}

  get tree(): SourceTree {
    return this.evaluator.recorder ? new WatchedTree(this) : this.evaluator.tree;
  }

  get node(): NodeInput {
    return this.evaluator.unrecorded().node;
  }

  get settings(): CompileSettings {
    return this.evaluator.settings;
  }

  get dialect(): Dialect {
    return this.evaluator.dialect;
  }

  get modules(): ModulePath {
    return this.evaluator.unrecorded().modules;
  }

  get clock(): Clock {
    return this.evaluator.unrecorded().clock;
  }

  get work(): WorkMeter {
    return this.evaluator.work;
  }

  get ruby(): ModuleRuby {
    return this.evaluator.ruby;
  }

  get data(): DataLookup {
    return this.evaluator.unrecorded().data;
  }

  get undefSymbols(): UndefSymbols {
    return this.evaluator.undefSymbols;
  }

  get container(): Resource {
    return this.unrecorded().scope.resource;
  }

  get containerName(): readonly [type: string, title: string] {
    const { type, title } = this.scope.resource;
    // A template in the node's scope has another on each node.
    if (type === 'Node') this.unrecorded();
    return [type, title];
  }

  get source(): Declarable {
    return this.scope.source;
  }

  get annotations(): Map<Value, PuppetHash> {
    return this.evaluator.unrecorded().annotations;
  }

  get recording(): Recording | undefined {
    return this.evaluator.recorder;
  }

  get variables(): VariableAccess {
    return new CallVariables(this);
  }

  get catalog(): CatalogAccess {
    return new CallCatalog(this);
  }

  get code(): CodeAccess {
    return new CallCode(this);
  }

  get origins(): OriginRecorder {
    return new CallOrigins(this);
  }

  /** See `Evaluator.unrecorded`. */
  unrecorded(): this {
    this.evaluator.unrecorded();
    return this;
  }

  atTopScope(): CallContext {
    return new CallSite(this.evaluator, this.evaluator.top, this.span, this.argumentInputs);
  }

  inClass(name: string): CallContext | undefined {
    const scope = this.evaluator.unrecorded().classScopes.get(name);
    return scope && new CallSite(this.evaluator, scope, this.span, this.argumentInputs);
  }

  call(name: string, args: readonly Value[], block?: Block): Value {
    const callee = requireFunction(this, name);
    const made = callee.isPuppetCode || LEAVING_TRACES.has(name) ? handedOn(this.evaluator, args) : NO_INPUTS;
    // The arguments are no longer those that were written here.
    const site = new CallSite(this.evaluator, this.scope, this.span, [...this.argumentInputs, ...made]);
    return this.evaluator.nested(this.span, () => callee.call(site, args, block));
  }

  renderEpp(template: Program, args: PuppetHash | undefined, sees: 'caller' | 'globals'): Value {
    return renderEpp(this, template, args, sees);
  }

  warn(facts: ProblemFacts, place: Place = placeOf(this.span)): void {
    this.evaluator.warn(this.scope, { ...facts, place });
  }

  unknown(question: Pick<Unknown, 'kind' | 'key' | 'message'>, placeholder: Value): Value {
    return this.evaluator.unknown(question, placeholder, this.scope, this.span);
  }
}

class CallCode implements CodeAccess {
  constructor(private readonly site: CallSite) {}

  findFunction(name: string): PuppetFunction | undefined {
    return QUESTIONS.function.ask(this.site, name);
  }

  resolveType(name: string): Type | undefined {
    return QUESTIONS.dataType.ask(this.site, name);
  }

  resolveDataType(name: string): Type | undefined {
    const { evaluator, scope, span } = this.site;
    return (
      this.resolveType(name) ??
      (evaluator.isOfMissingModule(name, scope, span) ? anyTypeNamed(name) : undefined)
    );
  }

  findFile(folder: Folder, name: string): string | undefined {
    return QUESTIONS[folder].ask(this.site, name);
  }

  parseEpp(path: string): ParseResult | undefined {
    return QUESTIONS.epp.ask(this.site, path);
  }

  hasClass(name: string): boolean {
    return QUESTIONS.class.ask(this.site, name);
  }

  findClass(name: string): Declarable | undefined {
    return this.site.evaluator.unrecorded().definitions.findClass(name, this.site.source);
  }

  addEmptyClass(name: string): void {
    this.site.evaluator.unrecorded().definitions.addEmptyClass(name);
  }

  hasResourceType(name: string): boolean {
    const { evaluator, scope, span } = this.site;
    return evaluator.findDeclarableType(name, scope, span) !== undefined;
  }

  hasNativeType(name: string): boolean {
    return QUESTIONS.nativeType.ask(this.site, name) !== undefined;
  }

  addNamespaces(namespaces: readonly string[]): void {
    this.site.evaluator.unrecorded().definitions.addNamespaces(this.site.source, namespaces);
  }

  skipIfModuleIsMissing(name: string): void {
    const { evaluator, scope, span } = this.site;
    evaluator.skipIfModuleIsMissing(name, scope, span, 'module');
  }
}

class CallOrigins implements OriginRecorder {
  constructor(private readonly site: CallSite) {}

  add(origin: Origin): void {
    this.site.evaluator.inputs.push(origin);
  }

  addOperation(operation: Known): void {
    noteOperation(this.site.evaluator, operation);
  }

  addRendering(file: string, output: Value): void {
    const { evaluator, span, scope } = this.site;
    evaluator.history.renderings.push({ file, span, output, container: scope.resource });
  }

  addQuery(query: Query, secrets: readonly string[] | undefined): void {
    this.site.evaluator.unrecorded().history.queries.push(query);
    this.addOperation({ kind: 'copies', args: [], given: NO_INPUTS, result: query.value, secrets });
  }

  mark(): number {
    return this.site.evaluator.inputs.length;
  }

  since(mark: number): readonly Origin[] {
    return this.site.evaluator.inputs.slice(mark);
  }

  checkpoint(): () => void {
    const { evaluator } = this.site;
    const { operations, renderings } = evaluator.history;
    const [mark, count, rendered] = [evaluator.inputs.length, operations.length, renderings.length];
    return () => {
      evaluator.dropInputs(mark);
      operations.splice(count);
      renderings.splice(rendered);
    };
  }

  ofArgument(position: number, text: string): StringSource | undefined {
    const { argumentSyntax = [], argumentInputs } = this.site;
    const node = argumentSyntax[position];
    const mayBeSpread = argumentSyntax.some((each) => each.kind === 'splat' || each.kind === 'parenthesized');
    return node && !mayBeSpread ? sourceOfString(node, text, argumentInputs) : undefined;
  }

  isLiteral(text: string): boolean {
    return this.site.evaluator.unrecorded().literals.has(text);
  }
}
