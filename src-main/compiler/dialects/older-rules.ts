/** The operators of Puppet 4 and 5, where they are not those of later versions. */
import type { ArithmeticOperator } from '../../language/ast';
import { arithmetic, equals, interpolateAsPuppet4, PuppetError, Sensitive, type Value } from '../../values';
import { type OnCoercion, TYPED_RULES, type ValueRules } from './value-rules';

export const PUPPET_5_RULES: ValueRules = {
  ...TYPED_RULES,
  // Two secrets differ even if they hold the same.
  equals: (left, right) => (left instanceof Sensitive ? left === right : equals(left, right)),
};

const MAX_BITS = 1024;

function unboundedArithmetic(
  operator: ArithmeticOperator,
  left: Value,
  right: Value,
  onCoercion: OnCoercion,
): Value {
  if (typeof left !== 'bigint' || typeof right !== 'bigint' || !['+', '-', '*'].includes(operator))
    return arithmetic(operator, left, right, onCoercion);
  const result = operator === '*' ? left * right : left + (operator === '+' ? right : -right);
  if (BigInt.asIntN(MAX_BITS, result) === result) return result;
  throw new PuppetError('limit', `Catwalk does not compute with Integers of more than ${MAX_BITS} bits.`);
}

export const PUPPET_4_RULES: ValueRules = {
  ...PUPPET_5_RULES,
  toText: interpolateAsPuppet4,
  arithmetic: unboundedArithmetic,
};
