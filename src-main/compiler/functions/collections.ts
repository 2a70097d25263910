import {
  charactersOf,
  distinct,
  elementsOf,
  flatten,
  isArray,
  isHash,
  isNumeric,
  joinWithinLimit,
  lengthOf,
  naturalOrder,
  PuppetError,
  PuppetHash,
  rubyToS,
  typeNameOf,
  type Binary,
  type Sensitive,
  type Value,
} from '../../values';
import type { Block } from '../context';
import { passTo, roundsOf } from './blocks';
import { builtin, overload, withBlock, type Builtin } from './declare';
import { admittingInJoin } from './inspection';

type Sized = readonly Value[] | PuppetHash | string | Binary;

function sizeOf(value: Sized): bigint {
  if (typeof value === 'string') return BigInt(lengthOf(value));
  return BigInt(isArray(value) ? value.length : isHash(value) ? value.size : value.bytes.length);
}

const LENGTH = [overload('(Variant[Collection, String, Binary] $value) >> Integer[0]', sizeOf)];

/** Ruby's `Array#join`, which goes into nested arrays. */
export const join = (values: readonly Value[], separator = ''): string =>
  joinWithinLimit(values, separator, (value) => (isArray(value) ? join(value, separator) : rubyToS(value)));

/** The order that a lambda gives or, without one, the natural order. */
export function comparator(block: Block | undefined): (left: Value, right: Value) => number {
  return (left, right) => {
    const order = block ? block.call([left, right]) : naturalOrder(left, right);
    if (isNumeric(order)) return Number(order);
    const reason = block ? ': the lambda must give a number' : '';
    throw new PuppetError(
      'bad-operand',
      `Comparison of ${typeNameOf(left)} with ${typeNameOf(right)} failed${reason}`,
    );
  };
}

function sort(block: Block | undefined, values: readonly Value[]): Value[] {
  const compare = comparator(block);
  // JavaScript offers each pair the other way round from Ruby, which shows in a lambda that is not symmetric.
  return values.toSorted((later, earlier) => -compare(earlier, later));
}

/** Ruby does not call the lambda when there is nothing to compare. */
const unique = (block: Block | undefined, values: readonly Value[]): readonly Value[] =>
  values.length > 1 ? distinct(values, (value) => passTo(block, value)) : values;

/** From each group of keys whose values count as the same, to those values. */
function uniqueInHash(block: Block | undefined, hash: PuppetHash): PuppetHash {
  const groups = new PuppetHash();
  for (const { key, value } of roundsOf(hash)) {
    const sameness = passTo(block, value);
    const keys = groups.get(sameness);
    groups.set(sameness, isArray(keys) ? [...keys, key] : [key]);
  }
  const valuesOf = (keys: Value): Value => distinct(elementsOf(keys).map((key) => hash.get(key) ?? null));
  return new PuppetHash(groups.values().map((keys) => [keys, valuesOf(keys)]));
}

export const COLLECTION_FUNCTIONS: readonly Builtin[] = [
  builtin('length', 'Counts elements, characters or bytes.', LENGTH),
  builtin('size', 'Counts elements, characters or bytes; the same as length.', LENGTH),
  builtin('empty', 'Tells whether a value holds nothing. Undef is empty, and a number never is.', [
    overload(
      '(Variant[Collection, String, Binary] $value) >> Boolean',
      (value: Sized) => sizeOf(value) === 0n,
    ),
    overload('(Sensitive[String] $value) >> Boolean', ({ value }: Sensitive) => value === ''),
    overload('(Optional[Numeric] $value) >> Boolean', (value: Value) => value === null),
  ]),
  builtin('keys', 'Lists the keys of a hash, in order.', [
    overload('(Hash $hash) >> Array', (hash: PuppetHash) => hash.keys()),
  ]),
  builtin('values', 'Lists the values of a hash, in order.', [
    overload('(Hash $hash) >> Array', (hash: PuppetHash) => hash.values()),
  ]),
  builtin('flatten', 'Makes one flat array of its arguments and all the arrays nested in them.', [
    overload('(Any *$values) >> Array', (...values: Value[]) => flatten(values)),
  ]),
  admittingInJoin(
    builtin('join', 'Makes one string of the elements of an array, with a separator between them.', [
      overload('(Array $values, String $separator?) >> String', join),
    ]),
  ),
  builtin(
    'sort',
    'Sorts an array or the characters of a string, in natural order or by a comparing lambda.',
    [
      withBlock('(Array $values, &block(2)?) >> Array', sort),
      withBlock('(String $text, &block(2)?) >> String', (block: Block | undefined, text: string) =>
        join(sort(block, charactersOf(text))),
      ),
    ],
  ),
  builtin('unique', 'Drops repeats, comparing elements themselves or what a lambda makes of them.', [
    withBlock('(String $text, &block(1)?) >> String', (block: Block | undefined, text: string) =>
      join(unique(block, charactersOf(text))),
    ),
    withBlock('(Hash $hash, &block(1)?) >> Hash', uniqueInHash),
    withBlock('(Iterable $items, &block(1)?) >> Array', (block: Block | undefined, items: Value) =>
      unique(block, elementsOf(items)),
    ),
  ]),
];
