import { PuppetError } from '../error';
import { Timestamp } from '../value';
import { COMPOSITES, MONTHS, startOfDay, WEEKDAYS, zoneOffset } from './calendar';
import { SECOND } from './time-arithmetic';

const FORMATS_WITHOUT_ZONE = ['%FT%T.%N', '%FT%T', '%F %T.%N', '%F %T', '%F'];

/** The text found for each directive, under the letter of its commonest spelling. */
type Fields = Partial<Record<string, string>>;

const SPELLINGS: Readonly<Record<string, string>> = {
  B: 'b',
  h: 'b',
  A: 'a',
  e: 'd',
  k: 'H',
  l: 'I',
  P: 'p',
  Z: 'z',
  L: 'N',
};

const nameSyntax = (names: string[]): string =>
  [...names, ...names.map((name) => name.slice(0, 3))].join('|');

function syntaxOf(letter: string, beforeNumber: boolean): string | undefined {
  const syntaxes: Readonly<Record<string, string>> = {
    Y: beforeNumber ? '[-+]?\\d{1,4}' : '[-+]?\\d+',
    N: beforeNumber ? '\\d{1,9}' : '\\d+',
    j: '\\d{1,3}',
    s: '-?\\d+',
    b: nameSyntax(MONTHS),
    a: nameSyntax(WEEKDAYS),
    p: '[ap]m|[ap]\\.m\\.',
    z: '(?:gmt|utc?)?[-+]\\d+(?::\\d+)?|[a-z]+',
  };
  return syntaxes[letter] ?? ('CymdHIMSuwUW'.includes(letter) ? ' \\d|\\d{1,2}' : undefined);
}

const RANGES = { m: [1, 12], d: [1, 31], H: [0, 24], I: [1, 12], M: [0, 59], S: [0, 60] } as const;

function readFields(text: string, format: string): Fields | undefined {
  const expanded = format.replace(
    /%[-0^#_:EO]*(.)/g,
    (_, letter: string) => COMPOSITES[letter]?.replace('^', '') ?? `%${letter}`,
  );
  const fields: Fields = {};
  let rest = text;
  for (const { 0: token, 1: directive = '', index } of expanded.matchAll(/%(.)|./gs)) {
    const letter = SPELLINGS[directive] ?? directive;
    const beforeNumber = /^(?:\d|%[CdeHIjkLlMmNSsYy])/.test(expanded.slice(index + token.length));
    const syntax = letter ? syntaxOf(letter, beforeNumber) : undefined;
    const literal = token === '%%' ? '%' : token;
    let found: string | undefined;
    if (syntax) found = fields[letter] = new RegExp(`^(?:${syntax})`, 'i').exec(rest)?.[0];
    else if (/^(?:\s|%[nt])/.test(token)) found = /^\s*/.exec(rest)?.[0];
    else if (rest.startsWith(literal)) found = literal;
    if (found === undefined) return undefined;
    rest = rest.slice(found.length);
  }
  const inRange = Object.entries(RANGES).every(([letter, [min, max]]) => {
    const value = Number(fields[letter] ?? min);
    return min <= value && value <= max;
  });
  return rest === '' && inRange ? fields : undefined;
}

function timestampOf(fields: Fields, zone: string | undefined): Timestamp {
  const number = (letter: string, absent = 0): number => Number(fields[letter] ?? absent);
  const year = number('Y', number('C', number('y') < 69 ? 20 : 19) * 100 + number('y', NaN));
  const named = MONTHS.findIndex(
    (name) => name.slice(0, 3).toLowerCase() === fields.b?.slice(0, 3).toLowerCase(),
  );
  const day = startOfDay(year, named < 0 ? number('m', 1) - 1 : named, number('d', 1));
  if (Number.isNaN(day))
    throw new PuppetError('bad-conversion', 'A Timestamp needs a year, within 270,000 years of now');
  const clockHour = number('H', number('I'));
  const hour = fields.p ? (clockHour % 12) + (/^p/i.test(fields.p) ? 12 : 0) : clockHour;
  const seconds = day / 1000 + hour * 3600 + number('M') * 60 + number('S') - (zone ? zoneOffset(zone) : 0);
  return new Timestamp(BigInt(seconds) * SECOND + BigInt((fields.N ?? '').padEnd(9, '0').slice(0, 9)));
}

/** A zone may come from the text or from `zone`, but not from both. */
export function parseTimestamp(text: string, formats?: readonly string[], zone?: string): Timestamp {
  const tried = formats ?? [...FORMATS_WITHOUT_ZONE.map((format) => `${format} %Z`), ...FORMATS_WITHOUT_ZONE];
  for (const format of tried) {
    const fields = readFields(text, format);
    if (fields && !(zone && fields.z)) return timestampOf(fields, zone ?? fields.z);
  }
  const form = formats ? formats.join(' or ') : '2025-12-31T23:59:59 UTC';
  throw new PuppetError('bad-conversion', `Unable to parse '${text}' as a Timestamp of the form ${form}`);
}
