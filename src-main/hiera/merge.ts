import {
  isArray,
  isHash,
  isRich,
  isTruthy,
  PuppetHash,
  puppetLiteral,
  typeNameOf,
  type Value,
} from '../values';
import { deepMerge, unique, type DeepMergeOptions } from './deep-merge';
import { HieraError } from './error';

/** How the values found at several places become one. Merging goes pairwise, from the highest priority down. */
export interface Strategy {
  readonly name: 'first' | 'unique' | 'hash' | 'deep';
  /** Undefined when the first value found ends the search. */
  readonly combine?: (upper: Value, lower: Value) => Value;
  /** Applied to the first value found among several places. */
  readonly start?: (value: Value) => Value;
  /** Applied to the value when there is only one place to look. */
  readonly alone?: (value: Value) => Value;
}

export const FIRST: Strategy = { name: 'first' };

export const HASH: Strategy = {
  name: 'hash',
  combine: (upper, lower) => new PuppetHash([...mergeableHash(lower), ...mergeableHash(upper)]),
};

export const UNIQUE: Strategy = {
  name: 'unique',
  combine: (upper, lower) => unique([...mergeableItems(upper), ...mergeableItems(lower)]),
  start: flatten,
  alone: (value) => (isArray(value) ? unique(value) : value),
};

export function flatten(value: Value): Value[] {
  return isArray(value) ? value.flatMap(flatten) : [value];
}

function isData(value: Value): boolean {
  if (isArray(value)) return value.every(isData);
  if (!isHash(value)) return !isRich(value);
  return value.entries().every(([key, item]) => typeof key === 'string' && isData(item));
}

function mergeableHash(value: Value): PuppetHash {
  if (isHash(value) && isData(value)) return value;
  const found = isHash(value)
    ? 'a hash with a key that is not a string, or a value that is not plain data'
    : describe(value);
  throw new HieraError('hiera-merge', `A hash merge needs a hash at every level, but one level has ${found}`);
}

const SCALAR_KINDS = new Set(['regexp', 'semver', 'timestamp', 'timespan']);

function mergeableItems(value: Value): Value[] {
  const isScalar = isRich(value) ? SCALAR_KINDS.has(value.kind) : value !== null && !isHash(value);
  if (isArray(value) ? isData(value) : isScalar) return flatten(value);
  const message = `A unique merge needs an array or a single value at every level, but one level has ${describe(value)}`;
  throw new HieraError('hiera-merge', message);
}

const describe = (value: Value): string =>
  value === null ? 'undef' : `a value of type ${typeNameOf(value)}`;

/** `reversed` is Hiera 3's `deep`, in which the lower level wins. */
export function deepStrategy(options: DeepMergeOptions, reversed = false): Strategy {
  return {
    name: 'deep',
    combine: (upper, lower) =>
      reversed ? deepMerge(lower, upper, options) : deepMerge(upper, lower, options),
  };
}

export function deepMergeOptions(given: PuppetHash): DeepMergeOptions {
  const flag = (name: string): boolean => isTruthy(given.get(name) ?? null);
  const text = (name: string): string | undefined => {
    const value = given.get(name);
    return typeof value === 'string' ? value : undefined;
  };
  if (text('knockout_prefix') === '') throw new HieraError('hiera-merge', 'knockout_prefix cannot be empty');
  return {
    knockoutPrefix: text('knockout_prefix'),
    sortMergedArrays: flag('sort_merged_arrays'),
    mergeHashArrays: flag('merge_hash_arrays'),
    overwriteArrays: flag('overwrite_arrays'),
    preserveUnmergeables: flag('preserve_unmergeables'),
    unpackArrays: text('unpack_arrays'),
  };
}

const DEEP_OPTION_TYPES = new Map<Value, string>([
  ['knockout_prefix', 'string'],
  ['merge_debug', 'boolean'],
  ['merge_hash_arrays', 'boolean'],
  ['sort_merged_arrays', 'boolean'],
]);

const PLAIN_STRATEGIES = new Map<Value, Strategy>([
  ['first', FIRST],
  ['default', FIRST],
  ['unique', UNIQUE],
  ['hash', HASH],
  ['deep', deepStrategy({})],
]);

/** From the `merge` of a `lookup` call or of `lookup_options`: a name, or a hash with `strategy`. */
export function parseStrategy(merge: Value): Strategy {
  if (!isTruthy(merge)) return FIRST;
  const options = isHash(merge) ? merge : PuppetHash.of({ strategy: merge });
  const name = options.get('strategy') ?? null;
  if (name === null) throw new HieraError('hiera-merge', "A merge given as a hash needs the key 'strategy'");
  if (name === 'unconstrained_deep' || name === 'reverse_deep') {
    return deepStrategy(deepMergeOptions(options), name === 'reverse_deep');
  }
  const plain = PLAIN_STRATEGIES.get(name);
  if (!plain) {
    const message = `Unknown merge strategy ${puppetLiteral(name)}: use 'first', 'unique', 'hash' or 'deep'`;
    throw new HieraError('hiera-merge', message);
  }
  for (const [option, value] of options) if (option !== 'strategy') checkOption(plain, option, value);
  return options.size === 1 ? plain : deepStrategy(deepMergeOptions(options));
}

function checkOption({ name }: Strategy, option: Value, value: Value): void {
  const type = name === 'deep' ? DEEP_OPTION_TYPES.get(option) : undefined;
  if (!type) throw new HieraError('hiera-merge', `A ${name} merge has no option ${puppetLiteral(option)}`);
  if (value !== null && typeof value !== type) {
    throw new HieraError('hiera-merge', `The merge option ${puppetLiteral(option)} must be a ${type}`);
  }
}

/** Asks each place in turn, as far as the strategy needs to. Undefined means not found. */
export function gather<Place>(
  strategy: Strategy,
  places: readonly Place[],
  find: (place: Place) => Value | undefined,
): Value | undefined {
  const { combine, start, alone } = strategy;
  let result: Value | undefined;
  for (const place of places) {
    const value = find(place);
    if (value === undefined) continue;
    if (!combine) return value;
    if (result !== undefined) result = combine(result, value);
    else result = (places.length === 1 ? alone : start)?.(value) ?? value;
  }
  return result;
}
