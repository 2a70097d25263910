import { PuppetError } from '../error';

export const MONTHS =
  'January February March April May June July August September October November December'.split(' ');
export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

/** The directives of a time format that stand for several others. */
export const COMPOSITES: Readonly<Record<string, string>> = {
  c: '%a %b %e %H:%M:%S %Y',
  D: '%m/%d/%y',
  F: '%Y-%m-%d',
  r: '%I:%M:%S %p',
  R: '%H:%M',
  T: '%H:%M:%S',
  v: '%e-%^b-%Y',
  x: '%m/%d/%y',
  X: '%H:%M:%S',
};

/** Hours ahead of UTC, by abbreviation. */
const ZONES = new Map(
  Object.entries({
    ...{
      Z: 0,
      UT: 0,
      UTC: 0,
      GMT: 0,
      WET: 0,
      BST: 1,
      WEST: 1,
      CET: 1,
      MET: 1,
      WAT: 1,
      CEST: 2,
      MEST: 2,
      EET: 2,
    },
    ...{ SAST: 2, EEST: 3, MSK: 3, EAT: 3, IST: 5.5, HKT: 8, SGT: 8, AWST: 8, JST: 9, KST: 9, ACST: 9.5 },
    ...{
      AEST: 10,
      AEDT: 11,
      NZST: 12,
      NZDT: 13,
      NST: -3.5,
      BRT: -3,
      ADT: -3,
      AST: -4,
      EDT: -4,
      EST: -5,
      CDT: -5,
    },
    ...{ CST: -6, MDT: -6, MST: -7, PDT: -7, PST: -8, AKDT: -8, AKST: -9, HST: -10 },
    // The zone of the machine that compiles, which is taken to be UTC so that a result is the same everywhere.
    CURRENT: 0,
  }),
);

/** Seconds ahead of UTC, from an abbreviation or a form such as `+01:00`. */
export function zoneOffset(zone: string): number {
  const [, sign, hours, minutes = '0'] = /^(?:GMT|UTC?)?([-+])(\d\d?):?(\d\d)?$/i.exec(zone) ?? [];
  if (sign) return Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60);
  const known = ZONES.get(zone.toUpperCase());
  if (known === undefined) throw new PuppetError('bad-conversion', `Illegal timezone '${zone}'`);
  return known * 3600;
}

/** `Date.UTC` would take the years 0 to 99 for the twentieth century. */
export const startOfDay = (year: number, monthIndex: number, day: number): number =>
  new Date(0).setUTCFullYear(year, monthIndex, day);
