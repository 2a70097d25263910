import { ANY_SIZE, exactly } from './core';
import type { Size, TupleType, Type } from './type';

export const fitsSize = (size: Size | null, count: number): boolean =>
  size === null || (size.min <= count && count <= size.max);

/** An absent size is any size. */
export function coversSize(outer: Size | null, inner: Size | null): boolean {
  const { min, max } = inner ?? ANY_SIZE;
  return fitsSize(outer, min) && fitsSize(outer, max);
}

export const sizeOfTuple = ({ size, types }: TupleType): Size =>
  size ?? (types.length > 0 ? exactly(types.length) : ANY_SIZE);

/** Undefined for a bare `Tuple`, which takes anything. */
export const tupleMember = ({ types }: TupleType, index: number): Type | undefined =>
  types[index] ?? types.at(-1);

export function describeSize({ min, max }: Size): string {
  if (min === max) return String(min);
  if (max === Infinity) return `at least ${min}`;
  return min === 0 ? `at most ${max}` : `between ${min} and ${max}`;
}
