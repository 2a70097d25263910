import {
  identityOf,
  isArray,
  isHash,
  isNumeric,
  isTruthy,
  matchRegex,
  PuppetHash,
  type Value,
} from '../values';
import { HieraError } from './error';

export interface DeepMergeOptions {
  /** A regular expression, as it is for Ruby's deep_merge, though nearly always a plain `--`. */
  readonly knockoutPrefix?: string;
  readonly sortMergedArrays?: boolean;
  readonly mergeHashArrays?: boolean;
  readonly overwriteArrays?: boolean;
  /** Keep the lower value where the two cannot be merged. */
  readonly preserveUnmergeables?: boolean;
  /** Splits strings in arrays at this text. */
  readonly unpackArrays?: string;
}

export const unique = (items: readonly Value[]): Value[] => [
  ...new Map(items.map((item) => [identityOf(item), item])).values(),
];

/** Lays `upper` over `lower`, with the results of the deep_merge gem that Hiera uses, oddities included. */
export function deepMerge(upper: Value, lower: Value, options: DeepMergeOptions): Value {
  if (upper === null) return lower;
  if (!isTruthy(lower) && !options.preserveUnmergeables) return upper;
  if (isHash(upper)) {
    if (isHash(lower)) return mergeHashes(upper, lower, options);
    return upper.size === 0 || options.preserveUnmergeables ? lower : replacing(upper, options);
  }
  if (isArray(upper)) return mergeArrayOver(upper, lower, options);
  if (options.preserveUnmergeables) return lower;
  return knockedOut(upper, options) === undefined ? upper : '';
}

function mergeHashes(upper: PuppetHash, lower: PuppetHash, options: DeepMergeOptions): PuppetHash {
  const merged = new PuppetHash(lower);
  for (const [key, value] of upper) {
    const below = lower.get(key) ?? null;
    merged.set(key, isTruthy(below) ? deepMerge(value, below, options) : withNothingBelow(value, options));
  }
  return merged;
}

/** The gem puts the hash in place at its first key, and then goes on to merge the other keys with themselves. */
const replacing = (hash: PuppetHash, options: DeepMergeOptions): PuppetHash =>
  new PuppetHash(
    hash
      .entries()
      .map(([key, value], index) => [key, index === 0 ? value : withNothingBelow(value, options, true)]),
  );

/** The gem merges such a value with a shallow copy of itself, which drops repeats and applies knockouts. */
function withNothingBelow(value: Value, options: DeepMergeOptions, shared = false): Value {
  if (isHash(value)) {
    return new PuppetHash(value.entries().map(([key, item]) => [key, withNothingBelow(item, options, true)]));
  }
  const own = shared && isArray(value) ? knockOutInPlace(value, options) : value;
  return deepMerge(own, own, options);
}

/** One array that is both sides of a merge shrinks while it is walked, so a knockout also takes a neighbour. */
function knockOutInPlace(array: readonly Value[], options: DeepMergeOptions): readonly Value[] {
  if (options.knockoutPrefix === undefined) return array;
  if (array.includes(options.knockoutPrefix)) return [];
  let items = [...array];
  let [read, written] = [0, 0];
  while (read < items.length) {
    const item = items[read++] ?? null;
    const target = knockedOut(item, options);
    if (target === undefined) items[written++] = item;
    else items = items.filter((other) => other !== target && other !== item);
  }
  return items.slice(0, written);
}

function mergeArrayOver(array: readonly Value[], below: Value, options: DeepMergeOptions): Value {
  if (options.overwriteArrays) return array;
  let upper = unpacked(array, options);
  let lower: Value = isArray(below) ? unpacked(below, options) : below;
  if (options.knockoutPrefix !== undefined && upper.includes(options.knockoutPrefix)) {
    lower = isArray(lower) ? [] : null;
  }
  const removed = new Set<Value>();
  upper = upper.filter((item) => {
    const target = knockedOut(item, options);
    if (target !== undefined) removed.add(item).add(target);
    return target === undefined;
  });
  if (!isArray(lower)) return options.preserveUnmergeables ? lower : upper;
  const merged = joinArrays(
    upper,
    removed.size ? lower.filter((item) => !removed.has(item)) : lower,
    options,
  );
  return options.sortMergedArrays ? merged.sort(compare) : merged;
}

function joinArrays(upper: readonly Value[], lower: readonly Value[], options: DeepMergeOptions): Value[] {
  if (!options.mergeHashArrays || !upper.every(isHash) || !lower.every(isHash))
    return unique([...lower, ...upper]);
  const paired = lower.map((item, index) => deepMerge(upper[index] ?? null, item, options));
  return [...paired, ...upper.slice(lower.length)];
}

function unpacked(items: readonly Value[], { unpackArrays }: DeepMergeOptions): readonly Value[] {
  if (!unpackArrays) return items;
  return items.flatMap<Value>((item) => (typeof item === 'string' ? item.split(unpackArrays) : [item]));
}

/** What `value` asks to have removed, if it starts with the knockout prefix. */
function knockedOut(value: Value, { knockoutPrefix }: DeepMergeOptions): string | undefined {
  if (knockoutPrefix === undefined || typeof value !== 'string') return undefined;
  const match = matchRegex(`^${knockoutPrefix}`, value);
  return match && match.end > match.start ? value.slice(0, match.start) + value.slice(match.end) : undefined;
}

function compare(a: Value, b: Value): number {
  if (typeof a === 'string' && typeof b === 'string') return Buffer.compare(Buffer.from(a), Buffer.from(b));
  if (isNumeric(a) && isNumeric(b)) return a < b ? -1 : a > b ? 1 : 0;
  if (isArray(a) && isArray(b)) {
    const orders = a.slice(0, b.length).map((item, index) => compare(item, b[index] ?? null));
    return orders.find((order) => order !== 0) ?? a.length - b.length;
  }
  if (identityOf(a) === identityOf(b)) return 0;
  throw new HieraError('hiera-merge', 'sort_merged_arrays can only sort arrays of strings or of numbers');
}
