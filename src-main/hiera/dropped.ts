import { identityOf, isArray, isHash, rubyToS, type Value } from '../values';
import { flatten } from './merge';

export interface Dropped {
  readonly path: readonly string[];
  readonly value: Value;
}

/** The parts of one level's value that a merge left out of its result. */
export function droppedFrom(
  given: Value,
  merged: Value | undefined,
  path: readonly string[] = [],
): Dropped[] {
  if (isHash(given) && isHash(merged)) {
    return given
      .entries()
      .flatMap(([key, value]) => droppedFrom(value, merged.get(key), [...path, rubyToS(key)]));
  }
  if (isArray(merged) && (isArray(given) || path.length === 0)) {
    const kept = new Set(flatten(merged).map(identityOf));
    const hashes = merged.filter(isHash);
    const survives = (item: Value): boolean =>
      kept.has(identityOf(item)) ||
      (isHash(item) && hashes.some((other) => droppedFrom(item, other, path).length === 0));
    const lost = flatten(given).filter((item) => !survives(item));
    return lost.length > 0 ? [{ path, value: lost }] : [];
  }
  return merged !== undefined && identityOf(given) === identityOf(merged) ? [] : [{ path, value: given }];
}
