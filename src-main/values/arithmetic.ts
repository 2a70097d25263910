import { chunks } from './collections';
import { strictEquals } from './compare';
import { PuppetError } from './error';
import { checkCount, checkLength } from './limits';
import { floorDivide, floorModulo, MAX_INTEGER, MIN_INTEGER, parseNumber, truncate } from './numbers';
import { type ArithmeticOperator, divisionByZero } from './operators';
import { excerpt } from './text';
import { isTime, timeArithmetic } from './time/time-arithmetic';
import { typeNameOf } from './types/infer';
import { resolveUri } from './uri';
import {
  Binary,
  isArray,
  isHash,
  isNumeric,
  PuppetHash,
  Timespan,
  Uri,
  type Entry,
  type Numeric,
  type Value,
} from './value';

/** Told of each string that is taken as a number, which strict mode forbids. */
export type OnCoercion = (text: string) => void;

export function toNumber(value: Value, onCoercion?: OnCoercion): Numeric {
  if (isNumeric(value)) return value;
  const number = typeof value === 'string' ? parseNumber(value) : null;
  if (number === null)
    throw new PuppetError('bad-operand', `The value ${excerpt(value)} cannot be converted to Numeric`);
  onCoercion?.(String(value));
  return number;
}

export function negate(value: Value, onCoercion?: OnCoercion): Value {
  return value instanceof Timespan ? new Timespan(-value.nanoseconds) : -toNumber(value, onCoercion);
}

export function arithmetic(
  operator: ArithmeticOperator,
  left: Value,
  right: Value,
  onCoercion?: OnCoercion,
): Value {
  const operand = (value: Value): Parameters<typeof timeArithmetic>[1] =>
    isTime(value) ? value : toNumber(value, onCoercion);
  let result: Value | undefined;
  if (isArray(left)) result = onArray(operator, left, right);
  else if (isHash(left)) result = onHash(operator, left, right);
  else if (left instanceof Binary || left instanceof Uri)
    result = operator === '+' ? append(left, right) : undefined;
  else if (isTime(left) || isTime(right)) result = timeArithmetic(operator, operand(left), operand(right));
  else result = onNumbers(operator, toNumber(left, onCoercion), toNumber(right, onCoercion));
  if (result !== undefined) return result;
  const operands = `${typeNameOf(left)} and ${typeNameOf(right)}`;
  throw new PuppetError('bad-operand', `Operator '${operator}' is not applicable to ${operands}`);
}

function append(left: Binary | Uri, right: Value): Value | undefined {
  if (left instanceof Uri) {
    return typeof right === 'string' || right instanceof Uri ? resolveUri(left, right) : undefined;
  }
  if (!(right instanceof Binary)) return undefined;
  checkLength(left.bytes.length + right.bytes.length);
  return new Binary(Buffer.concat([left.bytes, right.bytes]));
}

function onArray(operator: ArithmeticOperator, left: readonly Value[], right: Value): Value | undefined {
  const isSpread = operator !== '<<' && (isArray(right) || isHash(right));
  const others = isSpread ? [...right] : [right];
  if (operator === '-') return without(left, others);
  if (operator !== '+' && operator !== '<<') return undefined;
  checkCount(left.length + others.length);
  return [...left, ...others];
}

function without(values: readonly Value[], unwanted: readonly Value[]): Value[] {
  const strings = new Set<Value>(unwanted.filter((value) => typeof value === 'string'));
  const others = unwanted.filter((value) => typeof value !== 'string');
  return values.filter((value) => !strings.has(value) && !others.some((other) => strictEquals(value, other)));
}

function onHash(operator: ArithmeticOperator, left: PuppetHash, right: Value): Value | undefined {
  const result = new PuppetHash(left);
  if (operator === '-') {
    for (const key of isHash(right) ? right.keys() : isArray(right) ? right : [right]) result.delete(key);
    return result;
  }
  if (operator !== '+' || !(isHash(right) || isArray(right))) return undefined;
  for (const [key, value] of isHash(right) ? right : entriesOfArray(right)) result.set(key, value);
  checkCount(result.size);
  return result;
}

/** A single hash, a list of pairs, or keys and values in turn. */
function entriesOfArray(values: readonly Value[]): Entry[] {
  const [first, ...others] = values;
  if (isHash(first) && others.length === 0) return first.entries();
  if (!values.some(isArray) || !values.every((pair) => pair === null || isArray(pair)))
    return alternatingEntries(values);
  return values.map((pair) => {
    const [key, value = null, ...extra] = isArray(pair) ? pair : [];
    if (key !== undefined && extra.length === 0) return [key, value];
    throw new PuppetError('bad-operand', 'Only arrays of a key and a value can be added to a Hash');
  });
}

export function alternatingEntries(values: readonly Value[]): Entry[] {
  if (values.length % 2 === 1) {
    throw new PuppetError(
      'bad-conversion',
      'An odd number of elements cannot be paired into the keys and values of a Hash',
    );
  }
  return chunks(values, 2).map(([key = null, value = null]) => [key, value]);
}

const overflow = (operator: string, type: string): PuppetError =>
  new PuppetError('overflow', `The result of '${operator}' is outside the range of ${type}`);

function onNumbers(operator: ArithmeticOperator, left: Numeric, right: Numeric): Numeric | undefined {
  const isShift = operator === '<<' || operator === '>>';
  if (typeof left === 'bigint' && (typeof right === 'bigint' || isShift)) {
    const result = onIntegers(operator, left, truncate(right));
    if (result < MIN_INTEGER || result > MAX_INTEGER) throw overflow(operator, 'a 64-bit Integer');
    return result;
  }
  const result = onFloats(operator, Number(left), Number(right));
  if (result !== undefined && Math.abs(result) === Infinity) {
    throw operator === '/' && Number(right) === 0 ? divisionByZero() : overflow(operator, 'a Float');
  }
  return result;
}

function onIntegers(operator: ArithmeticOperator, left: bigint, right: bigint): bigint {
  switch (operator) {
    case '+':
      return left + right;
    case '-':
      return left - right;
    case '*':
      return left * right;
    case '/':
    case '%':
      if (right === 0n) throw divisionByZero();
      return operator === '/' ? floorDivide(left, right) : floorModulo(left, right);
    case '<<':
    case '>>': {
      const distance = operator === '<<' ? right : -right;
      // Any further would overflow just the same, after building an enormous number.
      return left << (distance > 64n ? 64n : distance);
    }
  }
}

function onFloats(operator: ArithmeticOperator, left: number, right: number): number | undefined {
  if (operator === '+') return left + right;
  if (operator === '-') return left - right;
  if (operator === '*') return left * right;
  return operator === '/' ? left / right : undefined;
}
