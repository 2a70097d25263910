import type { AttributeOperation, Expression } from '../../language/ast';
import type { Span } from '../../language';
import { isHash, typeNameOf, type Value } from '../../values';
import type { Evaluator } from '../evaluation/evaluator';
import { LOST_VALUE, loseValue } from '../evaluation/missing-modules';
import { failure, relatedAt } from '../evaluation/problems';
import type { Scope } from '../evaluation/scope';
import type { Assignment, AssignmentCause, Declarable, Origin } from '../model';
import { NO_INPUTS } from '../origins';
import { METAPARAMETERS } from '../resource-types';

export interface AssignmentSite {
  readonly cause: AssignmentCause;
  readonly source: Declarable;
  readonly span: Span | undefined;
  readonly inputs?: readonly Origin[];
}

export function assignmentOf(
  name: string,
  value: Value,
  site: AssignmentSite & Partial<Assignment>,
): Assignment {
  return {
    origin: 'assignment',
    cause: site.cause,
    name,
    value,
    own: site.own === undefined ? value : site.own,
    appends: site.appends ?? false,
    previous: site.previous,
    span: site.span,
    syntax: site.syntax,
    source: site.source,
    collection: site.collection,
    arrows: undefined,
    inputs: site.inputs ?? NO_INPUTS,
    guard: site.guard,
  };
}

function entriesOf(operation: AttributeOperation, value: Value): (readonly [string, Value])[] {
  if (!isHash(value)) {
    throw failure(
      operation.value,
      'type-mismatch',
      `'* =>' expects a Hash of attributes, got ${typeNameOf(value)}.`,
    );
  }
  return value.entries().map(([name, item]) => {
    if (typeof name === 'string') return [name, item];
    throw failure(
      operation.value,
      'type-mismatch',
      `The name of an attribute must be a String, got ${typeNameOf(name)}.`,
    );
  });
}

export const isLost = (assignment: Assignment | undefined): boolean => assignment?.value === LOST_VALUE;

/** Those that can be evaluated again, since they declare nothing. */
const PLAIN_ELEMENTS: readonly Expression['kind'][] = ['access', 'variable', 'string'];

/** A metaparameter takes no placeholder, so it keeps only those of its elements that are known. */
function knownPartOf(evaluator: Evaluator, scope: Scope, value: Expression): Value {
  if (value.kind !== 'array') return null;
  return value.elements.flatMap((element) => {
    try {
      return PLAIN_ELEMENTS.includes(element.kind) ? [evaluator.evaluate(element, scope)] : [];
    } catch (thrown) {
      loseValue(thrown, evaluator);
      return [];
    }
  });
}

/** A declaration outlives an attribute that needs a missing module. */
function declaredValue(evaluator: Evaluator, scope: Scope, syntax: AttributeOperation): Value {
  try {
    return evaluator.evaluate(syntax.value, scope);
  } catch (thrown) {
    if (syntax.kind !== 'attribute') throw thrown;
    const lost = loseValue(thrown, evaluator);
    return METAPARAMETERS.has(syntax.name.text) ? knownPartOf(evaluator, scope, syntax.value) : lost;
  }
}

/** Evaluates `name => value, * => $hash` in order. */
export function evaluateAttributes(
  evaluator: Evaluator,
  scope: Scope,
  owner: Span,
  operations: readonly AttributeOperation[],
  { cause, collection }: Pick<Assignment, 'cause' | 'collection'>,
): Assignment[] {
  const assignments = new Map<string, Assignment>();
  for (const syntax of operations) {
    const mark = evaluator.inputs.length;
    const evaluated =
      cause === 'declaration'
        ? declaredValue(evaluator, scope, syntax)
        : evaluator.evaluate(syntax.value, scope);
    const appends = syntax.kind === 'attribute' && syntax.operator === '+>';
    const inputs = evaluator.inputsSince(mark);
    const site = {
      cause,
      collection,
      source: scope.source,
      span: syntax,
      syntax,
      appends,
      inputs,
      guard: evaluator.guard,
    };
    const assign = (name: string, value: Value): void => {
      const earlier = assignments.get(name);
      if (earlier) {
        throw failure(syntax, 'duplicate-attribute', `The attribute '${name}' is set twice.`, {
          related: [...relatedAt(earlier.span, 'First set here'), ...relatedAt(owner, 'In this expression')],
        });
      }
      assignments.set(name, assignmentOf(name, value, site));
    };
    if (syntax.kind === 'attribute') assign(syntax.name.text, evaluated);
    else for (const [name, value] of entriesOf(syntax, evaluated)) assign(name, value);
  }
  return [...assignments.values()];
}
