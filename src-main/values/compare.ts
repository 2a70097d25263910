import { PuppetError } from './error';
import { compareNumbers } from './numbers';
import { matchRegex, type RegexMatch } from './regex/regex';
import { compareVersions, parseVersion, rangeIncludes } from './semver';
import { compareText, downcase, equalIgnoringCase, foldCase, requireUtf8 } from './strings';
import { compareTimes, isTime } from './time/time-arithmetic';
import { isAssignable, isSameType } from './types/assignable';
import { typeNameOf } from './types/infer';
import { isInstance } from './types/instance';
import { isType } from './types/type';
import {
  Binary,
  DEFAULT,
  isArray,
  isHash,
  isNumeric,
  isRich,
  PuppetRegexp,
  SemVer,
  SemVerRange,
  type Value,
} from './value';

/** Truthy on a match. A RegexMatch is to become the variables `$0`, `$1` and so on. */
export type Matched = boolean | RegexMatch;

export type OrderOperator = '<' | '<=' | '>' | '>=';

/** Puppet's `==`: strings ignore case, 1 equals 1.0, and types are equal if they have the same instances. */
export function equals(left: Value, right: Value): boolean {
  return isType(left) && isType(right) ? isSameType(left, right) : looselyEqual(left, right);
}

function looselyEqual(left: Value, right: Value): boolean {
  if (left === right) return true;
  if (typeof left === 'string') return typeof right === 'string' && equalIgnoringCase(left, right);
  if (isArray(left)) return isArray(right) && pairwise(left, right, looselyEqual);
  if (!isHash(left)) return strictEquals(left, right);
  if (!isHash(right) || left.size !== right.size) return false;
  return left.entries().every(([key, value]) => looselyEqual(right.get(key) ?? null, value));
}

/** Ruby's `==`: case matters, but 1 still equals 1.0. */
export function strictEquals(left: Value, right: Value): boolean {
  if (left === right) return true;
  if (isNumeric(left) && isNumeric(right)) return left <= right && left >= right;
  if (isTime(left) || isTime(right)) return compareTimes(left, right) === 0;
  if (isArray(left)) return isArray(right) && pairwise(left, right, strictEquals);
  if (isRich(left)) return isRich(right) && left.kind === right.kind && left.identity() === right.identity();
  if (!isHash(left) || !isHash(right) || left.size !== right.size) return false;
  return left
    .entries()
    .every(([key, value]) => right.has(key) && strictEquals(right.get(key) ?? null, value));
}

const pairwise = (
  left: readonly Value[],
  right: readonly Value[],
  test: (a: Value, b: Value) => boolean,
): boolean =>
  left.length === right.length && left.every((element, index) => test(element, right[index] ?? null));

/** Ruby's `<=>`, as `sort` uses it: case matters and arrays compare by element. Undefined if there is no order. */
export function naturalOrder(left: Value, right: Value): number | undefined {
  if (typeof left === 'string' && typeof right === 'string') return compareText(left, right);
  if (isNumeric(left) && isNumeric(right)) return compareNumbers(left, right);
  if (left instanceof SemVer && right instanceof SemVer) return compareVersions(left, right);
  if (isTime(left) || isTime(right)) return compareTimes(left, right);
  if (!isArray(left) || !isArray(right)) return strictEquals(left, right) ? 0 : undefined;
  for (const [index, element] of left.slice(0, right.length).entries()) {
    const order = naturalOrder(element, right[index] ?? null);
    if (order !== 0) return order;
  }
  return Math.sign(left.length - right.length);
}

/** The order behind `<` and `compare()`. */
export function orderOf(left: Value, right: Value): number {
  if (typeof left === 'string' && typeof right === 'string')
    return compareText(foldCase(left), foldCase(right));
  const order =
    isNumeric(left) || isTime(left) || left instanceof SemVer ? naturalOrder(left, right) : undefined;
  if (order !== undefined) return order;
  throw new PuppetError(
    'bad-operand',
    `Comparison of ${typeNameOf(left)} with ${typeNameOf(right)} is not possible`,
  );
}

export function compareOp(operator: OrderOperator, left: Value, right: Value): boolean {
  const orEqual = operator.endsWith('=');
  if (isType(left)) {
    if (!isType(right)) return false;
    const holds = operator.startsWith('<') ? isAssignable(right, left) : isAssignable(left, right);
    return holds && (orEqual || !isSameType(left, right));
  }
  const order = orderOf(left, right);
  return order === 0 ? orEqual : order < 0 === operator.startsWith('<');
}

function versionOf(value: Value): SemVer | null {
  if (typeof value === 'string') return parseVersion(value);
  return value instanceof SemVer ? value : null;
}

function inRange(range: SemVerRange, value: Value): boolean {
  const version = versionOf(value);
  return version !== null && rangeIncludes(range, version);
}

/** Whether an option of a `case` or a selector takes a value. */
export function caseMatch(value: Value, pattern: Value): Matched {
  if (pattern === DEFAULT) return true;
  if (isType(pattern)) return isInstance(pattern, value);
  if (pattern instanceof PuppetRegexp)
    return typeof value === 'string' && (matchRegex(pattern, value) ?? false);
  if (pattern instanceof SemVerRange) return inRange(pattern, value);
  if (pattern instanceof SemVer) return strictEquals(pattern, versionOf(value));
  if (isArray(pattern)) {
    if (!isArray(value) || value.length !== pattern.length) return false;
    return matchAll(pattern.map((part, index) => [value[index] ?? null, part]));
  }
  if (!isHash(pattern)) return looselyEqual(value, pattern);
  return isHash(value) && matchAll(pattern.entries().map(([key, part]) => [value.get(key) ?? null, part]));
}

/** The captures are those of the last regular expression. */
function matchAll(pairs: readonly [value: Value, pattern: Value][]): Matched {
  let result: Matched = true;
  for (const [value, pattern] of pairs) {
    const matched = caseMatch(value, pattern);
    if (!matched) return false;
    if (matched !== true) result = matched;
  }
  return result;
}

/** `value =~ pattern`. */
export function matchOp(value: Value, pattern: Value): Matched {
  if (isType(pattern) || pattern instanceof SemVerRange) return caseMatch(value, pattern);
  if (typeof pattern !== 'string' && !(pattern instanceof PuppetRegexp)) {
    throw new PuppetError(
      'bad-operand',
      `A match needs a Regexp, a String or a type on its right, got ${typeNameOf(pattern)}`,
    );
  }
  if (typeof value !== 'string') {
    throw new PuppetError(
      'bad-operand',
      `Left match operand must result in a String value, got ${typeNameOf(value)}`,
    );
  }
  return matchRegex(pattern, value) ?? false;
}

/** `needle in haystack`. */
export function isIn(needle: Value, haystack: Value): Matched {
  if (typeof haystack === 'string') {
    if (typeof needle === 'string')
      return downcase(requireUtf8(haystack, "'in'")).includes(downcase(requireUtf8(needle, "'in'")));
    return needle instanceof PuppetRegexp && caseMatch(haystack, needle);
  }
  if (haystack instanceof SemVerRange) return inRange(haystack, needle);
  if (haystack instanceof Binary) return inBytes(needle, Buffer.from(haystack.bytes));
  if (!isArray(haystack) && !isHash(haystack)) return false;
  for (const element of isHash(haystack) ? haystack.keys() : haystack) {
    const matched = matchElement(needle, element);
    if (matched) return matched;
  }
  return false;
}

function matchElement(needle: Value, element: Value): Matched {
  if (needle instanceof PuppetRegexp || isType(needle)) return caseMatch(element, needle);
  // A string or a version is the one being matched here, so 'a' is in [/a/] and in [String].
  if (typeof needle === 'string' || needle instanceof SemVer) return caseMatch(needle, element);
  return looselyEqual(element, needle);
}

function inBytes(needle: Value, bytes: Buffer): boolean {
  if (isNumeric(needle)) return bytes.some((byte) => byte === Number(needle));
  if (needle instanceof Binary) return bytes.includes(Buffer.from(needle.bytes));
  return typeof needle === 'string' && bytes.includes(needle);
}
