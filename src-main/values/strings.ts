/** Strings as Ruby sees them: sequences of code points, ordered by their UTF-8 bytes. */
import { bytesOfString, invalidByteAt } from '../source';
import { PuppetError } from './error';

const SURROGATE = /[\ud800-\udfff]/;

/** Ruby passes on a string with any bytes, but will not search it or change its case. `user` starts a sentence. */
export function requireUtf8(text: string, user: string): string {
  if (invalidByteAt(text) === undefined) return text;
  throw new PuppetError('bad-conversion', `${user} cannot take a string that is not UTF-8`);
}

export const charactersOf = (text: string): string[] => Array.from(text);

export const lengthOf = (text: string): number =>
  SURROGATE.test(text) ? charactersOf(text).length : text.length;

export const sliceCharacters = (text: string, start: number, end: number): string =>
  SURROGATE.test(text) ? charactersOf(text).slice(start, end).join('') : text.slice(start, end);

export function compareText(left: string, right: string): number {
  if (left === right) return 0;
  if (SURROGATE.test(left) || SURROGATE.test(right)) return bytesOfString(left).compare(bytesOfString(right));
  return left < right ? -1 : 1;
}

// Puppet's == ignores case for A-Z only, so 'É' == 'é' is false.
export const foldCase = (text: string): string => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

export const equalIgnoringCase = (left: string, right: string): boolean =>
  left === right || (left.length === right.length && foldCase(left) === foldCase(right));

// Unlike JavaScript, Ruby has no special form for a sigma that ends a word.
export const downcase = (text: string): string => text.replaceAll('Σ', 'σ').toLowerCase();

export function capitalize(text: string): string {
  const [first = ''] = text;
  const [initial = '', ...expansion] = first.toUpperCase();
  return initial + downcase(expansion.join('') + text.slice(first.length));
}

const isBlank = (code: number): boolean => code === 0 || code === 32 || (code >= 9 && code <= 13);

export function stripStart(text: string): string {
  let start = 0;
  while (isBlank(text.charCodeAt(start))) start++;
  return text.slice(start);
}

export function stripEnd(text: string): string {
  let end = text.length;
  while (isBlank(text.charCodeAt(end - 1))) end--;
  return text.slice(0, end);
}

export const strip = (text: string): string => stripStart(stripEnd(text));

/** Ruby's `split` drops empty fields from the end. */
export function withoutTrailingEmpty(fields: string[]): string[] {
  return fields.slice(0, fields.findLastIndex((field) => field !== '') + 1);
}

const PUPPET_ESCAPES: Readonly<Record<string, string>> = { '\t': '\\t', '\n': '\\n', '\r': '\\r' };

export function doubleQuote(text: string): string {
  const escaped = text.replace(/["$\\]|[^ -\uffff]/g, (character) => {
    if (character >= ' ') return `\\${character}`;
    return PUPPET_ESCAPES[character] ?? `\\u{${character.charCodeAt(0).toString(16).toUpperCase()}}`;
  });
  return `"${escaped}"`;
}

/** As Puppet prints a string: in single quotes unless it holds a control character. */
export function quote(text: string): string {
  if (/[^ -\uffff]/.test(text)) return doubleQuote(text);
  return `'${text.replace(/\\.|'/gs, (found) => (found === "'" ? "\\'" : found))}'`;
}

const RUBY_ESCAPES: Readonly<Record<string, string>> = {
  ...PUPPET_ESCAPES,
  '\x07': '\\a',
  '\b': '\\b',
  '\v': '\\v',
  '\f': '\\f',
  '\x1b': '\\e',
  '\x7f': '\\x7F',
};

/** Ruby's `String#inspect`. */
export function inspectString(text: string): string {
  const escaped = text.replace(/["\\]|#(?=[{$@])|[\p{Cc}\p{Cn}\u2028\u2029]/gu, (character) => {
    if ('"\\#'.includes(character)) return `\\${character}`;
    const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
    return RUBY_ESCAPES[character] ?? (hex.length > 4 ? `\\u{${hex}}` : `\\u${hex.padStart(4, '0')}`);
  });
  return `"${escaped}"`;
}
