/** Giving the parameters of a class or define their values, and checking those of any resource. */
import { closestName } from '../../../src-shared/closest-name';
import type { Related } from '../../../src-shared/diagnostic';
import type { Parameter } from '../../language/ast';
import { asPassed, checkParameterValue, rubyToS, unshared, type Value } from '../../values';
import { CallSite } from '../evaluation/call-site';
import { evaluateDefault, inFrame } from '../evaluation/closures';
import type { Evaluator } from '../evaluation/evaluator';
import { loseValue } from '../evaluation/missing-modules';
import { argumentFault } from '../evaluation/named-arguments';
import {
  errorAt,
  failure,
  ModuleSkip,
  problemAt,
  relatedAt,
  Skip,
  withRelated,
} from '../evaluation/problems';
import { type Scope } from '../evaluation/scope';
import { bindingOf, findVariable } from '../evaluation/variables';
import type { LoadedDefinition } from '../loading/loaded-definition';
import { type Assignment, type Binding, type Problem, valueOf } from '../model';
import { METAPARAMETERS } from '../resource-types';
import { assignmentOf, isLost } from './attributes';
import { acceptsParameter, type MutableResource, parameterNamed } from './resource';

const subclassRequestOf = ({ declaration }: MutableResource): Related[] =>
  relatedAt(declaration.subclassRequest, 'Its subclass is declared here');

function unknownParameter(resource: MutableResource, assignment: Assignment): Problem {
  const { nativeType, definition, declaration } = resource;
  const own = nativeType?.attributes.keys() ?? definition?.parameters.map(({ name }) => name.text) ?? [];
  const suggestion = closestName(assignment.name, [...own, ...METAPARAMETERS.keys()]);
  const facts = {
    code: 'unknown-parameter',
    name: assignment.name,
    suggestion,
    resource,
    assignment,
  } as const;
  const syntax = definition?.syntax?.kind === 'node' ? undefined : definition?.syntax;
  const span = assignment.syntax?.kind === 'attribute' ? assignment.syntax.name : assignment.span;
  return problemAt(span ?? declaration.span, facts, {
    related: [
      ...relatedAt(declaration.span, 'In this declaration'),
      ...relatedAt(syntax?.parameterListSpan ?? syntax?.nameSpan, 'These are its parameters'),
    ],
  });
}

function faultOf(evaluator: Evaluator, resource: MutableResource, parameter: Parameter): Problem | undefined {
  const assignment = resource.parameters.get(parameter.name.text);
  if (isLost(assignment)) return undefined;
  const fault = argumentFault(evaluator, evaluator.top, parameter, assignment?.value);
  if (!fault) return undefined;
  const { span } = resource.declaration;
  const written = assignment?.syntax;
  const data =
    assignment?.cause === 'data' ? assignment.inputs.filter((input) => input.origin === 'data') : [];
  const facts = { code: fault.code, parameter: parameter.name.text, resource: resource.ref };
  return errorAt(written ?? span ?? parameter, facts, `${resource.ref}: ${fault.message}.`, {
    related: [
      ...relatedAt(written && span, 'In this declaration'),
      ...subclassRequestOf(resource),
      ...data.map(({ file, line, column }) => ({
        file,
        line,
        column,
        message: 'The value comes from here',
      })),
      ...relatedAt(parameter, 'The parameter is declared here'),
    ],
  });
}

/** Reports each parameter that is unknown, missing or of the wrong type. Says whether the code can still run. */
export function checkParameters(evaluator: Evaluator, resource: MutableResource): boolean {
  resource.checked = true;
  const { container } = resource.declaration;
  for (const assignment of resource.parameters.values()) {
    if (assignment.cause !== 'parameter-default' && !acceptsParameter(resource, assignment.name))
      evaluator.log.add(unknownParameter(resource, assignment), container);
  }
  // Puppet 3 only looks for missing parameters when it runs the code.
  if (evaluator.dialect.parameters === 'untyped' && !resource.evaluated) return true;
  const faults: Problem[] = [];
  for (const parameter of resource.definition?.parameters ?? []) {
    const fault = faultOf(evaluator, resource, parameter);
    if (fault) faults.push(fault);
  }
  for (const fault of faults) evaluator.log.add(fault, container);
  return faults.length === 0;
}

/** Some values, such as an Iterator, cannot be written into a catalog. Such a one is reported and left out. */
export function checkWritable({ log, dialect }: Evaluator, resource: MutableResource): void {
  for (const assignment of resource.parameters.values()) {
    try {
      checkParameterValue(assignment.value, dialect.grammar.boundedIntegers);
    } catch (error) {
      resource.parameters.delete(assignment.name);
      log.report(resource.faultIn(assignment, error), assignment.span, resource.declaration.container);
    }
  }
}

const isUnset = (resource: MutableResource, { name }: Parameter): boolean =>
  valueOf(resource, name.text) === null;

function takeFromHiera(evaluator: Evaluator, scope: Scope, parameter: Parameter): void {
  const { resource, source } = scope;
  const name = parameter.name.text;
  const mark = evaluator.inputs.length;
  const site = new CallSite(evaluator, scope, resource.declaration.span ?? parameter);
  const found = evaluator.data.lookup(site, `${source.name}::${name}`, null);
  const inputs = evaluator.inputsSince(mark);
  // A null in the data lets the default stand. Only a typed parameter with no default takes it.
  const takesNull = !parameter.defaultValue && evaluator.dialect.parameters === 'typed';
  if (found === undefined || (found === null && !takesNull)) return;
  const previous = resource.parameters.get(name);
  resource.set(
    assignmentOf(name, evaluator.rules.adopt(found), {
      cause: 'data',
      source,
      span: parameter,
      inputs,
      previous,
    }),
  );
}

function takeDefault(evaluator: Evaluator, scope: Scope, parameter: Parameter): Assignment {
  const { resource, source } = scope;
  const name = parameter.name.text;
  const mark = evaluator.inputs.length;
  const related = (): Related[] => [
    ...relatedAt(source.syntax, `A default of ${resource.ref}`),
    ...relatedAt(resource.declaration.span, 'Declared here'),
    ...subclassRequestOf(resource),
  ];
  let value: Value;
  try {
    value = withRelated(related, () => evaluateDefault(evaluator, scope, parameter));
  } catch (thrown) {
    value = loseValue(thrown, evaluator);
  }
  const assignment = assignmentOf(name, value, {
    cause: 'parameter-default',
    source,
    span: parameter,
    inputs: evaluator.inputsSince(mark),
    previous: resource.parameters.get(name),
  });
  resource.set(assignment);
  return assignment;
}

function bindingFor(assignment: Assignment, definition: LoadedDefinition, value = assignment.value): Binding {
  const span = parameterNamed(definition, assignment.name) ?? assignment.span;
  return bindingOf(assignment.name, value, span, [assignment]);
}

/** Since Puppet 4 a parameter holds a converted copy of what it was given. Hiera's answers are not converted. */
function copyOf({ undefSymbols }: Evaluator, { value, cause }: Assignment): Value {
  const copy = unshared(value, asPassed);
  if (cause !== 'data') undefSymbols.convert(copy);
  return copy;
}

const isIdentity = ({ name }: Assignment): boolean => name === 'name' || name === 'title';

/**
 * Whether the parameter gets a variable. One whose value is lost gets none, so only the code that reads it is skipped.
 * If that code would find another variable of the same name instead, all of it is.
 */
function isBound(evaluator: Evaluator, scope: Scope, assignment: Assignment): boolean {
  if (!isLost(assignment)) return true;
  const { name, span = evaluator.statement } = assignment;
  scope.lose(name);
  if (findVariable(evaluator, scope, name, span)) throw new ModuleSkip();
  return false;
}

/** Hiera answers for all parameters first. A default then sees those, and the defaults to its left. */
function bindTyped(evaluator: Evaluator, scope: Scope, definition: LoadedDefinition): void {
  const { resource } = scope;
  const { parameters, kind } = definition;
  for (const parameter of kind === 'class' ? parameters : []) {
    if (isUnset(resource, parameter)) takeFromHiera(evaluator, scope, parameter);
  }
  inFrame(evaluator, scope, resource.declaration.span ?? evaluator.statement, (frame) => {
    for (const given of resource.parameters.values())
      if (!isIdentity(given) && isBound(evaluator, scope, given))
        frame.variables.set(given.name, bindingFor(given, definition, copyOf(evaluator, given)));
    const reached = { position: 0 };
    frame.pending = {
      get(name) {
        const parameter = parameterNamed(definition, name);
        if (!parameter || isLost(resource.parameters.get(name))) return undefined;
        return !parameter.defaultValue && parameter.start <= reached.position ? 'missing' : 'later';
      },
    };
    for (const parameter of parameters) {
      reached.position = parameter.start;
      if (!parameter.defaultValue || !isUnset(resource, parameter)) continue;
      const assignment = takeDefault(evaluator, scope, parameter);
      if (!isBound(evaluator, scope, assignment)) continue;
      frame.variables.set(
        assignment.name,
        bindingOf(assignment.name, copyOf(evaluator, assignment), parameter, [assignment]),
      );
    }
    frame.variables.forEach((binding, name) => scope.variables.set(name, binding));
  });
}

/** In Puppet 3 a default sees only the values that the declaration passed. */
function bindUntyped(evaluator: Evaluator, scope: Scope, definition: LoadedDefinition): void {
  const { resource } = scope;
  for (const given of resource.parameters.values())
    if (!isIdentity(given) && given.value !== null && isBound(evaluator, scope, given))
      scope.variables.set(given.name, bindingFor(given, definition));
  const filled: Assignment[] = [];
  for (const parameter of definition.parameters.filter((each) => isUnset(resource, each))) {
    if (definition.kind === 'class') takeFromHiera(evaluator, scope, parameter);
    const assignment = isUnset(resource, parameter)
      ? parameter.defaultValue && takeDefault(evaluator, scope, parameter)
      : resource.parameters.get(parameter.name.text);
    if (assignment && isIdentity(assignment)) {
      const message = `Cannot reassign variable $${assignment.name}: Puppet 3 has set it before it takes a default.`;
      throw failure(parameter, 'invalid-assignment', message, {
        related: relatedAt(resource.declaration.span, 'Declared here'),
      });
    }
    if (assignment && isBound(evaluator, scope, assignment)) filled.push(assignment);
  }
  for (const assignment of filled) scope.variables.set(assignment.name, bindingFor(assignment, definition));
}

/** `$title`, `$name` and the names of the modules involved. Code outside modules has the module name `''`. */
export function bindIdentity({ resource, source, parent, variables }: Scope): void {
  const { inputs } = resource.declaration;
  const bind = (name: string, value: Value): void =>
    void variables.set(name, bindingOf(name, value, undefined, inputs));
  const spelt = (value: Value): Value => (source.kind === 'class' ? rubyToS(value).toLowerCase() : value);
  const title = source.kind === 'class' ? resource.title : resource.titleValue;
  bind('module_name', source.moduleName ?? '');
  if (parent) bind('caller_module_name', parent.source.moduleName ?? '');
  bind('title', spelt(title));
  const name = resource.parameters.get('name');
  if (!name || name.value === null) bind('name', spelt(title));
  else variables.set('name', bindingOf('name', spelt(name.value), undefined, [name]));
}

export function bindParameters(evaluator: Evaluator, scope: Scope, definition: LoadedDefinition): void {
  bindIdentity(scope);
  if (definition.kind !== 'define') evaluator.classScopes.set(definition.name, scope);
  // Whatever goes wrong from here on is reported now, and not again at the end.
  scope.resource.checked = true;
  (evaluator.dialect.parameters === 'typed' ? bindTyped : bindUntyped)(evaluator, scope, definition);
  if (!checkParameters(evaluator, scope.resource)) throw new Skip();
}
