import { diffArrays } from 'diff';
import type { Json } from '../../../src-shared/catalog';
import { MOST_CHANGED_LINES } from '../../../src-shared/diff/details';
import type { Difference } from '../../../src-shared/diff/change';
import { writeJson } from '../../../src-shared/json';
import { Deferred, isArray, PuppetHash, Sensitive, type Value } from '../../values';
import { isHash } from './side';

type Maybe = Json | undefined;

export const ownValue = (hash: Record<string, Json> | undefined, key: string): Maybe =>
  hash && Object.hasOwn(hash, key) ? hash[key] : undefined;

export const keysOfBoth = (a: object = {}, b: object = {}): string[] => [
  ...new Set([...Object.keys(a), ...Object.keys(b)]),
];

export const sameInOrder = (a: Maybe, b: Maybe): boolean =>
  a === b || (a !== undefined && b !== undefined && writeJson(a) === writeJson(b));

/** A saved catalog has a Binary where the compiler has a string in Ruby's binary encoding. */
const isBinaryOf = (text: Maybe, other: Maybe): boolean =>
  typeof text === 'string' &&
  isHash(other) &&
  other.__ptype === 'Binary' &&
  other.__pvalue === Buffer.from(text).toString('base64');

/** The order of a hash's keys counts only in a Deferred, whose function sees it. `1`, `1.0` and `'1'` all differ. */
export function sameValue(a: Maybe, b: Maybe): boolean {
  if (a === b || isBinaryOf(a, b) || isBinaryOf(b, a)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => sameValue(item, b[index]));
  if (isHash(a) && isHash(b) && a.__ptype !== 'Deferred')
    return keysOfBoth(a, b).every((key) => sameValue(ownValue(a, key), ownValue(b, key)));
  return sameInOrder(a, b);
}

/** The functions that a value leaves for the agent to call. */
export function deferredIn(value: Value): string[] {
  if (value instanceof Deferred) return [value.name.replace(/^::/, ''), ...value.args.flatMap(deferredIn)];
  if (value instanceof Sensitive) return deferredIn(value.value);
  if (value instanceof PuppetHash) return value.values().flatMap(deferredIn);
  return isArray(value) ? value.flatMap(deferredIn) : [];
}

/** A rich value, such as a Sensitive one, is compared whole. */
const isPlainHash = (value: Maybe): value is Record<string, Json> => isHash(value) && !('__ptype' in value);

/** The innermost places at which two values differ. */
export function differencesOf(from: Maybe, to: Maybe, path: Difference['path'] = []): Difference[] {
  if (sameValue(from, to)) return [];
  if (isPlainHash(from) && isPlainHash(to)) {
    return keysOfBoth(from, to).flatMap((key) =>
      differencesOf(ownValue(from, key), ownValue(to, key), [...path, key]),
    );
  }
  return (
    (Array.isArray(from) && Array.isArray(to) && arrayDifferences(from, to, path)) || [{ path, from, to }]
  );
}

/** Lines items up first, so that one inserted item does not show as a change to every later one. */
function arrayDifferences(from: Json[], to: Json[], path: Difference['path']): Difference[] | undefined {
  const runs = diffArrays(from, to, { comparator: sameValue, maxEditLength: MOST_CHANGED_LINES });
  const differences: Difference[] = [];
  let [fromIndex, toIndex] = [0, 0];
  let removed: Json[] = [];
  const flush = (added: Json[]): void => {
    for (let offset = 0; offset < Math.max(removed.length, added.length); offset++) {
      const index = (offset < added.length ? toIndex : fromIndex) + offset;
      differences.push(...differencesOf(removed[offset], added[offset], [...path, index]));
    }
    fromIndex += removed.length;
    toIndex += added.length;
    removed = [];
  };
  for (const run of runs ?? []) {
    if (run.removed) removed = run.value;
    else flush(run.added ? run.value : []);
    if (!run.added && !run.removed) [fromIndex, toIndex] = [fromIndex + run.count, toIndex + run.count];
  }
  flush([]);
  return runs && differences;
}

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
