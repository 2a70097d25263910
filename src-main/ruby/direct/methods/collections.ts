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
import {
  asIndex,
  asKey,
  bounds,
  decline,
  equal,
  order,
  pairsOf,
  type Range,
  RubyObject,
  RubySymbol,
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
  if (flat.some((item) => item instanceof RubyObject && !(item instanceof RubySymbol))) decline('flatten');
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

const asEntry = (pair: Value): Entry =>
  isArray(pair) && pair.length === 2 ? [asKey(pair[0] ?? null), pair[1] ?? null] : decline('no pair');

function reduce(items: List, initial: Value, block: Block): Value {
  return items.reduce<Value>((memo, item) => block(memo, item), initial);
}

/** Gives the last that was removed. */
function removeAll(items: Value[], isUnwanted: (item: Value) => boolean): Value | undefined {
  const [kept, removed] = [items.filter((item) => !isUnwanted(item)), items.findLast(isUnwanted)];
  items.length = kept.length;
  kept.forEach((item, index) => (items[index] = item));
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
      'sort_by{}': (self: Enumerable, call: Call) => sortedBy(itemsOf(self, call), call.block),
    },
  });

const arrayMethods = (): Method[] =>
  methodsOf('Array', {
    reading: {
      'to_a to_ary': (self: List) => self,
      'size length': (self: List) => BigInt(self.length),
      'empty?': (self: List) => self.length === 0,
      first: (self: List) => self[0] ?? null,
      last: (self: List) => self.at(-1) ?? null,
      '[](Integer)': (self: List, index: bigint) => self.at(asIndex(index)) ?? null,
      'include? member?(Any)': (self: List, wanted: Value) => self.some((item) => equal(item, wanted)),
      join: (self: List) => join(self, ''),
      'join *(String)': join,
    },
    making: {
      'dup clone': (self: List) => [...self],
      '[](Integer, Integer)': (self: List, start: bigint, count: bigint) => slice(self, start, count),
      '[](Range)': (self: List, range: Range) => slice(self, range),
      '+(Array)': (self: List, other: List) => [...self, ...other],
      '-(Array)': (self: List, other: List) => {
        const isInOther = among(other);
        return self.filter((item) => !isInOther(item));
      },
      '&(Array)': (self: List, other: List) => unique(self).filter(among(other)),
      '|(Array)': (self: List, other: List) => unique([...self, ...other]),
      flatten: flattened,
      compact: (self: List) => self.filter((item) => item !== null),
      uniq: unique,
      reverse: (self: List) => self.toReversed(),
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
      shift: (self: Value[]) => self.shift() ?? null,
      pop: (self: Value[]) => self.pop() ?? null,
      'delete(Any)': (self: Value[], unwanted: Value) =>
        removeAll(self, (item) => equal(item, unwanted)) ?? null,
    },
  });

/** These yield the key and the value as two arguments. */
const filtered = (hash: PuppetHash, block: Block, wanted: boolean): PuppetHash =>
  new PuppetHash(hash.entries().filter(([key, item]) => isTruthy(block(key, item)) === wanted));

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
  ...methodsOf('Hash.', {
    making: { '[](Array)': (_: Value, pairs: List) => new PuppetHash(pairs.map(asEntry)) },
  }),
];
