import type { Code } from '../../../src-shared/codes';
import type { Place } from '../../../src-shared/diagnostic';
import { placeOf, type Span } from '../../language/span';
import type { SourceTree } from '../../source/source-tree';
import type { Type } from '../../values/types/type';
import type { Value } from '../../values/value';
import type { WorkMeter } from '../../values/work';
import type { Block, CallContext, DataLookup, ModuleRuby, PuppetFunction } from '../context';
import type { Dialect } from '../dialects/dialect';
import type { ModulePath } from '../loading/module-path';
import type { DataOrigin, FileOrigin, Origin, Resource, Unknown } from '../model';
import { NO_INPUTS } from '../origins';
import type { CompileSettings, NodeInput } from '../settings';
import { requireFunction } from './calls';
import type { Evaluator } from './evaluator';
import type { Scope } from './scope';
import { assignVariable, findVariable, reportUnset, visibleBindings } from './variables';

export class CallSite implements CallContext {
  constructor(
    readonly evaluator: Evaluator,
    readonly scope: Scope,
    readonly span: Span,
    readonly argumentInputs: readonly Origin[] = NO_INPUTS,
  ) {}

  get tree(): SourceTree {
    return this.evaluator.tree;
  }

  get node(): NodeInput {
    return this.evaluator.node;
  }

  get settings(): CompileSettings {
    return this.evaluator.settings;
  }

  get dialect(): Dialect {
    return this.evaluator.dialect;
  }

  get modules(): ModulePath {
    return this.evaluator.modules;
  }

  get work(): WorkMeter {
    return this.evaluator.work;
  }

  get ruby(): ModuleRuby {
    return this.evaluator.ruby;
  }

  get data(): DataLookup {
    return this.evaluator.data;
  }

  get container(): Resource {
    return this.scope.resource;
  }

  get moduleName(): string | undefined {
    return this.scope.source.moduleName;
  }

  variable(name: string): Value | undefined {
    return findVariable(this.evaluator, this.scope, name, this.span)?.value;
  }

  requireVariable(name: string): Value {
    const value = this.variable(name);
    return value === undefined ? reportUnset(this.evaluator, this.scope, name, this.span) : value;
  }

  variableNames(): string[] {
    const bindings = visibleBindings(this.scope, this.dialect.bareNamesInTemplates).values();
    return [...bindings].filter(({ value }) => value !== null).map(({ name }) => name);
  }

  setVariable(name: string, value: Value): void {
    assignVariable(this.evaluator, this.scope, name, value, this.span, this.argumentInputs);
  }

  atTopScope(): CallContext {
    return new CallSite(this.evaluator, this.evaluator.top, this.span, this.argumentInputs);
  }

  call(name: string, args: readonly Value[], block?: Block): Value {
    const callee = requireFunction(this, name);
    return this.evaluator.nested(this.span, () => callee.call(this, args, block));
  }

  findFunction(name: string): PuppetFunction | undefined {
    return this.evaluator.functions.find(name, this);
  }

  resolveType(name: string): Type | undefined {
    return this.evaluator.dataTypes.find(name, this);
  }

  findResource(type: string, title: string): Resource | undefined {
    const { catalog } = this.evaluator;
    // No reference in a manifest finds the main class, but Ruby knows it by this name.
    return type === 'Class' && title === 'main' ? catalog.mainClass : catalog.find(type, title);
  }

  resources(): readonly Resource[] {
    return this.evaluator.catalog.resources;
  }

  classes(): readonly string[] {
    return this.evaluator.catalog.classes;
  }

  catalogTags(): ReadonlySet<string> {
    return this.evaluator.catalog.tags;
  }

  warn(code: Code, message: string, place: Place = placeOf(this.span)): void {
    this.evaluator.warn(this.scope, { code, message, place });
  }

  unknown(question: Pick<Unknown, 'kind' | 'key' | 'message'>, placeholder: Value): Value {
    return this.evaluator.unknown(question, placeholder, this.scope, this.span);
  }

  noteOrigin(origin: DataOrigin | FileOrigin): void {
    this.evaluator.inputs.push(origin);
  }
}
