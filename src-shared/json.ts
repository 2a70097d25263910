/** JSON text, read and written without changing any number: `1.0` stays a Float, and 64-bit Integers stay whole. */
import type { ExactNumber, Json } from './catalog';

export const REDACTED = 'Sensitive [value redacted]';

export function isExactNumber(value: unknown): value is ExactNumber {
  if (typeof value !== 'object' || value === null || !('__number' in value)) return false;
  const text = value.__number;
  return (
    Object.keys(value).length === 1 &&
    typeof text === 'string' &&
    /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/.test(text)
  );
}

/** Like `JSON.stringify(value, null, indent)`, with each ExactNumber written as the number it stands for. */
export function writeJson(value: unknown, indent = 0): string {
  // A replacer makes the writing several times slower, and most documents hold no such number.
  const plain = JSON.stringify(value, null, indent);
  if (!plain.includes('"__number"')) return plain;
  // No string in the data can be mistaken for a marked number, since none can know the marker.
  const marker = `#${Math.random().toString(36).slice(2)}#`;
  const text = JSON.stringify(
    value,
    (_, part: unknown) => (isExactNumber(part) ? marker + part.__number : part),
    indent,
  );
  return text.replace(new RegExp(`"${marker}([^"]+)"`, 'g'), '$1');
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Like `JSON.parse`, with an ExactNumber for each number that JavaScript's own would not write back. */
export function readJson(text: string): Json {
  let changed = false;
  const marked = text.replace(STRING_OR_NUMBER, (token) => {
    const number = Number(token);
    const isKept = /[.eE]/.test(token) ? !Number.isInteger(number) : Number.isSafeInteger(number);
    if (token.startsWith('"') || isKept) return token;
    changed = true;
    return `{"__number":"${token}"}`;
  });
  // The text as it was given goes first, so that a syntax error names a position in it.
  const plain = JSON.parse(text) as Json;
  return changed ? (JSON.parse(marked) as Json) : plain;
}

/** A copy in which no Sensitive value, at any depth, shows what it holds. */
export function maskSensitive(json: Json): Json {
  if (typeof json !== 'object' || json === null || isExactNumber(json)) return json;
  if (Array.isArray(json)) return json.map(maskSensitive);
  if (json.__ptype === 'Sensitive') return { __ptype: 'Sensitive', __pvalue: REDACTED };
  return Object.fromEntries(Object.entries(json).map(([key, value]) => [key, maskSensitive(value)]));
}
