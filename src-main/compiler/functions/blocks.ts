import { isHash, iterate, type Entry, type Value } from '../../values';
import { Jump, type Block } from '../context';

export interface Round {
  /** The key in a hash, and otherwise the index. */
  readonly key: Value;
  readonly value: Value;
  /** The value or, from a hash, the pair. */
  readonly element: Value;
}

export function* roundsOf(iterable: Value): Iterable<Round> {
  if (isHash(iterable)) {
    for (const entry of iterable) yield { key: entry[0], value: entry[1], element: entry };
    return;
  }
  let index = 0n;
  for (const value of iterate(iterable) ?? []) yield { key: index++, value, element: value };
}

export const takesTwo = (block: Block): boolean => block.maxArguments >= 2;

/** A lambda of two parameters gets the key or index as well. */
export const callWith = (block: Block, { key, value, element }: Round): Value =>
  block.call(takesTwo(block) ? [key, value] : [element]);

export const entryOf = ({ key, value }: Round): Entry => [key, value];

/** Goes through the items until the lambda calls `break()`. */
export function untilBreak<Item>(items: Iterable<Item>, visit: (item: Item) => void): void {
  try {
    for (const item of items) visit(item);
  } catch (thrown) {
    if (!(thrown instanceof Jump && thrown.kind === 'break')) throw thrown;
  }
}

/** For a function that hands its result to its lambda, if it has one. */
export const passTo = (block: Block | undefined, value: Value): Value =>
  block ? block.call([value]) : value;
