import { toNumber, type OnCoercion } from './arithmetic';
import { flatten } from './collections';
import { PuppetError } from './error';
import { parseNumber } from './numbers';
import { lengthOf, sliceCharacters } from './strings';
import { typeNameOf } from './types/infer';
import { withArticle } from './types/mismatch';
import { parameterize } from './types/parameterize';
import { isType } from './types/type';
import { Binary, isArray, isHash, type Value } from './value';

/** What `target[keys]` gives: an element, a slice, a narrower type or a reference. */
export function access(target: Value, keys: readonly Value[], onCoercion?: OnCoercion): Value {
  if (isHash(target)) {
    const found = keys.map((key) => target.get(key) ?? null);
    return found.length === 1 ? (found[0] ?? null) : found.filter((value) => value !== null);
  }
  if (isType(target)) return parameterize(target, keys);
  if (isArray(target)) {
    const [start, count] = positions(target, keys, (key) => toNumber(key, onCoercion));
    return count === undefined
      ? (target.at(start) ?? null)
      : target.slice(...span(target.length, start, count));
  }
  if (typeof target === 'string' || target instanceof Binary) {
    const [start, count = 1] = positions(target, keys, (key) =>
      typeof key === 'string' ? parseNumber(key) : key,
    );
    if (typeof target === 'string') return sliceCharacters(target, ...span(lengthOf(target), start, count));
    return new Binary(target.bytes.slice(...span(target.bytes.length, start, count)));
  }
  throw new PuppetError(
    'bad-operand',
    `Operator '[]' is not applicable to ${withArticle(typeNameOf(target))} value`,
  );
}

function positions(target: Value, keys: readonly Value[], read: (key: Value) => Value): [number, number?] {
  const fault = (problem: string): PuppetError =>
    new PuppetError('bad-index', `${typeNameOf(target)}[] ${problem}`);
  const [start, count, ...extra] = flatten(keys).map((key) => {
    const position = typeof key === 'string' && parseNumber(key) === null ? key : read(key);
    if (typeof position !== 'bigint') throw fault(`expects an Integer index, got ${typeNameOf(key)}`);
    return Number(position);
  });
  if (start === undefined || extra.length > 0) throw fault('takes an index, or an index and a count');
  return [start, count];
}

/** A negative start counts from the end, and so does a negative count, which names the last element taken. */
function span(length: number, start: number, count: number): [start: number, end: number] {
  const from = start < 0 ? length + start : start;
  const to = count < 0 ? length + count + 1 : from + count;
  return [Math.max(from, 0), Math.max(to, 0)];
}
