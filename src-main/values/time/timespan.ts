import { PuppetError } from '../error';
import { checkLength } from '../limits';
import { Timespan } from '../value';

interface Unit {
  readonly letter: string;
  readonly nanoseconds: bigint;
  /** How many make the next larger unit. */
  readonly cycle: bigint;
  readonly width: number;
}

/** Largest first. */
const UNITS: readonly Unit[] = [
  { letter: 'D', nanoseconds: 86_400_000_000_000n, cycle: 1n, width: 1 },
  { letter: 'H', nanoseconds: 3_600_000_000_000n, cycle: 24n, width: 2 },
  { letter: 'M', nanoseconds: 60_000_000_000n, cycle: 60n, width: 2 },
  { letter: 'S', nanoseconds: 1_000_000_000n, cycle: 60n, width: 2 },
  { letter: 'L', nanoseconds: 1_000_000n, cycle: 1000n, width: 3 },
  { letter: 'N', nanoseconds: 1n, cycle: 1_000_000_000n, width: 9 },
];

interface Field {
  readonly unit: Unit;
  /** `0`, `_` for spaces or `-` for none. */
  readonly padding: string;
  readonly width: number | undefined;
  /** The largest unit in a format does not wrap round. */
  total: boolean;
}

const PLAIN_FORMAT = '%D-%H:%M:%S.%-N';
const DEFAULT_FORMATS = [
  PLAIN_FORMAT,
  '%H:%M:%S.%-N',
  '%M:%S.%-N',
  '%S.%-N',
  '%D-%H:%M:%S',
  '%H:%M:%S',
  '%D-%H:%M',
  '%S',
];

const isFraction = ({ letter }: Unit): boolean => letter === 'L' || letter === 'N';

function parseFormat(format: string): (Field | string)[] {
  const parts = [...format.matchAll(/%([-_0]?)(\d*)(.?)|[^%]+/gs)].map(([text, padding, width, letter]) => {
    if (letter === undefined || letter === '%') return letter ?? text;
    const unit = UNITS.find((each) => each.letter === letter);
    if (!unit) throw new PuppetError('bad-format', `Bad format specifier '${text}' in '${format}'`);
    checkLength(Number(width));
    return { unit, padding: padding || '0', width: width ? Number(width) : undefined, total: false };
  });
  const fields = parts.filter((part) => typeof part !== 'string');
  const [largest] = UNITS.flatMap((unit) => fields.filter((field) => field.unit === unit));
  if (largest) largest.total = true;
  return parts;
}

export function formatTimespan({ nanoseconds }: Timespan, format: string): string {
  const magnitude = nanoseconds < 0n ? -nanoseconds : nanoseconds;
  const parts = parseFormat(format).map((part) =>
    typeof part === 'string' ? part : formatField(part, magnitude),
  );
  return (nanoseconds < 0n ? '-' : '') + parts.join('');
}

function formatField({ unit, padding, total, width = unit.width }: Field, magnitude: bigint): string {
  const coarsening = unit.letter === 'N' ? 10n ** BigInt(Math.max(9 - width, 0)) : 1n;
  const count = magnitude / unit.nanoseconds;
  const digits = String((total ? count : count % unit.cycle) / coarsening);
  if (!isFraction(unit))
    return padding === '-' ? digits : digits.padStart(width, padding === '_' ? ' ' : '0');
  // Puppet drops the leading zeros of a fraction, so 1.05 seconds prints as 1.5.
  const trimmed = total || padding === '0' ? digits : digits.replace(/(?<=\d)0+$/, '');
  return padding === '-' ? trimmed : trimmed.padEnd(width);
}

export const timespanToString = (span: Timespan): string => formatTimespan(span, PLAIN_FORMAT);

export function parseTimespan(text: string, formats: readonly string[] = DEFAULT_FORMATS): Timespan {
  for (const format of formats) {
    const magnitude = readMagnitude(text, parseFormat(format));
    if (magnitude !== undefined) return new Timespan(text.startsWith('-') ? -magnitude : magnitude);
  }
  throw new PuppetError(
    'bad-conversion',
    `Unable to parse '${text}' as a Timespan of the form ${formats.join(' or ')}`,
  );
}

function fieldSyntax({ unit, padding, width, total }: Field): string {
  const digit = padding === '_' ? '[\\d\\s]' : '\\d';
  if (width !== undefined) return `(${digit}{${padding === '-' ? Math.min(1, width) : width},${width}})`;
  return total ? `(${digit}+)` : `(${digit}{1,${unit.width}})`;
}

function readMagnitude(text: string, parts: readonly (Field | string)[]): bigint | undefined {
  const syntax = parts.map((part) =>
    typeof part === 'string' ? part.replace(/\W/g, '\\$&') : fieldSyntax(part),
  );
  const found = new RegExp(`^-?${syntax.join('')}$`).exec(text);
  if (!found) return undefined;
  let magnitude = 0n;
  for (const [index, { unit, total }] of parts.filter((part) => typeof part !== 'string').entries()) {
    const digits = found[index + 1]?.trimStart() ?? '';
    if (!/^\d+$/.test(digits) || (isFraction(unit) && total)) return undefined;
    magnitude += isFraction(unit) ? BigInt(digits.padEnd(9, '0')) : BigInt(digits) * unit.nanoseconds;
  }
  return magnitude;
}

/** `amounts` are days, hours, minutes, seconds, and then thousandths of the one before. */
export function timespanOfFields(amounts: readonly bigint[]): Timespan {
  const sizes = UNITS.map(({ nanoseconds }) => nanoseconds).toSpliced(-1, 0, 1000n);
  return new Timespan(sizes.reduce((sum, size, index) => sum + size * (amounts[index] ?? 0n), 0n));
}
