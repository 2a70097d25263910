import { closestName } from '../../../src-shared/closest-name';
import type { Variable } from '../../language/ast';
import { placeOf, type Span } from '../../language';
import { fromJson, PuppetError, type Value } from '../../values';
import type { Dialect } from '../dialects/dialect';
import type { Binding, Origin } from '../model';
import { NO_INPUTS } from '../origins';
import type { Evaluator } from './evaluator';
import { admitServerAddress, MADE_UP_ADDRESS } from './node-variables';
import { EvaluationError, failure, ModuleSkip, problemAt, relatedAt } from './problems';
import { chainFrom, type Scope } from './scope';
import { rubyName } from '../ruby-name';

/** These read as undef where they are unset, even in strict mode. */
const ALWAYS_KNOWN = new Set(['module_name', 'caller_module_name']);
const SERVER_SETTING = /^(?:::)?settings::\w+$/;
const CAPTURE = /^\d+$/;

const canonical = (className: string): string => className.replace(/^::/, '').toLowerCase();

interface QualifiedName {
  readonly className: string;
  /** As the class's scope is listed, unless names are relative. */
  readonly canonicalName: string;
  readonly leaf: string;
}

function partsOf(name: string): QualifiedName {
  const split = name.lastIndexOf('::');
  const className = name.slice(0, split);
  return { className, canonicalName: canonical(className), leaf: name.slice(split + 2) };
}

export const bindingOf = (
  name: string,
  value: Value,
  span: Span | undefined,
  inputs: readonly Origin[] = NO_INPUTS,
): Binding => ({ origin: 'variable', name, value, span, inputs, guard: undefined });

function ownBinding(scope: Scope, name: string): Binding | undefined {
  const found = scope.own(name);
  if (typeof found !== 'string') return found;
  if (found === 'missing') {
    throw new PuppetError(
      { code: 'missing-parameter', parameter: name, resource: scope.resource.ref },
      `${scope.resource.ref}: expects a value for parameter '${name}', which this default reads.`,
    );
  }
  throw new PuppetError(
    'parameter-order',
    `This default reads $${name}, which has no value yet. A default can only use the parameters before it.`,
  );
}

function findUnqualified(start: Scope, name: string): Binding | undefined {
  for (let scope: Scope | undefined = start; scope; scope = scope.next) {
    const binding = ownBinding(scope, name);
    if (binding) return binding;
  }
  return undefined;
}

function findThroughIncludes(start: Scope, name: string): { binding: Binding; scope: Scope } | undefined {
  for (const scope of chainFrom(start)) {
    const binding = ownBinding(scope, name);
    if (binding) return { binding, scope };
  }
  return undefined;
}

function findCapture(evaluator: Evaluator, start: Scope, name: string): Binding | undefined {
  for (let scope: Scope | undefined = start; scope; scope = scope.next) {
    evaluator.recorder?.noteCaptures(scope, start);
    if (!scope.captures) continue;
    const { inputs, capturedBy } = evaluator;
    const match = capturedBy.get(scope.captures);
    if (match) inputs.push(match);
    return bindingOf(name, scope.captures[Number(name)] ?? null, undefined);
  }
  return undefined;
}

function scopeOfClass(evaluator: Evaluator, from: Scope, className: string): Scope | undefined {
  const name = evaluator.dialect.relativeNames
    ? evaluator.definitions.findClass(className, from.source)?.name
    : canonical(className);
  return name === undefined ? undefined : evaluator.classScopes.get(name);
}

function findQualified(evaluator: Evaluator, from: Scope, name: string): Binding | undefined {
  const { className, canonicalName, leaf } = partsOf(name);
  if (className === '') return evaluator.top.variables.get(leaf);
  if (evaluator.dialect.qualifiedNamesFallThrough) {
    const owner = scopeOfClass(evaluator, from, className);
    return owner && findUnqualified(owner, leaf);
  }
  for (let scope = evaluator.classScopes.get(canonicalName); scope; scope = scope.inherited) {
    const binding = ownBinding(scope, leaf);
    if (binding) return binding;
  }
  return undefined;
}

function findDynamically(evaluator: Evaluator, scope: Scope, name: string, span: Span): Binding | undefined {
  const found = findThroughIncludes(scope, name);
  if (found && found.binding !== findUnqualified(scope, name)) {
    evaluator.warn(scope, {
      code: 'dynamic-scope',
      message: `$${name} comes from ${found.scope.resource.ref}, through dynamic scope. Puppet 3 and later do not look there.`,
      place: placeOf(span),
      related: relatedAt(found.binding.span, 'Set here'),
    });
  }
  return found?.binding;
}

/** Finds a variable or a capture, and adds it to the origins of the value being computed. */
export function findVariable(
  evaluator: Evaluator,
  scope: Scope,
  name: string,
  span: Span,
): Binding | undefined {
  const binding = findInCode(evaluator, scope, name, span);
  if (!binding) return CAPTURE.test(name) ? findCapture(evaluator, scope, name) : undefined;
  evaluator.inputs.push(binding);
  return binding;
}

/** The variable that a manifest knows as `$name`. Nothing is added to the origins. */
export function findInCode(
  evaluator: Evaluator,
  scope: Scope,
  name: string,
  span: Span,
): Binding | undefined {
  let binding;
  if (name.includes('::')) binding = findQualified(evaluator, scope, name);
  else if (evaluator.dialect.dynamicScope) binding = findDynamically(evaluator, scope, name, span);
  else binding = findUnqualified(scope, name);
  evaluator.recorder?.noteLookup('variable', scope, name, span, binding);
  return binding && admitted(evaluator, scope, span, binding);
}

function admitted(evaluator: Evaluator, scope: Scope, span: Span, binding: Binding): Binding {
  if (binding.name === 'server_facts') evaluator.hasReadServerFacts = true;
  if (binding.value === MADE_UP_ADDRESS) admitServerAddress(evaluator, scope, span);
  return binding;
}

/** The variable that a template knows as `@name`. Nothing is added to the origins. */
export function findInTemplate(
  evaluator: Evaluator,
  start: Scope,
  name: string,
  span: Span,
): Binding | undefined {
  const { bareNamesInTemplates } = evaluator.dialect;
  let binding;
  for (
    let scope: Scope | undefined = start;
    scope && !binding;
    scope = bareNamesInTemplates ? scope.parent : scope.next
  ) {
    const found = scope.own(name);
    if (typeof found === 'object') binding = found;
  }
  binding ??= respelled(evaluator.top.variables, name);
  evaluator.recorder?.noteLookup('template-variable', start, name, span, binding);
  return binding && admitted(evaluator, start, span, binding);
}

const oddNames = new WeakMap<object, { readonly size: number; readonly names: readonly string[] }>();

function respelled(top: ReadonlyMap<string, Binding>, name: string): Binding | undefined {
  let odd = oddNames.get(top);
  if (odd?.size !== top.size)
    oddNames.set(top, (odd = { size: top.size, names: [...top.keys()].filter((each) => /\W/.test(each)) }));
  const written = odd.names.find((each) => rubyName(each) === name);
  return written === undefined ? undefined : top.get(written);
}

export function readVariable(evaluator: Evaluator, scope: Scope, node: Variable): Value {
  const binding = findVariable(evaluator, scope, node.name, node);
  if (!binding && SERVER_SETTING.test(node.name)) return unknownSetting(evaluator, scope, node);
  if (!binding) return reportUnset(evaluator, scope, node.name, node) ?? standInFor(evaluator, node.name);
  evaluator.history.reads.add(node, binding, scope.resource);
  evaluator.recorder?.noteRead(node, binding, scope);
  return binding.value;
}

function unknownSetting(evaluator: Evaluator, scope: Scope, node: Variable): Value {
  const key = `$${node.name.replace(/^::/, '')}`;
  const message = `Only the server knows ${key}, if it has such a setting. Undef stands in for it.`;
  return evaluator.unknown({ kind: 'server-file', key, message }, null, scope, node);
}

function standInFor({ whatIf: { standIns } }: Evaluator, written: string): Value {
  const name = written.replace(/^::/, '');
  return standIns && Object.hasOwn(standIns, name) ? fromJson(standIns[name] ?? null) : null;
}

export function variableExists(evaluator: Evaluator, scope: Scope, name: string, span: Span): boolean {
  if (isAlwaysKnown(name) || findVariable(evaluator, scope, name, span)) return true;
  // Unlike a read, Puppet's test goes on from the class to the node and top scope.
  const split = name.lastIndexOf('::');
  const owner = split > 0 ? scopeOfClass(evaluator.unrecorded(), scope, name.slice(0, split)) : undefined;
  return !!owner && !!findUnqualified(owner, name.slice(split + 2));
}

const isAlwaysKnown = (name: string): boolean => ALWAYS_KNOWN.has(name.replace(/^::/, ''));

/** The nearest binding of each name, as a template sees them. */
export function visibleBindings(start: Scope, throughIncludes: boolean): Map<string, Binding> {
  const visible = new Map<string, Binding>();
  for (let scope: Scope | undefined = start; scope; scope = throughIncludes ? scope.parent : scope.next) {
    for (const binding of scope.ownBindings())
      if (!visible.has(binding.name)) visible.set(binding.name, binding);
  }
  return visible;
}

/** `maybe` if its class was never evaluated, which skipped code might have included. */
export function wasLost(evaluator: Evaluator, scope: Scope, name: string): boolean | 'maybe' {
  if (!evaluator.log.skippedCode) return false;
  const split = name.lastIndexOf('::');
  const start = split > 0 ? scopeOfClass(evaluator, scope, name.slice(0, split)) : scope;
  if (!start) return 'maybe';
  return chainFrom(start).some((each) => each.hasLost(name.slice(split < 0 ? 0 : split + 2)));
}

function whyUnset(
  evaluator: Evaluator,
  scope: Scope,
  name: string,
): { unevaluatedClass?: string; suggestion?: string | undefined } {
  const split = name.lastIndexOf('::');
  const className = name.slice(0, Math.max(split, 0));
  const owner = split > 0 ? scopeOfClass(evaluator, scope, className) : split === 0 ? evaluator.top : scope;
  if (!owner) return { unevaluatedClass: className };
  const prefix = split < 0 ? '' : `${className}::`;
  const near = closestName(name.slice(prefix.length), visibleBindings(owner, false).keys());
  return { suggestion: near && prefix + near };
}

function suggestDynamicScope(evaluator: Evaluator, scope: Scope, name: string, span: Span): void {
  const found = findThroughIncludes(scope, name);
  if (!found) return;
  evaluator.warn(scope, {
    code: 'needs-dynamic-scope',
    message:
      `$${name} is unset here, but ${found.scope.resource.ref}, which led here, sets it. ` +
      'If this code was written for Puppet 2, turn on dynamic scope (--dynamic-scope).',
    place: placeOf(span),
    related: relatedAt(found.binding.span, 'Set here'),
  });
}

/** What reading an unset variable gives: undef, perhaps with a warning, or an error in strict mode. */
export function reportUnset(evaluator: Evaluator, scope: Scope, name: string, span: Span): null {
  if (CAPTURE.test(name) || isAlwaysKnown(name)) return null;
  if (wasLost(evaluator.unrecorded(), scope, name)) throw new ModuleSkip();
  const { strictVariables, values } = evaluator.dialect;
  if (values === 'untyped' && !strictVariables) {
    // Testing an unset variable was the usual idiom, and Puppet 3 says nothing about it.
    suggestDynamicScope(evaluator, scope, name, span);
    return null;
  }
  if (!strictVariables && evaluator.unsetReads.has(span)) return null;
  evaluator.unsetReads.add(span);
  const problem = problemAt(span, {
    code: 'unknown-variable',
    readBy: 'code',
    name,
    span,
    ...whyUnset(evaluator, scope, name),
  });
  if (strictVariables) throw new EvaluationError(problem);
  evaluator.warn(scope, problem);
  return null;
}

const isReserved = (name: string, { structuredFacts, serverFacts }: Dialect): boolean =>
  name === 'server_facts' ? serverFacts : structuredFacts && (name === 'facts' || name === 'trusted');

export function assignVariable(
  evaluator: Evaluator,
  scope: Scope,
  name: string,
  value: Value,
  span: Span,
  inputs: readonly Origin[],
): Binding {
  const refuse = (why: string, earlier?: Binding): EvaluationError =>
    failure(span, 'invalid-assignment', why, { related: relatedAt(earlier?.span, 'First set here') });
  if (scope.frame?.pending) throw refuse(`A parameter's default cannot assign to $${name}.`);
  if (CAPTURE.test(name)) throw refuse(`$${name} is a regular expression's capture, and cannot be assigned.`);
  if (isReserved(name, evaluator.dialect)) throw refuse(`$${name} is reserved.`);
  const earlier = scope.innermost.get(name);
  if (earlier) {
    const why = earlier.span ? 'a variable is set once in a scope' : 'Puppet has already set it here';
    throw refuse(`Cannot reassign variable $${name}: ${why}.`, earlier);
  }
  const binding: Binding = { origin: 'variable', name, value, span, inputs, guard: evaluator.guard };
  scope.innermost.set(name, binding);
  evaluator.recorder?.noteAssignment(scope, binding);
  return binding;
}
