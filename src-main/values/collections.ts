import { identityOf } from './hash';
import { checkCount } from './limits';
import { isArray, type Value } from './value';

/** The elements of nested arrays, in order. */
export function flatten(values: readonly Value[]): Value[] {
  const flat: Value[] = [];
  const pending = values.toReversed();
  // Arrays count too, or a deep pile of empty ones would never reach the limit.
  for (let visited = 0, next = pending.pop(); next !== undefined; next = pending.pop()) {
    checkCount(++visited);
    if (isArray(next)) for (const element of next.toReversed()) pending.push(element);
    else flat.push(next);
  }
  return flat;
}

/** Keeps the first of the values that have the same key. Case matters, and 1 is not 1.0. */
export function distinct<Item extends Value>(
  values: readonly Item[],
  keyOf: (value: Item) => Value = (value) => value,
): Item[] {
  const seen = new Set<string>();
  return values.filter((value) => {
    const identity = identityOf(keyOf(value));
    return !seen.has(identity) && seen.add(identity);
  });
}

export function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
}
