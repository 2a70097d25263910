/** `+=` and assignment to an element, which only Puppet 3's grammar lets through. */
import {
  arithmetic,
  isArray,
  isHash,
  isNumeric,
  PuppetError,
  PuppetHash,
  puppetLiteral,
  type Value,
} from '../../values';
import { indexOf, notACollection } from './untyped-rules';

const MAX_INDEX = 1_000_000;

export function appended(outer: Value, addition: Value): Value {
  const base = outer ?? '';
  if (typeof base === 'string' && typeof addition === 'string') return base + addition;
  if (isArray(base) && isArray(addition)) return [...base, ...addition];
  if (isHash(base) && isHash(addition)) return new PuppetHash([...base, ...addition]);
  if (isNumeric(base) && isNumeric(addition)) return arithmetic('+', base, addition);
  throw new PuppetError(
    'invalid-assignment',
    `${puppetLiteral(addition)} cannot be appended to ${puppetLiteral(outer)}.`,
  );
}

/** Changes the collection itself, so every variable and parameter that holds it sees the change. */
export function setElement(collection: Value, key: Value, value: Value): void {
  if (isHash(collection)) {
    if (collection.has(key)) {
      throw new PuppetError('invalid-assignment', `The hash already has the key ${puppetLiteral(key)}.`);
    }
    collection.set(key, value);
    return;
  }
  if (!isArray(collection)) throw notACollection(collection);
  const written = indexOf(key);
  const index = written < 0 ? written + collection.length : written;
  if (index < 0 || index > MAX_INDEX) {
    throw new PuppetError('invalid-assignment', `The index ${written} is far outside the array.`);
  }
  const elements = collection as Value[];
  while (elements.length < index) elements.push(null);
  elements[index] = value;
}
