import { PuppetError } from '../error';
import { checkLength } from '../limits';
import { floorModulo } from '../numbers';
import type { Timestamp } from '../value';
import { COMPOSITES, MONTHS, startOfDay, WEEKDAYS, zoneOffset } from './calendar';
import { SECOND, wholeSeconds } from './time-arithmetic';

const DAY = 86_400_000;

interface Moment {
  /** Its UTC fields give the local time. */
  readonly date: Date;
  readonly seconds: bigint;
  readonly nanoseconds: bigint;
  /** Seconds ahead of UTC; undefined for UTC itself. */
  readonly offset: number | undefined;
}

export const timestampToString = (stamp: Timestamp): string => formatTimestamp(stamp, '%FT%T.%N %Z');

/** Ruby's `Time#strftime`. */
export function formatTimestamp(stamp: Timestamp, format: string, zone?: string): string {
  const offset = zone ? zoneOffset(zone) : undefined;
  const seconds = wholeSeconds(stamp);
  const date = new Date((Number(seconds) + (offset ?? 0)) * 1000);
  if (Number.isNaN(date.getTime()))
    throw new PuppetError('limit', 'This Timestamp is too far from the present to print');
  return expand(format, { date, seconds, nanoseconds: floorModulo(stamp.nanoseconds, SECOND), offset });
}

function expand(format: string, moment: Moment): string {
  return format.replace(
    /%([-0^#_]*)(\d*)(:*)[EO]?(.)/gs,
    (whole, flags: string, digits: string, colons: string, letter: string) => {
      const width = digits ? Number(digits) : undefined;
      checkLength(width ?? 0);
      if (letter === 'z') return offsetText(moment.offset ?? 0, colons.length);
      if (colons) return whole;
      if (letter === 'N' || letter === 'L') {
        const count = width ?? (letter === 'L' ? 3 : 9);
        return String(moment.nanoseconds).padStart(9, '0').padEnd(count, '0').slice(0, count);
      }
      const field = numberField(letter, moment);
      if (field) return pad(String(field[0]), flags, width ?? field[1], field[2] ?? '0');
      const text = textField(letter, moment);
      return text === undefined ? whole : pad(recase(text, flags), flags, width ?? 0, ' ');
    },
  );
}

function pad(text: string, flags: string, width: number, usual: string): string {
  if (flags.includes('-')) return text;
  const chosen = flags.replace(/[^0_]/g, '').at(-1) ?? usual;
  if (chosen !== '0') return text.padStart(width);
  return text.startsWith('-') ? `-${text.slice(1).padStart(width, '0')}` : text.padStart(width, '0');
}

function recase(text: string, flags: string): string {
  if (flags.includes('#') && text === text.toUpperCase()) return text.toLowerCase();
  return /[#^]/.test(flags) ? text.toUpperCase() : text;
}

function offsetText(offset: number, colons: number): string {
  const [hours, minutes, seconds] = new Date(Math.abs(offset) * 1000).toISOString().slice(11, 19).split(':');
  return (
    (offset < 0 ? '-' : '+') +
    (colons === 0 ? `${hours}${minutes}` : [hours, minutes, seconds].slice(0, colons + 1).join(':'))
  );
}

const daysIntoYear = (date: Date): number =>
  Math.floor((date.getTime() - startOfDay(date.getUTCFullYear(), 0, 1)) / DAY);

function numberField(
  letter: string,
  { date, seconds }: Moment,
): [value: number, width: number, padding?: ' '] | undefined {
  const [year, hour, weekday] = [date.getUTCFullYear(), date.getUTCHours(), date.getUTCDay()];
  const sinceMonday = (weekday + 6) % 7;
  // An ISO week belongs to the year that holds its Thursday.
  const thursday = new Date(date.getTime() + (3 - sinceMonday) * DAY);
  const fields: Readonly<Record<string, [number, number, ' '?]>> = {
    Y: [year, 4],
    C: [Math.floor(year / 100), 2],
    y: [year % 100, 2],
    m: [date.getUTCMonth() + 1, 2],
    d: [date.getUTCDate(), 2],
    e: [date.getUTCDate(), 2, ' '],
    j: [daysIntoYear(date) + 1, 3],
    H: [hour, 2],
    k: [hour, 2, ' '],
    I: [hour % 12 || 12, 2],
    l: [hour % 12 || 12, 2, ' '],
    M: [date.getUTCMinutes(), 2],
    S: [date.getUTCSeconds(), 2],
    s: [Number(seconds), 1],
    u: [sinceMonday + 1, 1],
    w: [weekday, 1],
    G: [thursday.getUTCFullYear(), 4],
    g: [thursday.getUTCFullYear() % 100, 2],
    V: [Math.floor(daysIntoYear(thursday) / 7) + 1, 2],
    U: [Math.floor((daysIntoYear(date) + 7 - weekday) / 7), 2],
    W: [Math.floor((daysIntoYear(date) + 7 - sinceMonday) / 7), 2],
  };
  return fields[letter];
}

function textField(letter: string, moment: Moment): string | undefined {
  const composite = COMPOSITES[letter];
  if (composite) return expand(composite, moment);
  const { date, offset } = moment;
  const [month = '', weekday = ''] = [MONTHS[date.getUTCMonth()], WEEKDAYS[date.getUTCDay()]];
  const half = date.getUTCHours() < 12 ? 'AM' : 'PM';
  const fields: Readonly<Record<string, string>> = {
    ...{ B: month, b: month.slice(0, 3), h: month.slice(0, 3), A: weekday, a: weekday.slice(0, 3) },
    ...{ p: half, P: half.toLowerCase(), Z: offset === undefined ? 'UTC' : '', n: '\n', t: '\t', '%': '%' },
  };
  return fields[letter];
}
