/** What operators make of a reference that came in as a parameter, and so is no longer a type. */
import type { Binary } from '../../language/ast';
import { isArray, isPassedReference, PuppetError, ResourceType, type Value } from '../../values';
import { isReference } from '../catalog/references';
import { inexactAt } from '../inexact';
import type { Evaluator } from './evaluator';
import type { Scope } from './scope';

const has = (value: Value, test: (item: Value) => boolean): boolean =>
  isArray(value) ? value.some(test) : test(value);

/** Undefined where the operator's usual rule is to be followed. */
export function comparePassed(
  evaluator: Evaluator,
  scope: Scope,
  node: Binary,
  left: Value,
  right: Value,
): boolean | undefined {
  const { operator } = node;
  if (['+', '<<', '=~', '!~'].includes(operator) || !has(left, isReference) || !has(right, isReference))
    return undefined;
  if (!has(left, isPassedReference) && !has(right, isPassedReference)) return undefined;
  if ((operator !== '==' && operator !== '!=') || isArray(left) || isArray(right)) {
    const what = `'${operator}' compares a reference that was passed as a parameter`;
    evaluator.unknown(inexactAt(node, what), null, scope, node);
    return undefined;
  }
  if (isPassedReference(left) && isPassedReference(right)) return undefined;
  if (isPassedReference(left) && right instanceof ResourceType)
    throw new PuppetError(
      'bad-operand',
      'Puppet cannot compare a reference that was passed as a parameter with one that is written here.',
    );
  return operator === '!=';
}
