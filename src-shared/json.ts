/** JSON text, read and written without changing any number: `1.0` stays a Float, and 64-bit Integers stay whole. */
import type { ExactNumber, Json } from './catalog';

export const REDACTED = 'Sensitive [value redacted]';

const NUMBER = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?`;
const WHOLLY_NUMBER = new RegExp(`^${NUMBER}$`);
const WRITTEN_NUMBER = new RegExp(String.raw`\{\s*"__number":\s*"(${NUMBER})"\s*\}`, 'g');

export function isExactNumber(value: unknown): value is ExactNumber {
  if (typeof value !== 'object' || value === null || !('__number' in value)) return false;
  const text = value.__number;
  return Object.keys(value).length === 1 && typeof text === 'string' && WHOLLY_NUMBER.test(text);
}

/** Like `JSON.stringify(value, null, indent)`, with each ExactNumber written as the number it stands for. */
export function writeJson(value: unknown, indent = 0): string {
  // A replacer would be several times slower. Inside a string the quotes are escaped, so no text can match.
  const text = JSON.stringify(value, null, indent);
  return text.includes('"__number"') ? text.replace(WRITTEN_NUMBER, '$1') : text;
}

/** An object puts such keys first and in numeric order, so a hash that has them elsewhere takes the form of rich data. */
const KEY_OF_DIGITS = /"\d+"\s*:/;

/** A stand-in for the plain object that a hash in that form means, whose keys come in the hash's order. */
function inOwnOrder(_name: string, json: unknown): unknown {
  const { __ptype: type, __pvalue: held } = Object(json) as Record<string, unknown>;
  if (type !== 'Hash' || !Array.isArray(held)) return json;
  const keys: unknown[] = held.filter((_, index) => index % 2 === 0);
  if (!keys.every((key): key is string => typeof key === 'string' && key !== '__ptype' && key !== '__number'))
    return json;
  const fields = Object.fromEntries(keys.map((key, index) => [key, held[2 * index + 1]]));
  return new Proxy(fields, { ownKeys: () => [...new Set(keys)] });
}

/** Like `writeJson`, but a hash that is rich data only for its order is written as a plain one, in that order. */
export function writeOrderedJson(value: unknown, indent = 0): string {
  const text = writeJson(value, indent);
  if (!/"__ptype": ?"Hash"/.test(text)) return text;
  return JSON.stringify(value, inOwnOrder, indent).replace(WRITTEN_NUMBER, '$1');
}

/** Like `writeJson`, for people: a rich value is written as the call that makes it, such as `Deferred("f", [])`. */
export function showJson(json: Json, indent = 0): string {
  if (typeof json !== 'object' || json === null || isExactNumber(json)) return writeJson(json);
  const show = (part: Json): string => showJson(part, indent);
  const margin = `\n${' '.repeat(indent)}`;
  const enclose = (open: string, parts: string[], close: string): string =>
    indent > 0 && parts.length > 0
      ? `${open}${`\n${parts.join(',\n')}`.replaceAll('\n', margin)}\n${close}`
      : open + parts.join(',') + close;
  const hash = (entries: (readonly [Json, Json])[]): string =>
    enclose(
      '{',
      entries.map(([key, value]) => `${show(key)}:${indent > 0 ? ' ' : ''}${show(value)}`),
      '}',
    );
  if (Array.isArray(json)) return enclose('[', json.map(show), ']');
  const { __ptype: type, __pvalue: held, ...fields } = json;
  if (typeof type !== 'string') return hash(Object.entries(json));
  if (type === 'Hash' && Array.isArray(held))
    return hash(held.flatMap((key, index) => (index % 2 === 0 ? [[key, held[index + 1] ?? null]] : [])));
  if (held === REDACTED) return REDACTED;
  if (type === 'Default') return 'default';
  const given = held !== undefined ? [held] : type === 'Deferred' ? Object.values(fields) : [fields];
  return `${type}(${given.map(show).join(', ')})`;
}

/** Many strings go in one match, since each match costs a call. */
const STRINGS_OR_NUMBER = /(?:"[^"\\]*(?:\\.[^"\\]*)*"[^"\d-]*){1,100}|-?\d[\d.eE+-]*/g;

const isWrittenBack = (number: string): boolean =>
  /[.eE]/.test(number) ? !Number.isInteger(Number(number)) : Number.isSafeInteger(Number(number));

/** Like `JSON.parse`, with an ExactNumber for each number that JavaScript's own would not write back. */
export function readJson(text: string): Json {
  // The text as it was given goes first, so that a syntax error names a position in it.
  const plain = JSON.parse(text) as Json;
  const marked = text.replace(STRINGS_OR_NUMBER, (token) =>
    token.startsWith('"') || isWrittenBack(token) ? token : `{"__number":"${token}"}`,
  );
  return marked.length === text.length ? plain : (JSON.parse(marked) as Json);
}

const STRING_OR_KEY = /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?/g;

/** For JSON whose every key has been given a first character, so that none looks like a number. */
function withoutKeyMarks(json: Json): Json {
  if (typeof json !== 'object' || json === null || isExactNumber(json)) return json;
  if (Array.isArray(json)) return json.map(withoutKeyMarks);
  const entries = Object.entries(json).map(([key, item]): [string, Json] => [
    key.slice(1),
    withoutKeyMarks(item),
  ]);
  const object = Object.fromEntries(entries);
  const isInOrder = Object.keys(object).every((key, index) => key === entries[index]?.[0]);
  return isInOrder ? object : { __ptype: 'Hash', __pvalue: entries.flat() };
}

/** The reverse of `writeOrderedJson`. */
export function readOrderedJson(text: string): Json {
  const json = readJson(text);
  if (!KEY_OF_DIGITS.test(text)) return json;
  const marked = text.replace(STRING_OR_KEY, (token, colon?: string) =>
    colon ? `"_${token.slice(1)}` : token,
  );
  return withoutKeyMarks(readJson(marked));
}

/** A copy in which no Sensitive value, at any depth, shows what it holds. */
export function maskSensitive(json: Json): Json {
  if (typeof json !== 'object' || json === null || isExactNumber(json)) return json;
  if (Array.isArray(json)) return json.map(maskSensitive);
  if (json.__ptype === 'Sensitive') return { __ptype: 'Sensitive', __pvalue: REDACTED };
  return Object.fromEntries(Object.entries(json).map(([key, value]) => [key, maskSensitive(value)]));
}
