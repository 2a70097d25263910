import {
  chunks,
  elementsOf,
  elementTypeOf,
  isHash,
  isTruthy,
  iterate,
  lengthOf,
  matchRegex,
  NumberType,
  PuppetError,
  PuppetHash,
  PuppetIterator,
  strictEquals,
  type PuppetRegexp,
  type Value,
} from '../../values';
import type { Block } from '../context';
import { callWith, entryOf, roundsOf, takesTwo, untilBreak, type Round } from './blocks';
import { builtin, overload, withBlock, type Builtin } from './declare';

const WITH_LAMBDA = '(Iterable $items, &block(1,2))';

function each(block: Block, items: Value): Value {
  untilBreak(roundsOf(items), (round) => callWith(block, round));
  return items;
}

function map(block: Block, items: Value): Value {
  const results: Value[] = [];
  untilBreak(roundsOf(items), (round) => results.push(callWith(block, round)));
  return results;
}

function filter(block: Block, items: Value): Value {
  const isKept = (round: Round): boolean => isTruthy(callWith(block, round));
  if (isHash(items)) return new PuppetHash([...roundsOf(items)].filter(isKept).map(entryOf));
  const kept: Value[] = [];
  untilBreak(roundsOf(items), (round) => isKept(round) && kept.push(round.value));
  return kept;
}

function reduce(block: Block, items: Value, start?: Value): Value {
  let memo = start;
  untilBreak(
    iterate(items) ?? [],
    (element) => (memo = memo === undefined ? element : block.call([memo, element])),
  );
  return memo ?? null;
}

function find(items: Value, test: (round: Round) => boolean): Round | undefined {
  for (const round of roundsOf(items)) if (test(round)) return round;
  return undefined;
}

function indexInText(text: string, wanted: string | PuppetRegexp): Value {
  const offset = typeof wanted === 'string' ? text.indexOf(wanted) : (matchRegex(wanted, text)?.start ?? -1);
  return offset < 0 ? null : BigInt(lengthOf(text.slice(0, offset)));
}

/** Unlike `each`, grouping passes only the element if the lambda can do with one argument. */
const classify = (block: Block, round: Round): Value =>
  block.minArguments < 2 ? block.call([round.element]) : callWith(block, round);

function groupBy(block: Block, items: Value): Value {
  const groups = new PuppetHash();
  for (const round of roundsOf(items)) {
    const key = classify(block, round);
    const group = groups.get(key);
    if (Array.isArray(group)) group.push(round.element);
    else groups.set(key, [round.element]);
  }
  return groups;
}

function partition(block: Block, items: Value): Value {
  const [accepted, rejected]: [Value[], Value[]] = [[], []];
  for (const round of roundsOf(items))
    (isTruthy(classify(block, round)) ? accepted : rejected).push(round.element);
  return [accepted, rejected];
}

function rangeOf(items: Value): PuppetIterator['range'] {
  if (items instanceof PuppetIterator) return items.range;
  return typeof items === 'bigint' || items instanceof NumberType ? 'ascending' : undefined;
}

/** Puppet takes a range to be one shorter than it is, and rounds the size of a stepped sequence down. */
const claimedSizeOf = (items: Value): number =>
  items instanceof PuppetIterator && items.claimedSize
    ? items.claimedSize()
    : elementsOf(items).length - (rangeOf(items) ? 1 : 0);

function slice(block: Block | undefined, items: Value, size: bigint): Value {
  // No slice is longer than the whole is taken to be.
  const slices = chunks(elementsOf(items), Math.min(Number(size), Math.max(claimedSizeOf(items), 1)));
  if (!block) return slices;
  const count = block.minArguments < block.maxArguments ? Number(size) : block.parameterCount;
  if (count !== 1 && count !== Number(size)) {
    throw new PuppetError(
      'bad-arguments',
      `'slice' expects a block with 1 or ${size} parameters, got one with ${count}`,
    );
  }
  const filled = (part: Value[]): Value[] =>
    Array.from({ length: count }, (_, index) => part[index] ?? (isHash(items) ? [] : null));
  untilBreak(slices, (part) => block.call(count === 1 ? [part] : filled(part)));
  return items;
}

function* everyNth(items: Value, step: bigint): Iterable<Value> {
  let index = 0n;
  for (const element of iterate(items) ?? []) if (index++ % step === 0n) yield element;
}

/** Puppet moves the end of a descending range the wrong way to fit the step, which can lose the last element. */
function withEndMoved(items: Value, step: bigint): Value {
  const elements = elementsOf(items);
  const rest = (elements.length - 1) % Number(step);
  return rest > 0 ? elements.slice(0, Math.max(elements.length - (Number(step) - rest), 0)) : elements;
}

function stepped(items: Value, step: bigint): PuppetIterator {
  const range = rangeOf(items);
  const elements = (): Iterable<Value> =>
    everyNth(range === 'descending' ? withEndMoved(items, step) : items, step);
  const size = (): number => Math.floor(claimedSizeOf(items) / Number(step));
  return new PuppetIterator(elementTypeOf(items), elements, range, range ? undefined : size);
}

function reversed(items: Value): PuppetIterator {
  const range = rangeOf(items);
  const opposite = range && (range === 'ascending' ? 'descending' : 'ascending');
  return new PuppetIterator(elementTypeOf(items), () => elementsOf(items).toReversed(), opposite);
}

/** With a lambda the elements go to it at once; without, they wait in the Iterator. */
function visitOrDefer(block: Block | undefined, iterator: PuppetIterator): Value {
  if (!block) return iterator;
  untilBreak(iterator.elements(), (element) => block.call([element]));
  return null;
}

export const ITERATION_FUNCTIONS: readonly Builtin[] = [
  builtin('each', 'Runs a lambda for every element, and gives back what it was given.', [
    withBlock(`${WITH_LAMBDA} >> Iterable`, each),
  ]),
  builtin('map', 'Collects what a lambda makes of every element.', [
    withBlock(`${WITH_LAMBDA} >> Array`, map),
  ]),
  builtin('filter', 'Keeps the elements for which a lambda is true.', [
    withBlock(`${WITH_LAMBDA} >> Collection`, filter),
  ]),
  builtin(
    'reduce',
    'Folds the elements into one value; the lambda gets the result so far and the next element.',
    [withBlock('(Iterable $items, Any $start?, &block(2)) >> Any', reduce)],
  ),
  builtin('any', 'Tells whether a lambda is true for at least one element.', [
    withBlock(
      `${WITH_LAMBDA} >> Boolean`,
      (block: Block, items: Value) => find(items, (round) => isTruthy(callWith(block, round))) !== undefined,
    ),
  ]),
  builtin('all', 'Tells whether a lambda is true for every element.', [
    withBlock(
      `${WITH_LAMBDA} >> Boolean`,
      (block: Block, items: Value) => find(items, (round) => !isTruthy(callWith(block, round))) === undefined,
    ),
  ]),
  builtin('index', 'Finds the index or key of the first element that equals a value or satisfies a lambda.', [
    withBlock(
      `${WITH_LAMBDA} >> Any`,
      (block: Block, items: Value) =>
        find(items, ({ key, value }) => isTruthy(block.call(takesTwo(block) ? [key, value] : [value])))
          ?.key ?? null,
    ),
    overload('(String $text, Variant[String, Regexp] $wanted) >> Optional[Integer]', indexInText),
    overload(
      '(Iterable $items, Any $wanted) >> Any',
      (items: Value, wanted: Value) => find(items, ({ value }) => strictEquals(value, wanted))?.key ?? null,
    ),
  ]),
  builtin('group_by', 'Sorts elements into a hash of arrays, keyed by what a lambda makes of each.', [
    withBlock('(Collection $items, &block(1,2)) >> Hash', groupBy),
  ]),
  builtin('partition', 'Splits elements into those for which a lambda is true, and the rest.', [
    withBlock('(Collection $items, &block(1,2)) >> Tuple[Array, Array]', partition),
  ]),
  builtin('slice', 'Cuts elements into arrays of one size, or runs a lambda for each such array.', [
    withBlock('(Iterable $items, Integer[1] $size, &block?) >> Iterable', slice),
  ]),
  builtin('reverse_each', 'Goes through elements from last to first.', [
    withBlock(
      '(Iterable $items, &block(1)?) >> Optional[Iterator]',
      (block: Block | undefined, items: Value) => visitOrDefer(block, reversed(items)),
    ),
  ]),
  builtin('step', 'Goes through the first element and every nth one after it.', [
    withBlock(
      '(Iterable $items, Integer[1] $step, &block(1)?) >> Optional[Iterator]',
      (block: Block | undefined, items: Value, step: bigint) => visitOrDefer(block, stepped(items, step)),
    ),
  ]),
];
