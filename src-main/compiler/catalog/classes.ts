/** Declaring classes and nodes, and running the code of classes, nodes and defines. */
import { undefinedParent } from '../headline';
import { closestName, didYouMean } from '../../../src-shared/closest-name';
import type { Span } from '../../language';
import { rubyToS } from '../../values';
import { catching } from '../evaluation/closures';
import type { Evaluator } from '../evaluation/evaluator';
import { evaluateForEffect } from '../evaluation/idle-time';
import { errorAt, EvaluationError, failure, problemAt, relatedAt, Skip } from '../evaluation/problems';
import { type Captures, Scope } from '../evaluation/scope';
import { hintsFor } from '../headline';
import type { LoadedDefinition } from '../loading/loaded-definition';
import { type Assignment, type Declaration, type DeclarationForm, type Origin } from '../model';
import { NO_INPUTS } from '../origins';
import { assignmentOf } from './attributes';
import { bindParameters } from './parameters';
import { MutableResource, catalogTypeName } from './resource';
import { mergeTags } from './tags';
import { runStatements } from '../evaluation/reuse/statements';

/** The place in the code that asks for a class. */
export interface Request {
  readonly form: DeclarationForm;
  readonly span: Span | undefined;
  readonly inputs?: readonly Origin[];
  readonly subclassRequest?: Span | undefined;
}

function requireClass(
  evaluator: Evaluator,
  scope: Scope,
  written: string,
  span: Span | undefined,
): LoadedDefinition {
  const definition = evaluator.definitions.findClass(written, scope.source);
  if (definition) return definition;
  const name = written.replace(/^::/, '');
  evaluator.skipIfModuleIsMissing(name, scope, span ?? evaluator.statement, 'module');
  const isDefine = evaluator.definitions.findDefine(written, scope.source) !== undefined;
  const hints =
    !isDefine && hintsFor(name, evaluator.modules.whyIgnored(name), () => evaluator.definitions.names(name));
  throw new EvaluationError(problemAt(span, { code: 'unknown-class', name, isDefine, ...hints }));
}

function parentOf(evaluator: Evaluator, child: LoadedDefinition): LoadedDefinition | undefined {
  const { parentName } = child;
  if (parentName === undefined || child.parent) return child.parent;
  const { definitions } = evaluator;
  const span = parentSpanOf(child);
  const parent =
    child.kind === 'node' ? definitions.nodes.named(parentName) : definitions.findClass(parentName, child);
  if (!parent) {
    if (span && child.kind === 'class')
      evaluator.skipIfModuleIsMissing(parentName, evaluator.top, span, 'module');
    const facts =
      child.kind === 'node'
        ? ({ code: 'unknown-node', message: undefinedParent(child.name, parentName) } as const)
        : ({
            code: 'unknown-class',
            name: parentName,
            parentOf: child.name,
            whyIgnored: evaluator.modules.whyIgnored(parentName),
          } as const);
    throw new EvaluationError(
      problemAt(span, facts, { related: relatedAt(child.syntax, 'The definition starts here') }),
    );
  }
  for (let ancestor: LoadedDefinition | undefined = parent; ancestor; ancestor = ancestor.parent) {
    if (ancestor === child) throw failure(span, 'inheritance-loop', `'${child.name}' inherits from itself.`);
  }
  return (child.parent = parent);
}

const declarationFor = (
  evaluator: Evaluator,
  scope: Scope,
  source: LoadedDefinition,
  request: Request,
): Declaration => ({
  form: request.form,
  span: request.span,
  subclassRequest: request.subclassRequest,
  container: scope.resource,
  source,
  inputs: request.inputs ?? NO_INPUTS,
  guard: evaluator.guard,
});

function addToCatalog(
  evaluator: Evaluator,
  scope: Scope,
  definition: LoadedDefinition,
  assignments: readonly Assignment[],
  declaration: Declaration,
): MutableResource {
  const resource = new MutableResource(definition, definition.name, declaration, scope);
  for (const assignment of assignments) resource.set(assignment);
  const parent = parentOf(evaluator, definition);
  if (parent) {
    const subclassRequest = declaration.subclassRequest ?? declaration.span;
    ensureInCatalog(evaluator, scope, parent, {
      form: 'inherits',
      span: parentSpanOf(definition),
      subclassRequest,
    });
  }
  mergeTags(evaluator.catalog.tags, resource.tags);
  evaluator.catalog.add(resource);
  return resource;
}

const parentSpanOf = ({ syntax }: LoadedDefinition): Span | undefined =>
  syntax && 'parent' in syntax ? syntax.parent : undefined;

/** Puts a class or node in the catalog unless it is there, without running it. */
export function ensureInCatalog(
  evaluator: Evaluator,
  scope: Scope,
  definition: LoadedDefinition,
  request: Request,
): MutableResource {
  const declaration = declarationFor(evaluator, scope, definition, request);
  const resource =
    evaluator.catalog.find(catalogTypeName(definition), definition.name) ??
    addToCatalog(evaluator, scope, definition, [], declaration);
  evaluator.history.inclusions.push({ resource, declaration });
  return resource;
}

/** The classes that can be found. One that cannot is reported, and does not keep the others from running. */
function findClasses(
  evaluator: Evaluator,
  scope: Scope,
  names: readonly string[],
  span: Span | undefined,
): LoadedDefinition[] {
  const found: LoadedDefinition[] = [];
  for (const name of names) {
    evaluator.log.attempt(span, scope.resource, () => found.push(requireClass(evaluator, scope, name, span)));
  }
  return found;
}

/** Declares classes and leaves them to run with the defines, as a classifier's do. */
export function declareLazily(
  evaluator: Evaluator,
  scope: Scope,
  names: readonly string[],
  request: Request,
): MutableResource[] {
  const declared: MutableResource[] = [];
  for (const definition of findClasses(evaluator, scope, names, request.span)) {
    // One whose parent cannot be found does not keep the others from running either.
    evaluator.log.attempt(request.span, scope.resource, () =>
      declared.push(ensureInCatalog(evaluator, scope, definition, request)),
    );
  }
  return declared;
}

/** All of them enter the catalog before the first one runs. */
export function includeClasses(
  evaluator: Evaluator,
  scope: Scope,
  names: readonly string[],
  request: Request,
): MutableResource[] {
  const resources = declareLazily(evaluator, scope, names, request);
  for (const resource of resources) runResource(evaluator, resource);
  return resources;
}

/** `class { 'name': ... }`. */
export function declareClass(
  evaluator: Evaluator,
  scope: Scope,
  name: string,
  assignments: readonly Assignment[],
  declaration: Declaration,
): MutableResource {
  const definition = requireClass(evaluator, scope, name, declaration.span);
  const resource = addToCatalog(evaluator, scope, definition, assignments, declaration);
  if (declaration.form !== 'classifier') runResource(evaluator, resource);
  return resource;
}

/** A class is in the stage that it was given, or else in that of the class that included it. */
function enterStage(evaluator: Evaluator, resource: MutableResource): void {
  const { catalog } = evaluator;
  const isSet = (assignment?: Assignment): boolean =>
    !!assignment && assignment.value !== null && assignment.value !== false;
  const own = resource.parameters.get('stage');
  const inherited = isSet(own) ? undefined : resource.scope?.resource.parameters.get('stage');
  const given = isSet(own) ? own : isSet(inherited) ? inherited : undefined;
  const name = given ? rubyToS(given.value) : 'main';
  const stage = catalog.find('Stage', name);
  // Any module may declare a stage, as stdlib does.
  const mayBeSkipped = evaluator.log.skippedCode && evaluator.unknowns.some(({ kind }) => kind === 'module');
  if (!stage && !mayBeSkipped) {
    const suggestion = closestName(name, ['main', ...catalog.ofType('Stage').map(({ title }) => title)]);
    const message = `${resource.ref} is given the stage '${name}', which has not been declared yet.${didYouMean(suggestion)}`;
    const related = relatedAt(resource.declaration.span, 'The class is declared here');
    evaluator.log.add(errorAt(given?.span, 'unknown-stage', message, { related }), resource.scope?.resource);
  } else if (stage && given && given === inherited && stage !== catalog.mainStage) {
    const { span, source } = resource.declaration;
    resource.set(assignmentOf('stage', stage.title, { cause: 'inherited', source, span, inputs: [given] }));
  }
  catalog.contain(stage ?? catalog.mainStage, resource, 'stage', given?.span);
}

/** Runs each statement even if an earlier one failed, so that one error does not hide the rest. */
export function runBody(evaluator: Evaluator, scope: Scope, definition: LoadedDefinition): void {
  const { log, inputs } = evaluator;
  const mark = inputs.length;
  for (const { statements } of [...definition.bodies]) {
    runStatements(evaluator, scope, statements, (statement) => {
      evaluator.reach(statement);
      const finished = log.attempt(statement, scope.resource, () =>
        evaluateForEffect(evaluator, scope, statement),
      );
      evaluator.dropInputs(mark);
      if (!finished) scope.loseVariablesOf(statement);
      return null;
    });
  }
}

function scopeFor(evaluator: Evaluator, resource: MutableResource, definition: LoadedDefinition): Scope {
  const { parent } = definition;
  const parentResource = parent && evaluator.catalog.find(catalogTypeName(parent), parent.name);
  if (!parentResource) return new Scope(resource, definition, resource.scope);
  runResource(evaluator, parentResource);
  const parentScope = evaluator.classScopes.get(parent.name);
  if (parentScope) return new Scope(resource, definition, parentScope);
  if (evaluator.log.skippedCode) throw new Skip();
  const message = `'${definition.name}' is needed while its parent, '${parent.name}', is still waiting for its own parent.`;
  throw failure(resource.declaration.span, 'inheritance-loop', message);
}

const BODY_JUMPS = ['next', 'return'] as const;

function run(
  evaluator: Evaluator,
  resource: MutableResource,
  definition: LoadedDefinition,
  captures?: Captures,
): void {
  if (evaluator.dialect.defaultsApply === 'at-finish') resource.takeLateDefaults();
  resource.takeScopeTags();
  const scope = scopeFor(evaluator, resource, definition);
  if (definition.kind !== 'define') evaluator.catalog.addClass(definition.name);
  const bound = evaluator.log.attempt(resource.declaration.span, resource.scope?.resource, () =>
    bindParameters(evaluator, scope, definition),
  );
  if (definition.kind === 'class') enterStage(evaluator, resource);
  if (!bound) {
    scope.neverRan = true;
    return;
  }
  scope.captures = captures;
  catching(definition.kind === 'node' ? [] : BODY_JUMPS, () => {
    runBody(evaluator, scope, definition);
    return null;
  });
  scope.captures = undefined;
}

/** Runs the code of a class, node or define, once. */
export function runResource(evaluator: Evaluator, resource: MutableResource, captures?: Captures): void {
  const { definition } = resource;
  if (resource.evaluated || resource.duplicateOf || !definition) return;
  resource.evaluated = true;
  const { guard, output, statement } = evaluator;
  evaluator.guard = evaluator.output = undefined;
  try {
    evaluator.nested(resource.declaration.span, () => run(evaluator, resource, definition, captures));
  } finally {
    evaluator.guard = guard;
    evaluator.output = output;
  }
  evaluator.statement = statement;
}
