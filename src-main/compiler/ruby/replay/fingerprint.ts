import { hash } from 'node:crypto';
import { PuppetHash, type Value, isArray } from '../../../values/value';

/** Thrown for a value whose meaning depends on the compile that it comes from, such as a type alias. */
const TIED_TO_COMPILE = Symbol('tied to its compile');
const MAX_DEPTH = 100;
const SHORT = 120;

/** The same text only for values that Ruby cannot tell apart. Undefined if we cannot be sure of that. */
export function fingerprint(value: Value): string | undefined {
  try {
    const text = describe(value, 0);
    return text.length < SHORT ? text : hash('sha1', text, 'base64');
  } catch (error) {
    if (error === TIED_TO_COMPILE) return undefined;
    throw error;
  }
}

function describe(value: Value, depth: number): string {
  if (typeof value === 'string') return `${value.length}"${value}`;
  if (typeof value === 'number') return Object.is(value, -0) ? 'f-0;' : `f${value};`;
  if (typeof value !== 'object' || value === null) return `${value};`;
  if (depth > MAX_DEPTH) throw TIED_TO_COMPILE;
  if (isArray(value) || value instanceof PuppetHash) {
    let text = isArray(value) ? '[' : '{';
    for (const item of value) text += describe(item, depth + 1);
    return `${text}]`;
  }
  switch (value.kind) {
    case 'sensitive':
      return `*${describe(value.value, depth + 1)}`;
    case 'default':
    case 'regexp':
    case 'binary':
    case 'Resource':
    case 'Class':
      return `${value.kind}${describe(value.identity(), depth)}`;
    default:
      throw TIED_TO_COMPILE;
  }
}

/** Roughly the characters that a value takes up. It must have a fingerprint. */
export function weightOf(value: Value): number {
  if (typeof value === 'string') return value.length + 16;
  if (!isArray(value) && !(value instanceof PuppetHash)) return 16;
  let weight = 32;
  for (const item of value) weight += weightOf(item);
  return weight;
}
