import { PuppetError } from '../error';
import { checkLength } from '../limits';
import { absolute } from '../numbers';
import { lengthOf, sliceCharacters } from '../strings';
import type { Numeric } from '../value';
import { fixed, general, hexadecimal, scientific } from './float-format';

/** One `%-08.3f`. */
export interface Directive {
  readonly flags: string;
  readonly width: number | undefined;
  readonly precision: number | undefined;
  readonly letter: string;
}

export const INTEGER_LETTERS = 'dxXobB';
export const FLOAT_LETTERS = 'eEfgGaA';

export const badFormat = (message: string): PuppetError => new PuppetError('bad-format', message);

function justify({ flags, width = 0 }: Directive, text: string): string {
  checkLength(width);
  const padding = ' '.repeat(Math.max(width - lengthOf(text), 0));
  return flags.includes('-') ? text + padding : padding + text;
}

/** The precision cuts the text short. */
export const formatText = (directive: Directive, text: string): string =>
  justify(
    directive,
    directive.precision === undefined ? text : sliceCharacters(text, 0, directive.precision),
  );

export function characterOf(code: bigint): string {
  if (code < 0n || code > 0x10ffffn) throw badFormat(`${code} is not the code of a character`);
  return String.fromCodePoint(Number(code));
}

function signOf({ flags }: Directive, negative: boolean): string {
  if (negative) return '-';
  return ['+', ' '].find((sign) => flags.includes(sign)) ?? '';
}

/** The width that the `0` flag asks the digits to fill. */
function zeroFilledWidth({ flags, width = 0, precision = 0 }: Directive, prefix: string): number {
  checkLength(Math.max(width, precision));
  return flags.includes('0') && !flags.includes('-') ? width - prefix.length : 0;
}

const RADIXES: Readonly<Record<string, [radix: number, prefix: string]>> = {
  x: [16, '0x'],
  o: [8, '0'],
  b: [2, '0b'],
};

export function formatInteger(directive: Directive, value: bigint): string {
  const { flags, precision, letter } = directive;
  const [radix, radixPrefix] = RADIXES[letter.toLowerCase()] ?? [10, ''];
  // With no sign asked for, Ruby writes -255 in hexadecimal as the endless two's complement ..f01.
  const complemented = value < 0n && radix !== 10 && !/[+ ]/.test(flags);
  const filler = complemented ? (radix - 1).toString(radix) : '0';
  let digits = absolute(value).toString(radix);
  if (complemented) {
    const wrapped = (BigInt(radix) ** BigInt(digits.length + 1) + value).toString(radix);
    digits = wrapped.replace(new RegExp(`^${filler}+`), filler);
  } else if (value === 0n && precision === 0 && !(radix === 8 && flags.includes('#'))) digits = '';
  const isMarked =
    flags.includes('#') &&
    value !== 0n &&
    !(radix === 8 && (complemented || (precision ?? 0) > digits.length));
  const dots = complemented ? '..' : '';
  const prefix = signOf(directive, value < 0n && !complemented) + (isMarked ? radixPrefix : '') + dots;
  const filled = zeroFilledWidth(directive, prefix);
  const text = prefix + digits.padStart(precision === undefined ? filled : precision - dots.length, filler);
  return justify(directive, letter === 'X' || letter === 'B' ? text.toUpperCase() : text);
}

export function formatFloat(directive: Directive, value: Numeric): string {
  const { flags, precision, letter } = directive;
  const sign = signOf(directive, value < 0 || Object.is(value, -0));
  const magnitude = Number(absolute(value));
  if (!Number.isFinite(magnitude))
    return justify(directive, sign + (Number.isNaN(magnitude) ? 'NaN' : 'Inf'));
  const style = letter.toLowerCase();
  const prefix = sign + (style === 'a' ? '0x' : '');
  const filled = zeroFilledWidth(directive, prefix);
  const alternate = flags.includes('#');
  let digits: string;
  if (style === 'a') digits = hexadecimal(magnitude, precision, alternate);
  else if (style === 'f') digits = fixed(absolute(value), precision ?? 6, alternate);
  else digits = (style === 'e' ? scientific : general)(magnitude, precision ?? 6, alternate);
  const text = prefix + digits.padStart(filled, '0');
  return justify(directive, letter === style ? text : text.toUpperCase());
}
