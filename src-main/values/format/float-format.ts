/** The digits of `%f`, `%e`, `%g` and `%a`. JavaScript's `toFixed` rounds ties away from zero; C rounds them to even. */
import type { Numeric } from '../value';

/** A finite magnitude as `mantissa * 2 ** exponent`, exactly. */
function decompose(value: Numeric): { mantissa: bigint; exponent: number } {
  if (typeof value === 'bigint') return { mantissa: value, exponent: 0 };
  const [bits = 0n] = new BigUint64Array(Float64Array.of(value).buffer);
  const biased = Number(bits >> 52n);
  const fraction = BigInt.asUintN(52, bits);
  return biased === 0
    ? { mantissa: fraction, exponent: -1074 }
    : { mantissa: fraction | (1n << 52n), exponent: biased - 1075 };
}

function divideToEven(numerator: bigint, denominator: bigint): bigint {
  const quotient = numerator / denominator;
  const excess = 2n * (numerator % denominator) - denominator;
  return excess > 0n || (excess === 0n && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

/** Past this many places, every double has only zeros. */
const EXACT_PLACES = 1100;

/** The digits of `value * 10 ** places`, rounded to a whole number. */
function scaledDigits(value: Numeric, places: number): string {
  if (places > EXACT_PLACES) return scaledDigits(value, EXACT_PLACES) + '0'.repeat(places - EXACT_PLACES);
  const { mantissa, exponent } = decompose(value);
  const factor = (twos: number, tens: number): bigint =>
    (10n ** BigInt(Math.max(tens, 0))) << BigInt(Math.max(twos, 0));
  return String(divideToEven(mantissa * factor(exponent, places), factor(-exponent, -places)));
}

const point = (fraction: string, always: boolean): string => (fraction || always ? `.${fraction}` : '');

export function fixed(value: Numeric, precision: number, alternate: boolean): string {
  const digits = scaledDigits(value, precision).padStart(precision + 1, '0');
  const whole = digits.length - precision;
  return digits.slice(0, whole) + point(digits.slice(whole), alternate);
}

function significant(value: number, count: number): { digits: string; exponent: number } {
  if (value === 0) return { digits: '0'.repeat(count), exponent: 0 };
  const exponent = Number(value.toExponential(30).split('e')[1]);
  const digits = scaledDigits(value, count - 1 - exponent);
  return { digits: digits.slice(0, count), exponent: exponent + digits.length - count };
}

const signed = (exponent: number, width: number): string =>
  (exponent < 0 ? '-' : '+') + String(Math.abs(exponent)).padStart(width, '0');

export function scientific(value: number, precision: number, alternate: boolean): string {
  const { digits, exponent } = significant(value, precision + 1);
  return `${digits.charAt(0)}${point(digits.slice(1), alternate)}e${signed(exponent, 2)}`;
}

export function general(value: number, precision: number, alternate: boolean): string {
  const count = Math.max(precision, 1);
  const { exponent } = significant(value, count);
  const text =
    exponent < -4 || exponent >= count
      ? scientific(value, count - 1, alternate)
      : fixed(value, count - 1 - exponent, alternate);
  return alternate ? text : text.replace(/(?:\.0*|(\.\d*[1-9])0*)(?=e|$)/, '$1');
}

/** Without the `0x`. */
export function hexadecimal(value: number, precision: number | undefined, alternate: boolean): string {
  const { mantissa, exponent } = decompose(value);
  const shift = 53 - mantissa.toString(2).length;
  const places = Math.min(precision ?? 13, 13);
  const rounded = divideToEven(mantissa << BigInt(shift), 16n ** BigInt(13 - places));
  const carried = rounded >= 2n * 16n ** BigInt(places);
  const digits = (carried ? rounded / 2n : rounded).toString(16).padStart(places + 1, '0');
  const fraction =
    precision === undefined ? digits.slice(1).replace(/0+$/, '') : digits.slice(1).padEnd(precision, '0');
  const power = value === 0 ? 0 : exponent + 52 - shift + Number(carried);
  return `${digits.charAt(0)}${point(fraction, alternate)}p${signed(power, 1)}`;
}
