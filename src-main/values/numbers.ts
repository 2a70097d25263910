import { PuppetError } from './error';
import { strip } from './strings';
import type { Numeric } from './value';

export const MAX_INTEGER = 2n ** 63n - 1n;
export const MIN_INTEGER = -(2n ** 63n);

export const compareNumbers = (left: Numeric, right: Numeric): number =>
  left < right ? -1 : left > right ? 1 : 0;

export const absolute = (value: Numeric): Numeric =>
  typeof value === 'number' ? Math.abs(value) : value < 0n ? -value : value;

/** Rounds towards negative infinity, as Ruby's `/` does. */
export function floorDivide(dividend: bigint, divisor: bigint): bigint {
  const quotient = dividend / divisor;
  return dividend % divisor !== 0n && dividend < 0n !== divisor < 0n ? quotient - 1n : quotient;
}

/** Takes the sign of the divisor, as Ruby's `%` does. */
export const floorModulo = (dividend: bigint, divisor: bigint): bigint =>
  dividend - floorDivide(dividend, divisor) * divisor;

export function truncate(value: Numeric): bigint {
  if (typeof value === 'bigint') return value;
  if (!Number.isFinite(value)) throw new PuppetError('bad-conversion', `${value} has no Integer value`);
  return BigInt(Math.trunc(value));
}

/** Ruby's `Float#to_s`: the shortest digits that read back, always with a fraction. */
export function floatToString(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (Object.is(value, -0)) return '-0.0';
  const withFraction = (digits: string): string => (digits.includes('.') ? digits : `${digits}.0`);
  const magnitude = Math.abs(value);
  const isPlain = Number.isInteger(value) ? magnitude < 1e15 : magnitude >= 1e-4;
  if (isPlain) return withFraction(String(value));
  const [digits = '', exponent = ''] = value.toExponential().split('e');
  return `${withFraction(digits)}e${exponent.charAt(0)}${exponent.slice(1).padStart(2, '0')}`;
}

export const numberToString = (value: Numeric): string =>
  typeof value === 'bigint' ? String(value) : floatToString(value);

const NUMERIC_TEXT = /^(?:::)?[ \t]*([-+]?)[ \t]*(0[xX][\da-fA-F]+|(\d+)((?:\.\d+)?(?:[eE]-?\d+)?))[ \t]*$/;

/** The number that a string stands for in arithmetic: decimal, octal, hexadecimal or floating point. */
export function parseNumber(text: string): Numeric | null {
  const [, sign, digits, whole = '', fraction] = NUMERIC_TEXT.exec(text) ?? [];
  if (digits === undefined) return null;
  if (!fraction) return parseRubyInteger(sign + digits);
  const wholePart = parseRubyInteger(whole);
  if (wholePart === null || (wholePart === 0n && /^\.?0*[eE]/.test(fraction))) return null;
  const value = Number(sign + digits);
  return Number.isFinite(value) ? value : null;
}

const RADIXES = {
  2: { digits: /^(?:0b)?([01]+(?:_[01]+)*)$/i, prefix: '0b' },
  8: { digits: /^(?:0o)?([0-7]+(?:_[0-7]+)*)$/i, prefix: '0o' },
  10: { digits: /^(?:0d)?(\d+(?:_\d+)*)$/i, prefix: '' },
  16: { digits: /^(?:0x)?([\da-f]+(?:_[\da-f]+)*)$/i, prefix: '0x' },
};

export type Radix = keyof typeof RADIXES;

function radixOf(digits: string): Radix {
  if (/^0x/i.test(digits)) return 16;
  if (/^0b/i.test(digits)) return 2;
  return /^0[^d]/i.test(digits) ? 8 : 10;
}

/** Ruby's `Integer(text, radix)`. With no radix, the prefix decides. */
export function parseRubyInteger(text: string, radix?: Radix): bigint | null {
  const signed = strip(text);
  const unsigned = signed.replace(/^[-+]/, '');
  const { digits, prefix } = RADIXES[radix ?? radixOf(unsigned)];
  const found = digits.exec(unsigned)?.[1];
  if (found === undefined) return null;
  const magnitude = BigInt(prefix + found.replaceAll('_', ''));
  return signed.startsWith('-') ? -magnitude : magnitude;
}

const DECIMAL_FLOAT = /^[-+]?(?:\d+(?:_\d+)*(?:\.\d+(?:_\d+)*)?|\.\d+(?:_\d+)*)(?:e[-+]?\d+(?:_\d+)*)?/i;
const HEX_FLOAT = /^([-+]?)0x([\da-f]+)(?:\.([\da-f]+))?(?:p([-+]?\d+))?$/i;

/** Ruby's `Float(text)`. */
export function parseRubyFloat(text: string): number | null {
  const trimmed = strip(text);
  if (DECIMAL_FLOAT.exec(trimmed)?.[0] === trimmed) return Number(trimmed.replaceAll('_', ''));
  const [, sign, whole, fraction = '', exponent = '0'] = HEX_FLOAT.exec(trimmed) ?? [];
  if (whole === undefined) return null;
  const magnitude = parseInt(whole + fraction, 16) * 2 ** (Number(exponent) - 4 * fraction.length);
  return sign === '-' ? -magnitude : magnitude;
}

/** Ruby's `String#to_f`: whatever number the text starts with, or zero. */
export const leadingFloat = (text: string): number =>
  Number(DECIMAL_FLOAT.exec(strip(text))?.[0].replaceAll('_', '') ?? 0);

/** Ruby's `String#to_i`. */
export function leadingInteger(text: string): bigint {
  return parseRubyInteger(/^[-+]?\d+(?:_\d+)*/.exec(strip(text))?.[0] ?? '', 10) ?? 0n;
}
