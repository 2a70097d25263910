import { PuppetError } from './error';

/** In UTF-16 code units. */
const MAX_STRING_LENGTH = 32 * 1024 * 1024;

/** Elements in one array or hash, and rounds of one iteration. */
export const MAX_ELEMENTS = 2_000_000;

/** Levels of arrays and hashes in a value that goes into a catalog. */
const MAX_NESTING = 500;

function enforce(amount: number | bigint, limit: number, what: string): void {
  if (amount > limit) {
    throw new PuppetError(
      'limit',
      `This value would exceed the limit of ${limit.toLocaleString('en')} ${what}`,
    );
  }
}

export const checkLength = (length: number | bigint): void =>
  enforce(length, MAX_STRING_LENGTH, 'characters');

export const checkCount = (count: number | bigint): void => enforce(count, MAX_ELEMENTS, 'elements');

export const checkNesting = (depth: number): void => enforce(depth, MAX_NESTING, 'levels of nesting');

/** Joins the text of each item, giving up as soon as the result is bound to be too long. */
export function joinWithinLimit<Item>(
  items: Iterable<Item>,
  separator: string,
  textOf: (item: Item) => string,
): string {
  let joined: string | undefined;
  for (const item of items) {
    joined = joined === undefined ? textOf(item) : joined + separator + textOf(item);
    checkLength(joined.length);
  }
  return joined ?? '';
}
