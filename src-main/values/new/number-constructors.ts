import { PuppetError } from '../error';
import { absolute, parseNumber, parseRubyFloat, parseRubyInteger, truncate, type Radix } from '../numbers';
import { floatSeconds, isTime, wholeSeconds, type Time } from '../time/time-arithmetic';
import type { Default, Numeric } from '../value';
import { byName, cannotConvert, type Constructor } from './constructor';

type Convertible = Numeric | boolean | string | Time;

const RADIX = 'Variant[Default, Integer[2,2], Integer[8,8], Integer[10,10], Integer[16,16]]';

const convertible = (decimal: string): string =>
  `Variant[Numeric, Boolean, Timespan, Timestamp, Pattern[/\\A[+-]?\\s*(?:${decimal}|0[xX]\\h+|0[bB][01]+)\\z/]]`;

const INTEGER_SOURCE = convertible('\\d+');
const FLOAT_SOURCE = convertible('(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:[eE]-?\\d+)?|0[0-7]+');

function converted(
  from: Convertible,
  type: string,
  parse: (text: string) => Numeric | null,
  abs: boolean,
): Numeric {
  if (typeof from === 'boolean') return BigInt(from);
  const number =
    typeof from === 'string' ? parse(from.replace(/\s/g, '')) : isTime(from) ? floatSeconds(from) : from;
  if (number === null) throw cannotConvert(from, type);
  return abs ? absolute(number) : number;
}

function toInteger(from: Convertible, radix?: bigint | Default, abs = false): bigint {
  const base = typeof radix === 'bigint' ? (Number(radix) as Radix) : undefined;
  return truncate(
    converted(
      isTime(from) ? wholeSeconds(from) : from,
      'Integer',
      (text) => parseRubyInteger(text, base),
      abs,
    ),
  );
}

function parseFloatText(text: string): Numeric | null {
  if (text === '0')
    throw new PuppetError('bad-conversion', "Puppet fails on Float('0'), although it takes '0.0'");
  return /^0b/i.test(text) ? parseRubyInteger(text) : parseRubyFloat(text);
}

const toFloat = (from: Convertible, abs = false): number =>
  Number(converted(from, 'Float', parseFloatText, abs));

const toNumeric = (from: Convertible, abs = false): Numeric =>
  converted(from, 'Numeric', (text) => (/^0b/i.test(text) ? parseRubyInteger(text) : parseNumber(text)), abs);

const withAbs = (make: Constructor['make']): Constructor[] => [
  { signature: `(${FLOAT_SOURCE} $from, Boolean $abs?)`, make },
  byName({ from: FLOAT_SOURCE, 'abs?': 'Boolean' }, make),
];

export const numberConstructors = (): Record<string, Constructor[]> => ({
  Integer: [
    { signature: `(${INTEGER_SOURCE} $from, ${RADIX} $radix?, Boolean $abs?)`, make: toInteger },
    byName({ from: INTEGER_SOURCE, 'radix?': RADIX, 'abs?': 'Boolean' }, toInteger),
  ],
  Float: withAbs(toFloat),
  Numeric: withAbs(toNumeric),
  Boolean: [
    { signature: '(Variant[Numeric, Boolean] $from)', make: (from: Numeric | boolean) => Number(from) !== 0 },
    {
      signature: "(Enum['true', 'false', 'yes', 'no', 'y', 'n', true] $from)",
      make: (from: string) => /^[ty]/i.test(from),
    },
  ],
});
