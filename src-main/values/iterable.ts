import { PuppetError } from './error';
import { MAX_ELEMENTS } from './limits';
import { unaliased } from './types/alias';
import { CHARACTER, exactly, UNIT, variantOf } from './types/core';
import { inferDetailedType } from './types/infer';
import { isType, NumberType, TupleType, type Type } from './types/type';
import { isArray, isHash, PuppetIterator, type Value } from './value';

/** Lazy, so that `break()` and `any` can leave a huge range early. */
function* countUp(from: bigint, to: bigint): Iterable<bigint> {
  for (let current = from; current <= to; current++) {
    if (current - from >= MAX_ELEMENTS) {
      const limit = MAX_ELEMENTS.toLocaleString('en');
      throw new PuppetError(
        'limit',
        `Iterating from ${from} to ${to} would exceed the limit of ${limit} rounds`,
      );
    }
    yield current;
  }
}

/** What iterating over a value gives, or undefined if it is not iterable. A hash gives pairs. */
export function iterate(value: Value): Iterable<Value> | undefined {
  if (isArray(value) || isHash(value) || typeof value === 'string') return value;
  if (typeof value === 'bigint') return value < 0n ? undefined : countUp(0n, value - 1n);
  if (value instanceof PuppetIterator) return value.elements();
  if (!isType(value)) return undefined;
  const type = unaliased(value);
  if (type.kind === 'Enum') return type.values;
  const isRange = type.kind === 'Integer' && typeof type.from === 'bigint' && typeof type.to === 'bigint';
  return isRange ? countUp(BigInt(type.from), BigInt(type.to)) : undefined;
}

/** For a value already known to be iterable. */
export const elementsOf = (value: Value): readonly Value[] =>
  isArray(value) ? value : [...(iterate(value) ?? [])];

export function elementTypeOf(iterable: Value): Type {
  const anyOf = (values: readonly Value[]): Type =>
    values.length > 0 ? variantOf(values.map(inferDetailedType)) : UNIT;
  if (isArray(iterable)) return anyOf(iterable);
  if (isHash(iterable)) return new TupleType([anyOf(iterable.keys()), anyOf(iterable.values())], exactly(2));
  if (iterable instanceof PuppetIterator) return iterable.elementType;
  if (typeof iterable === 'bigint')
    return iterable > 0n ? new NumberType('Integer', 0n, iterable - 1n) : UNIT;
  return isType(iterable) ? unaliased(iterable) : CHARACTER;
}
