/** Arrays, hashes and ranges of integers. */
import {
  type Entry,
  flatten,
  isArray,
  isHash,
  isTruthy,
  joinWithinLimit,
  PuppetHash,
  type Value,
} from '../../../values';
import { Raised } from '../exceptions';
import { withoutJumps } from '../frame';
import {
  asIndex,
  asKey,
  bounds,
  decline,
  equal,
  isPlain,
  order,
  pairsOf,
  type Range,
  sameness,
  toS,
} from '../objects';
import { type Block, type Call, type Method, methodsOf } from './declare';
import { integersIn } from './scalars';

type List = readonly Value[];
type Enumerable = List | PuppetHash | Range;

/** A hash yields each key with its value as one array. */
const itemsOf = (self: Enumerable, call: Call): List =>
  isArray(self) ? self : isHash(self) ? pairsOf(self) : integersIn(self, call);

const holds = (block: Block) => (item: Value) => isTruthy(block(item));

const join = (items: List, separator: string): string =>
  joinWithinLimit(items, separator, (item) => (isArray(item) ? join(item, separator) : toS(item)));

/** Ruby first asks each element whether it can be an array, which some of the stand-in's objects could answer. */
function flattened(items: List): Value[] {
  const flat = flatten(items);
  if (!flat.every(isPlain)) decline('flatten');
  return flat;
}

function unique(items: List): Value[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(sameness(item)).size);
}

function among(items: List): (item: Value) => boolean {
  const known = new Set(items.map(sameness));
  return (item) => known.has(sameness(item));
}

function slice(items: List, at: bigint | Range, count?: bigint): Value {
  const within = bounds(items.length, at, count);
  return within ? items.slice(...within) : null;
}

const sortedBy = (items: List, keyOf: (item: Value) => Value): Value[] =>
  items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((one, other) => order(one.key, other.key))
    .map(({ item }) => item);

const LONGEST_SORTED = 100;

/**
 * Which pairs Ruby compares is its own affair. So the block is asked about all of them, must change nothing,
 * and must give one consistent order. Ties keep their places, as in `compat/stable_sort.rb`.
 */
function sortedWith(items: List, { run, place, block }: Call): Value[] {
  if (items.length > LONGEST_SORTED) decline('a long sort');
  const { changes } = run;
  const isAfter = (one: Value, other: Value): boolean => {
    try {
      place.lastMatch = undefined;
      const answer = withoutJumps(() => block(one, other));
      return typeof answer === 'bigint' && run.changes === changes
        ? answer > 0n
        : decline('an unusual order');
    } catch (thrown) {
      throw thrown instanceof Raised ? decline('an exception in a sort') : thrown;
    } finally {
      place.lastMatch = undefined;
    }
  };
  const ranked = items.map((item) => ({ item, rank: 0 }));
  ranked.forEach((later, index) => {
    for (const earlier of ranked.slice(0, index))
      (isAfter(earlier.item, later.item) ? earlier : later).rank++;
  });
  return ranked
    .sort((one, other) => one.rank - other.rank)
    .map(({ item, rank }, index) => (rank === index ? item : decline('an inconsistent order')));
}

const asEntry = (pair: Value): Entry =>
  isArray(pair) && pair.length === 2 ? [asKey(pair[0] ?? null), pair[1] ?? null] : decline('no pair');

function reduce(items: List, initial: Value, block: Block): Value {
  return items.reduce<Value>((memo, item) => block(memo, item), initial);
}

function replace(items: Value[], others: List): Value {
  items.length = others.length;
  others.forEach((item, index) => (items[index] = item));
  return items;
}

/** Gives the last that was removed. */
function removeAll(items: Value[], isUnwanted: (item: Value) => boolean): Value | undefined {
  const [kept, removed] = [items.filter((item) => !isUnwanted(item)), items.findLast(isUnwanted)];
  replace(items, kept);
  return removed;
}

function append(items: Value[], more: List): Value {
  for (const item of [...more]) items.push(item);
  return items;
}

const enumerableMethods = (): Method[] =>
  methodsOf('Array Hash Range', {
    reading: {
      'each{}': (self: Enumerable, call: Call) => {
        for (const item of itemsOf(self, call)) call.block(item);
        return self;
      },
      'each_with_index{}': (self: Enumerable, call: Call) => {
        itemsOf(self, call).forEach((item, index) => call.block(item, BigInt(index)));
        return self;
      },
      'each_with_object(Any){}': (self: Enumerable, memo: Value, call: Call) => {
        for (const item of itemsOf(self, call)) call.block(item, memo);
        return memo;
      },
      'inject reduce(Any){}': (self: Enumerable, initial: Value, call: Call) =>
        reduce(itemsOf(self, call), initial, call.block),
      'inject reduce{}': (self: Enumerable, call: Call) => {
        const [first = null, ...rest] = itemsOf(self, call);
        return reduce(rest, first, call.block);
      },
      'any?': (self: Enumerable, call: Call) => itemsOf(self, call).some(isTruthy),
      'any?{}': (self: Enumerable, call: Call) => itemsOf(self, call).some(holds(call.block)),
      'all?{}': (self: Enumerable, call: Call) => itemsOf(self, call).every(holds(call.block)),
      'find detect{}': (self: Enumerable, call: Call) => itemsOf(self, call).find(holds(call.block)) ?? null,
      count: (self: Enumerable, call: Call) => BigInt(itemsOf(self, call).length),
      min: (self: Enumerable, call: Call) => itemsOf(self, call).toSorted(order)[0] ?? null,
      max: (self: Enumerable, call: Call) => itemsOf(self, call).toSorted(order).at(-1) ?? null,
    },
    making: {
      'map collect{}': (self: Enumerable, call: Call) => itemsOf(self, call).map((item) => call.block(item)),
      sort: (self: Enumerable, call: Call) => itemsOf(self, call).toSorted(order),
      'sort{}': (self: Enumerable, call: Call) => sortedWith(itemsOf(self, call), call),
      'sort_by{}': (self: Enumerable, call: Call) => sortedBy(itemsOf(self, call), call.block),
    },
  });

const arrayMethods = (): Method[] =>
  methodsOf('Array', {
    reading: {
      'to_a to_ary': (self: List) => self,
      // A clone of a frozen array, such as a fact, is frozen too.
      clone: (self: List, { run }: Call) => (run.owns(self) ? run.own([...self]) : [...self]),
      'size length': (self: List) => BigInt(self.length),
      'empty?': (self: List) => self.length === 0,
      first: (self: List) => self[0] ?? null,
      last: (self: List) => self.at(-1) ?? null,
      '[](Integer)': (self: List, index: bigint) => self.at(asIndex(index)) ?? null,
      'include? member?(Any)': (self: List, wanted: Value) => self.some((item) => equal(item, wanted)),
      'index(Any)': (self: List, wanted: Value) => {
        const index = self.findIndex((item) => equal(item, wanted));
        return index < 0 ? null : BigInt(index);
      },
      join: (self: List) => join(self, ''),
      'join *(String)': join,
    },
    making: {
      dup: (self: List) => [...self],
      '[](Integer, Integer)': (self: List, start: bigint, count: bigint) => slice(self, start, count),
      '[](Range)': (self: List, range: Range) => slice(self, range),
      '+(Array)': (self: List, other: List) => [...self, ...other],
      '-(Array)': (self: List, other: List) => {
        const isInOther = among(other);
        return self.filter((item) => !isInOther(item));
      },
      '&(Array)': (self: List, other: List) => unique(self).filter(among(other)),
      '|(Array)': (self: List, other: List) => unique([...self, ...other]),
      'drop(Integer)': (self: List, count: bigint) =>
        count < 0n ? decline('a negative count') : self.slice(asIndex(count)),
      flatten: flattened,
      compact: (self: List) => self.filter((item) => item !== null),
      uniq: unique,
      reverse: (self: List) => self.toReversed(),
      'product(Array)': (self: List, other: List, { run }: Call) => {
        run.spend(self.length * other.length);
        return self.flatMap((item) => other.map((partner) => [item, partner]));
      },
      'zip(Array)': (self: List, other: List) => self.map((item, index) => [item, other[index] ?? null]),
      'select filter{}': (self: List, { block }: Call) => self.filter(holds(block)),
      'reject{}': (self: List, { block }: Call) => self.filter((item) => !isTruthy(block(item))),
      to_h: (self: List) => new PuppetHash(self.map(asEntry)),
    },
    changing: {
      '<< push(Any)': (self: Value[], item: Value) => append(self, [item]),
      'concat(Array)': append,
      'delete_at(Integer)': (self: Value[], index: bigint) =>
        asIndex(index) < -self.length ? null : (self.splice(asIndex(index), 1)[0] ?? null),
      '[]=(Integer, Any)': (self: Value[], index: bigint, item: Value) =>
        index < 0n || index > self.length
          ? decline('an index outside the array')
          : (self[asIndex(index)] = item),
      'compact!': (self: Value[]) => (removeAll(self, (item) => item === null) === undefined ? null : self),
      'flatten!': (self: Value[]) => (self.some(isArray) ? replace(self, flattened(self)) : null),
      'sort!': (self: Value[]) => replace(self, self.toSorted(order)),
      'unshift(Any)': (self: Value[], item: Value) => replace(self, [item, ...self]),
      shift: (self: Value[]) => self.shift() ?? null,
      pop: (self: Value[]) => self.pop() ?? null,
      'delete(Any)': (self: Value[], unwanted: Value) =>
        removeAll(self, (item) => equal(item, unwanted)) ?? null,
    },
  });

/** These yield the key and the value as two arguments. */
const filtered = (hash: PuppetHash, block: Block, wanted: boolean): PuppetHash =>
  new PuppetHash(hash.entries().filter(([key, item]) => isTruthy(block(key, item)) === wanted));

function merged(hash: PuppetHash, other: PuppetHash, { run, block }: Call): Value {
  const result = new PuppetHash(hash);
  return run.unchanged(other, () => {
    for (const [key, item] of other)
      result.set(key, result.has(key) ? block(key, result.get(key) ?? null, item) : item);
    return result;
  });
}

function hashOfAlternating(items: List): PuppetHash {
  if (items.length % 2 !== 0) decline('an odd number of arguments');
  return new PuppetHash(
    Array.from({ length: items.length / 2 }, (_, at) => asEntry(items.slice(2 * at, 2 * at + 2))),
  );
}

const hashMethods = (): Method[] =>
  methodsOf('Hash', {
    reading: {
      'size length': (self: PuppetHash) => BigInt(self.size),
      'empty?': (self: PuppetHash) => self.size === 0,
      '[](Any)': (self: PuppetHash, key: Value) => self.get(asKey(key)) ?? null,
      'key? has_key? include? member?(Any)': (self: PuppetHash, key: Value) => self.has(asKey(key)),
      'fetch(Any)': (self: PuppetHash, key: Value) =>
        self.has(asKey(key)) ? (self.get(key) ?? null) : decline('a missing key'),
      'fetch(Any, Any)': (self: PuppetHash, key: Value, otherwise: Value) =>
        self.has(asKey(key)) ? (self.get(key) ?? null) : otherwise,
      'each_pair{}': (self: PuppetHash, { block }: Call) => {
        for (const pair of pairsOf(self)) block(pair);
        return self;
      },
      'each_key{}': (self: PuppetHash, { block }: Call) => {
        for (const [key] of self) block(key);
        return self;
      },
      'each_value{}': (self: PuppetHash, { block }: Call) => {
        for (const [, item] of self) block(item);
        return self;
      },
    },
    making: {
      dup: (self: PuppetHash) => new PuppetHash(self),
      keys: (self: PuppetHash) => self.keys(),
      values: (self: PuppetHash) => self.values(),
      to_a: pairsOf,
      'merge(Hash)': (self: PuppetHash, other: PuppetHash) => new PuppetHash([...self, ...other]),
      'merge(Hash){}': merged,
      'select filter{}': (self: PuppetHash, { block }: Call) => filtered(self, block, true),
      'reject{}': (self: PuppetHash, { block }: Call) => filtered(self, block, false),
    },
    changing: {
      '[]= store(Any, Any)': (self: PuppetHash, key: Value, item: Value) => {
        self.set(asKey(key), item);
        return item;
      },
      'merge! update(Hash)': (self: PuppetHash, other: PuppetHash) => {
        for (const [key, item] of other) self.set(key, item);
        return self;
      },
      'delete(Any)': (self: PuppetHash, key: Value) => {
        const item = self.get(asKey(key)) ?? null;
        self.delete(key);
        return item;
      },
      'delete_if{}': (self: PuppetHash, { block }: Call) => {
        for (const [key, item] of self) if (isTruthy(block(key, item))) self.delete(key);
        return self;
      },
    },
  });

export const collectionMethods = (): Method[] => [
  ...enumerableMethods(),
  ...arrayMethods(),
  ...hashMethods(),
  ...methodsOf('Range', { making: { to_a: integersIn } }),
  ...methodsOf('Array.', {
    making: {
      'new(Integer, Any)': (_: Value, size: bigint, item: Value) =>
        size < 0n ? decline('a negative size') : new Array<Value>(asIndex(size)).fill(item),
    },
  }),
  ...methodsOf('Hash.', {
    making: {
      new: () => new PuppetHash(),
      '[](Array)': (_: Value, pairs: List) => new PuppetHash(pairs.map(asEntry)),
      '[](*)': (_: Value, items: List) => hashOfAlternating(items),
    },
  }),
];
