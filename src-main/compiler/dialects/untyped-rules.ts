/** Puppet 3's operators, which are Ruby's own, applied to strings that may look like numbers. */
import type { ArithmeticOperator } from '../../language/ast';
import {
  arithmetic,
  isArray,
  isHash,
  isNumeric,
  matchRegex,
  negate,
  PuppetError,
  PuppetHash,
  puppetLiteral,
  PuppetRegexp,
  rubyToS,
  strictEquals,
  type Matched,
  type Numeric,
  type Value,
} from '../../values';
import { isReference, referenceText } from '../catalog/references';
import type { OrderingOperator, ValueRules } from './value-rules';

const FLOAT = /^-?\d+(\.\d+|(\.\d+)?e\d+)$/;
const HEXADECIMAL = /^0x[0-9a-f]+$/i;
const OCTAL = /^0[0-7]+$/;
const DECIMAL = /^-?\d+$/;

function looseNumber(value: Value): Numeric | undefined {
  if (isNumeric(value)) return value;
  if (typeof value !== 'string') return undefined;
  // Ruby's `$` lets a final newline through, as in the output of a command.
  const text = value.endsWith('\n') ? value.slice(0, -1) : value;
  if (FLOAT.test(text)) return Number(text);
  if (OCTAL.test(text)) return BigInt(`0o${text}`);
  return HEXADECIMAL.test(text) || DECIMAL.test(text) ? BigInt(text) : undefined;
}

function operand(value: Value, operator: string): Numeric {
  const number = looseNumber(value);
  if (number !== undefined) return number;
  throw new PuppetError(
    'bad-operand',
    `'${operator}' needs a number, and ${puppetLiteral(value)} is not one.`,
  );
}

/** As an element of an array is interpolated, or a title is written: undef is spelt out. */
export function nestedText(value: Value): string {
  if (isArray(value)) return value.map(nestedText).join('');
  if (value === null) return 'undef';
  return isReference(value) ? referenceText(value) : rubyToS(value);
}

const toText = (value: Value): string => (value === null ? '' : nestedText(value));

const comparable = (value: Value): Value =>
  looseNumber(value) ?? (typeof value === 'string' ? value.toLowerCase() : (value ?? ''));

const equals = (left: Value, right: Value): boolean => strictEquals(comparable(left), comparable(right));

function orderOf(left: Value, right: Value): number {
  let [one, other] = [looseNumber(left) ?? left, looseNumber(right) ?? right];
  // Undef is a symbol, which Puppet 3 compares by its name: an unset fact is greater than any number.
  if (one === null || (other === null && typeof one === 'string'))
    [one, other] = [nestedText(one), nestedText(other)];
  if (isNumeric(one) && isNumeric(other)) return one < other ? -1 : one > other ? 1 : 0;
  if (typeof one === 'string' && typeof other === 'string') {
    return Buffer.compare(Buffer.from(one), Buffer.from(other));
  }
  throw new PuppetError(
    'bad-operand',
    `${puppetLiteral(left)} cannot be compared with ${puppetLiteral(right)}.`,
  );
}

function compare(operator: OrderingOperator, left: Value, right: Value): boolean {
  const order = orderOf(left, right);
  return order === 0 ? operator.endsWith('=') : order < 0 === operator.startsWith('<');
}

function calculate(operator: ArithmeticOperator, left: Value, right: Value): Value {
  const [one, other] = [operand(left, operator), operand(right, operator)];
  if (operator !== '%' || (typeof one === 'bigint' && typeof other === 'bigint'))
    return arithmetic(operator, one, other);
  return Number(one) - Number(other) * Math.floor(Number(one) / Number(other));
}

function isIn(needle: Value, haystack: Value): boolean {
  if (typeof needle !== 'string') {
    throw new PuppetError(
      'bad-operand',
      `The left side of 'in' must be a string, not ${puppetLiteral(needle)}.`,
    );
  }
  if (isHash(haystack)) return haystack.has(needle);
  if (typeof haystack === 'string' || isArray(haystack)) return haystack.includes(needle);
  throw new PuppetError(
    'bad-operand',
    `'in' looks in a string, array or hash, not ${puppetLiteral(haystack)}.`,
  );
}

function match(value: Value, pattern: Value): Matched {
  if (!(pattern instanceof PuppetRegexp)) return equals(value, pattern);
  return matchRegex(pattern, isArray(value) ? rubyToS(value) : toText(value)) ?? false;
}

export function indexOf(key: Value): number {
  const index = looseNumber(key);
  if (index !== undefined) return Math.trunc(Number(index));
  throw new PuppetError('bad-index', `An array's index must be a number, not ${puppetLiteral(key)}.`);
}

export const notACollection = (value: Value): PuppetError =>
  new PuppetError(
    'bad-index',
    `Only an array or a hash can be indexed, and this is ${puppetLiteral(value)}.`,
  );

function access(target: Value, [key = null]: readonly Value[]): Value {
  if (isHash(target)) return target.get(key) ?? null;
  if (isArray(target)) return target.at(indexOf(key)) ?? null;
  throw notACollection(target);
}

/** Code may change arrays and hashes in place, so it must never hold those of a cache. */
function deepCopy(value: Value): Value {
  if (isArray(value)) return value.map(deepCopy);
  return isHash(value) ? new PuppetHash(value.entries().map(([key, item]) => [key, deepCopy(item)])) : value;
}

export const UNTYPED_RULES: ValueRules = {
  number: (literal) => literal.text,
  isTrue: (value) => value !== null && value !== false && value !== '',
  toText,
  equals,
  compare,
  arithmetic: calculate,
  negate: (value) => negate(operand(value, '-')),
  isIn,
  match,
  caseMatch: match,
  access,
  queryFinds: (parameter, wanted) =>
    (isArray(parameter) ? parameter : [parameter]).some((item) => strictEquals(item, wanted)),
  queryEquals: strictEquals,
  argument: (value) => value ?? '',
  adopt: deepCopy,
};
