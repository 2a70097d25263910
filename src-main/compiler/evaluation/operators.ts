import type { Access, Binary, BinaryOperator, TypeName, Unary } from '../../language/ast';
import { lineOf, placeOf, type Span } from '../../language';
import {
  ClassType,
  isArray,
  isHash,
  isRich,
  PuppetError,
  puppetLiteral,
  ResourceType,
  STEPS,
  stepsToScan,
  type Matched,
  type Value,
} from '../../values';
import { flatten, isReference, type Reference, referenceText } from '../catalog/references';
import { acceptsParameter } from '../catalog/resource';
import { nestedText } from '../dialects/untyped-rules';
import type { OnCoercion } from '../dialects/value-rules';
import { rememberingType } from './constant-types';
import type { Evaluator } from './evaluator';
import { admitServerAddress, MADE_UP_ADDRESS } from './node-variables';
import { noteOperation, noteResult } from './operations';
import { comparePassed } from './passed-references';
import { located } from './problems';
import type { Scope } from './scope';

/** A successful regular expression sets `$0`, `$1` and so on. */
export function keepCaptures(
  evaluator: Evaluator,
  scope: Scope,
  mark: number,
  subject: Value,
  matched: Matched,
): boolean {
  if (typeof matched === 'object') {
    const result = (scope.captures = matched.captures);
    const given = evaluator.inputs.slice(mark);
    evaluator.capturedBy.set(
      result,
      noteOperation(evaluator, { kind: 'computes', args: [subject], given, result }),
    );
  }
  return matched !== false;
}

function coercionCheck(evaluator: Evaluator, scope: Scope, span: Span): OnCoercion {
  return (text) => {
    const message = `The string '${text}' is used as a number. Convert it with Integer() or Float().`;
    if (evaluator.dialect.strict) throw new PuppetError('numeric-coercion', message);
    evaluator.warn(scope, { code: 'numeric-coercion', message, place: placeOf(span) });
  };
}

export function evaluateUnary(evaluator: Evaluator, scope: Scope, node: Unary): Value {
  const mark = evaluator.inputs.length;
  const operand = evaluator.evaluate(node.operand, scope);
  return node.operator === '!'
    ? !evaluator.rules.isTrue(operand)
    : noteResult(
        evaluator,
        mark,
        [operand],
        evaluator.rules.negate(operand, coercionCheck(evaluator, scope, node)),
      );
}

export function evaluateBinary(evaluator: Evaluator, scope: Scope, node: Binary): Value {
  const { isTrue } = evaluator.rules;
  const mark = evaluator.inputs.length;
  const left = evaluator.evaluate(node.left, scope);
  const { operator } = node;
  if (operator === 'and') return isTrue(left) && isTrue(evaluator.evaluate(node.right, scope));
  if (operator === 'or') return isTrue(left) || isTrue(evaluator.evaluate(node.right, scope));
  const right = evaluator.evaluate(node.right, scope);
  try {
    evaluator.work.count(STEPS.operator + stepsToApply(operator, left, right));
    return (
      (typeof left === 'object' ? comparePassed(evaluator, scope, node, left, right) : undefined) ??
      applyOperator(evaluator, scope, node, operator, left, right, mark)
    );
  } catch (error) {
    throw located(error, lineOf(node) === lineOf(node.operatorSpan) ? node : node.operatorSpan);
  }
}

function stepsToApply(operator: BinaryOperator, left: Value, right: Value): number {
  switch (operator) {
    case '+':
    case '-':
    case '<<':
    case 'in':
      return stepsToScan(left) + stepsToScan(right);
    case '=~':
    case '!~':
      return typeof left === 'string' ? stepsToScan(left) : 0;
    default:
      return Math.min(stepsToScan(left), stepsToScan(right));
  }
}

function applyOperator(
  evaluator: Evaluator,
  scope: Scope,
  node: Binary,
  operator: Exclude<BinaryOperator, 'and' | 'or'>,
  left: Value,
  right: Value,
  mark: number,
): Value {
  const { rules } = evaluator;
  switch (operator) {
    case '==':
      return rules.equals(left, right);
    case '!=':
      return !rules.equals(left, right);
    case '<':
    case '<=':
    case '>':
    case '>=':
      return rules.compare(operator, left, right);
    case '=~':
      return keepCaptures(evaluator, scope, mark, left, rules.match(left, right));
    case '!~':
      return !keepCaptures(evaluator, scope, mark, left, rules.match(left, right));
    case 'in':
      return keepCaptures(evaluator, scope, mark, right, rules.isIn(left, right));
    default: {
      const result = rules.arithmetic(operator, left, right, coercionCheck(evaluator, scope, node));
      evaluator.undefSymbols.follow([left, right], result);
      const isCopied = isArray(result) || isHash(result) || evaluator.inputs.length === mark;
      return isCopied ? result : noteResult(evaluator, mark, [left, right], result);
    }
  }
}

export function evaluateAccess(evaluator: Evaluator, scope: Scope, node: Access): Value {
  const { values, relativeNames, capitalisedClasses } = evaluator.dialect;
  if (node.target.kind === 'type-name' && (values === 'untyped' || relativeNames)) {
    return untypedReference(evaluator, scope, node.target, evaluator.evaluateAll(node.keys, scope));
  }
  if (node.target.kind === 'type-name' && node.target.name === 'Class' && capitalisedClasses) {
    const names = node.keys.map((key) =>
      key.kind === 'type-name' ? key.name : evaluator.evaluate(key, scope),
    );
    return evaluator.rules.access(
      evaluator.evaluate(node.target, scope),
      names,
      coercionCheck(evaluator, scope, node),
    );
  }
  // What a name means in a module that sees only its dependencies is not remembered.
  if (node.target.kind !== 'type-name' || evaluator.dependencies.limits(node))
    return index(evaluator, scope, node);
  return rememberingType(evaluator, scope, node, () => index(evaluator, scope, node));
}

function index(evaluator: Evaluator, scope: Scope, node: Access): Value {
  const mark = evaluator.inputs.length;
  const target = evaluator.evaluate(node.target, scope);
  const narrow = evaluator.recorder?.narrowing(node);
  const keys = node.keys.map((key) => evaluator.evaluate(key, scope));
  narrow?.(keys);
  if (isReference(target) && hasTitle(target)) return parametersOf(evaluator.unrecorded(), target, keys);
  const result = evaluator.rules.access(target, keys, coercionCheck(evaluator, scope, node));
  if (result === MADE_UP_ADDRESS) admitServerAddress(evaluator, scope, node);
  if (keys.length > 1) evaluator.undefSymbols.follow([target], result);
  const isCut = typeof target === 'string' || (isRich(target) && target.kind === 'binary');
  return isCut ? noteResult(evaluator, mark, [target], result) : result;
}

const hasTitle = (reference: Reference): boolean =>
  (reference instanceof ClassType ? reference.className : reference.title) !== null;

/** `File['/a']['mode']`. */
function parametersOf(evaluator: Evaluator, reference: Reference, keys: readonly Value[]): Value {
  const ref = referenceText(reference);
  const resource = evaluator.catalog.findReference(ref);
  if (!resource) throw new PuppetError('bad-index', `${ref} has not been declared at this point.`);
  const names = flatten(keys).filter((key) => key !== null);
  const values = names.map((name) => {
    if (typeof name !== 'string' || !acceptsParameter(resource, name)) {
      throw new PuppetError('bad-index', `${ref} has no parameter ${puppetLiteral(name)}.`);
    }
    const own = resource.parameters.get(name);
    const assignment =
      own && own.value !== null ? own : resource.scope?.defaultsFor(resource.type)?.get(name);
    if (assignment) evaluator.inputs.push(assignment);
    return assignment?.value ?? null;
  });
  return keys.length > 1 || isArray(keys[0]) ? values : (values[0] ?? null);
}

/** In Puppet 3 any capitalised word makes a reference, whether or not there is such a type. */
function untypedReference(evaluator: Evaluator, scope: Scope, type: TypeName, keys: readonly Value[]): Value {
  const titles = flatten(keys).map(nestedText);
  const isClass = type.name.toLowerCase() === 'class';
  const typeName = isClass
    ? 'class'
    : (evaluator.findDeclarableType(type.name, scope, type)?.name ?? type.name);
  const references = titles.map((title) =>
    isClass
      ? new ClassType(evaluator.definitions.findClass(title, scope.source)?.name ?? title)
      : new ResourceType(typeName, title),
  );
  return references.length === 1 ? (references[0] ?? null) : references;
}
