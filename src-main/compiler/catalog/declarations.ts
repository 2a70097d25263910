import type {
  Expression,
  ResourceBody,
  ResourceDeclaration,
  ResourceDefaults,
  ResourceForm,
} from '../../language/ast';
import type { Span } from '../../language';
import {
  capitalizeSegments,
  ClassType,
  DEFAULT,
  PuppetError,
  puppetLiteral,
  ResourceType,
  STEPS,
  typeNameOf,
  type Value,
} from '../../values';
import type { Evaluator } from '../evaluation/evaluator';
import { EvaluationError, failure, ModuleSkip, problemAt, relatedAt } from '../evaluation/problems';
import type { Scope } from '../evaluation/scope';
import { hintsFor } from '../headline';
import type { Assignment, Declaration, Origin } from '../model';
import { evaluateAttributes, isLost } from './attributes';
import { declareClass } from './classes';
import { flatten, type Reference } from './references';
import { MutableResource, type Declared } from './resource';
import { tagsBeyondAscii } from './tags';

/** Resources of one type that are declared with the same attributes. */
export interface Batch {
  /** In any case. */
  readonly typeName: string;
  readonly form: ResourceForm;
  readonly titles: readonly Value[];
  readonly assignments: readonly Assignment[];
  readonly declaration: Declaration & { readonly span: Span };
}

export function requireDeclarableType(
  evaluator: Evaluator,
  scope: Scope,
  name: string,
  span: Span,
): Declared {
  const type = evaluator.findDeclarableType(name, scope, span);
  if (type) return type;
  evaluator.skipIfModuleIsMissing(name, scope, span);
  const isClass = evaluator.definitions.findClass(name, scope.source) !== undefined;
  const candidates = [...evaluator.nativeTypes.names(), ...evaluator.definitions.names(name)];
  const hints =
    !isClass && hintsFor(name.toLowerCase(), evaluator.modules.whyIgnored(name), () => candidates);
  throw new EvaluationError(problemAt(span, { code: 'unknown-type', name, isClass, ...hints }));
}

/** What a missing module would declare is left out, and still has references, so that a chain or a loop goes on. */
export function declareBatch(evaluator: Evaluator, scope: Scope, batch: Batch): Reference[] {
  try {
    return declareAll(evaluator, scope, batch);
  } catch (thrown) {
    if (!(thrown instanceof ModuleSkip)) throw thrown;
    evaluator.unrecorded().log.skippedCode = true;
    const typeName = batch.typeName.replace(/^::/, '');
    return batch.titles
      .map((title) => evaluator.rules.toText(title))
      .map((title) =>
        typeName.toLowerCase() === 'class' ? new ClassType(title) : new ResourceType(typeName, title),
      );
  }
}

/** A placeholder must not name a resource, nor get to another node. */
function isLostWith({ form, assignments }: Batch, type: Declared): boolean {
  const keys = 'keyAttributes' in type && type.isomorphic ? type.keyAttributes : [];
  return assignments.some(
    (each) => isLost(each) && (form === 'exported' || each.name === 'name' || keys.includes(each.name)),
  );
}

function declareAll(evaluator: Evaluator, scope: Scope, batch: Batch): Reference[] {
  const { typeName, form, titles, assignments, declaration } = batch;
  const isUntyped = evaluator.dialect.values === 'untyped';
  if (typeName.toLowerCase() === 'class') {
    evaluator.unrecorded();
    if (form !== 'regular' && evaluator.dialect.grammar.virtualClasses === 'error') {
      throw new PuppetError('invalid-declaration', `A class cannot be ${form}.`);
    }
    return titles.map((title) => {
      const resource = declareClass(
        evaluator,
        scope,
        evaluator.rules.toText(title),
        assignments,
        declaration,
      );
      // A virtual class runs at once, and only the class itself is left out of the catalog.
      if (form !== 'regular') resource.virtual = true;
      return new ClassType(resource.title);
    });
  }
  const type = requireDeclarableType(evaluator, scope, typeName, declaration.span);
  if (evaluator.log.skippedCode && isLostWith(batch, type)) throw new ModuleSkip();
  evaluator.recorder?.noteBatch(scope, batch, type);
  return titles.map((title) => {
    evaluator.work.count(STEPS.resource);
    const resource = new MutableResource(type, title, declaration, scope);
    resource.virtual = form !== 'regular';
    resource.exported = form === 'exported';
    if (isUntyped) for (const tag of tagsBeyondAscii(resource.tags)) resource.tags.delete(tag);
    for (const assignment of assignments) resource.set(assignment);
    const [invalid] = isUntyped ? tagsBeyondAscii(resource.tags) : [];
    if (invalid) throw new PuppetError('invalid-tag', `Invalid tag '${invalid}': Puppet 3 takes only ASCII.`);
    if (evaluator.dialect.defaultsApply === 'at-declaration') resource.takeDefaults();
    evaluator.catalog.add(resource);
    return new ResourceType(resource.type, resource.title);
  });
}

function typeNameAt(evaluator: Evaluator, scope: Scope, node: Expression): string {
  if (node.kind === 'word') return node.value;
  const type = evaluator.evaluate(node, scope);
  if (evaluator.dialect.values === 'untyped' && typeof type === 'string') return type;
  const isWritten = (node.kind === 'access' ? node.target : node).kind === 'type-name';
  if (isWritten && type instanceof ClassType && type.className === null) return 'class';
  if (isWritten && type instanceof ResourceType && type.typeName !== null && type.title === null)
    return type.typeName;
  const hint = typeof type === 'string' ? ' Write Resource[$name] to use a name that is computed.' : '';
  throw failure(node, 'invalid-declaration', `${puppetLiteral(type)} is not a resource type.${hint}`);
}

function checkTitle(title: Value, { title: node }: ResourceBody): void {
  if (title === DEFAULT || (typeof title === 'string' && title !== '')) return;
  const found = title === null ? 'undef' : title === '' ? 'empty' : `of the type ${typeNameOf(title)}`;
  throw failure(
    node,
    'invalid-title',
    `A title must be a string with something in it, and this one is ${found}.`,
  );
}

interface EvaluatedBody {
  readonly body: ResourceBody;
  readonly titles: readonly Value[];
  readonly inputs: readonly Origin[];
  readonly assignments: readonly Assignment[];
}

function evaluateBody(
  evaluator: Evaluator,
  scope: Scope,
  expression: ResourceDeclaration,
  body: ResourceBody,
  seen: Set<Value>,
): EvaluatedBody {
  const mark = evaluator.inputs.length;
  const titles = flatten([evaluator.evaluate(body.title, scope)]);
  const inputs = evaluator.inputsSince(mark);
  if (evaluator.dialect.values === 'typed') {
    for (const title of titles) {
      checkTitle(title, body);
      if (seen.has(title)) {
        throw failure(
          body.title,
          'duplicate-title',
          `The title ${puppetLiteral(title)} is used twice in this declaration.`,
          { related: relatedAt(expression, 'The declaration starts here') },
        );
      }
      seen.add(title);
    }
  }
  const assignments = evaluateAttributes(evaluator, scope, expression, body.attributes, {
    cause: 'declaration',
  });
  return { body, titles, inputs, assignments };
}

function withBodyDefaults(
  own: readonly Assignment[],
  shared: readonly Assignment[] | undefined,
): readonly Assignment[] {
  if (!shared) return own;
  return [...new Map([...shared, ...own].map((assignment) => [assignment.name, assignment])).values()];
}

export function evaluateDeclaration(
  evaluator: Evaluator,
  scope: Scope,
  expression: ResourceDeclaration,
): Value {
  const typeName = typeNameAt(evaluator, scope, expression.type);
  const seen = new Set<Value>();
  const declare = (
    { body, titles, inputs, assignments }: EvaluatedBody,
    shared?: EvaluatedBody,
  ): Reference[] =>
    declareBatch(evaluator, scope, {
      typeName,
      form: expression.form,
      titles: titles.filter((title) => title !== DEFAULT),
      assignments: withBodyDefaults(assignments, shared?.assignments),
      declaration: {
        form: 'resource',
        span: expression,
        syntax: { expression, body },
        container: scope.resource,
        source: scope.source,
        inputs,
        guard: evaluator.guard,
      },
    });

  // Puppet 3 declares each body before it looks at the next; later versions must first find any `default:`.
  if (evaluator.dialect.values === 'untyped') {
    return expression.bodies.flatMap((body) =>
      declare(evaluateBody(evaluator, scope, expression, body, seen)),
    );
  }
  const bodies = expression.bodies.map((body) => evaluateBody(evaluator, scope, expression, body, seen));
  const shared = seen.has(DEFAULT) ? bodies.find(({ titles }) => titles.includes(DEFAULT)) : undefined;
  return flatten(bodies.map((body) => declare(body, shared)));
}

export function evaluateDefaults(evaluator: Evaluator, scope: Scope, node: ResourceDefaults): Value {
  const typeName = capitalizeSegments(typeNameAt(evaluator, scope, node.type).replace(/^::/, ''));
  if (node.type.kind === 'access') {
    throw failure(
      node.type,
      'invalid-declaration',
      `Puppet reads this as an override with no title. Write ${typeName} { ... }.`,
    );
  }
  if (typeName === 'Class' && evaluator.dialect.values === 'typed') {
    throw failure(node.type, 'invalid-declaration', 'Classes cannot be given resource defaults.');
  }
  const table = scope.ownDefaults(typeName);
  for (const assignment of evaluateAttributes(evaluator, scope, node, node.attributes, {
    cause: 'default',
  })) {
    const earlier = table.get(assignment.name);
    if (earlier) {
      const message = `This scope already has a default for '${assignment.name}' of ${typeName}.`;
      throw failure(assignment.span, 'duplicate-default', message, {
        related: relatedAt(earlier.span, 'First set here'),
      });
    }
    table.set(assignment.name, assignment);
  }
  return new ResourceType(typeName);
}
