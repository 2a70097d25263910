/** The operators of Puppet 4, 5 and 8, where they are not those of Puppet 7. */
import type { ArithmeticOperator } from '../../language/ast';
import {
  arithmetic,
  equals,
  interpolateAsPuppet4,
  isArray,
  isHash,
  isIn,
  PuppetError,
  Sensitive,
  type Value,
} from '../../values';
import { type OnCoercion, TYPED_RULES, type ValueRules } from './value-rules';

export const PUPPET_8_RULES: ValueRules = {
  ...TYPED_RULES,
  arithmetic(operator, left, right, onCoercion) {
    const addsPairs = operator === '+' && isHash(left) && isArray(right) && right.every(isArray);
    if (addsPairs && right.some((pair) => pair.length === 1))
      throw new PuppetError('bad-operand', 'Only arrays of a key and a value can be added to a Hash');
    return arithmetic(operator, left, right, onCoercion);
  },
};

/** Two secrets differ even if they hold the same. */
function hasSameSecrets(left: Value, right: Value | undefined): boolean {
  if (isArray(left) && isArray(right)) return left.every((item, index) => hasSameSecrets(item, right[index]));
  if (isHash(left) && isHash(right))
    return left.entries().every(([key, item]) => hasSameSecrets(item, right.get(key)));
  return !(left instanceof Sensitive) || left === right;
}

export const PUPPET_5_RULES: ValueRules = {
  ...TYPED_RULES,
  equals: (left, right) => equals(left, right) && hasSameSecrets(left, right),
  isIn: (needle, haystack) =>
    needle instanceof Sensitive && isArray(haystack) ? haystack.includes(needle) : isIn(needle, haystack),
};

const MAX_BITS = 1024;

function unboundedArithmetic(
  operator: ArithmeticOperator,
  left: Value,
  right: Value,
  onCoercion: OnCoercion,
): Value {
  if (typeof left !== 'bigint' || typeof right !== 'bigint' || !['+', '-', '*', '<<'].includes(operator))
    return arithmetic(operator, left, right, onCoercion);
  let result = operator === '*' ? left * right : left + (operator === '+' ? right : -right);
  if (operator === '<<') result = left << (right < MAX_BITS ? right : BigInt(MAX_BITS));
  if (BigInt.asIntN(MAX_BITS, result) === result) return result;
  throw new PuppetError('limit', `Catwalk does not compute with Integers of more than ${MAX_BITS} bits.`);
}

export const PUPPET_4_RULES: ValueRules = {
  ...PUPPET_5_RULES,
  toText: interpolateAsPuppet4,
  arithmetic: unboundedArithmetic,
};
