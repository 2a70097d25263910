import { parseBinary } from '../binary';
import { formatValue } from '../format/string-format';
import { checkedRegexp, escapeRegex } from '../regex/regex';
import { parseVersion, parseVersionRange, versionsBetween } from '../semver';
import { parseTimestamp } from '../time/parse-timestamp';
import { secondsToNanoseconds } from '../time/time-arithmetic';
import { parseTimespan, timespanOfFields } from '../time/timespan';
import { joinUri, parseUri, URI_PARTS } from '../uri';
import {
  Binary,
  Default,
  type PuppetRegexp,
  SemVer,
  Sensitive,
  Timespan,
  Timestamp,
  type Numeric,
  type PuppetHash,
  type SemVerRange,
  type Value,
} from '../value';
import { byName, cannotConvert, type Constructor } from './constructor';

type Formats = string | readonly string[];

const TIME_FORMATS = 'Variant[String[2], Array[String[2], 1]]';
const QUALIFIER = 'Pattern[/\\A[0-9A-Za-z-]+(?:\\.[0-9A-Za-z-]+)*\\Z/]';
const BINARY_FORMAT = "Enum['%b', '%u', '%B', '%s', '%r']";
const VERSION_BOUND = 'Variant[Default, SemVer]';
const TIME_FIELDS = ['days', 'hours', 'minutes', 'seconds', 'milliseconds', 'microseconds', 'nanoseconds'];
const CONTAINER_FORMAT = `Struct[{format => String, Optional[separator] => String, Optional[separator2] => String, Optional[string_formats] => Hash[Type, String]}]`;

const listed = (formats?: Formats): readonly string[] | undefined =>
  typeof formats === 'string' ? [formats] : formats;

const timespanOfText = (text: string, formats?: Formats): Timespan => parseTimespan(text, listed(formats));

const timestampOfText = (text: string, formats?: Formats, zone?: string): Timestamp =>
  parseTimestamp(text, listed(formats), zone);

function signedTimespan(negative: boolean | undefined, ...amounts: bigint[]): Timespan {
  const { nanoseconds } = timespanOfFields(amounts);
  return new Timespan(negative ? -nanoseconds : nanoseconds);
}

function regexpOf(pattern: string, escape = false): PuppetRegexp {
  const source = escape ? escapeRegex(pattern) : pattern;
  return checkedRegexp(source);
}

function versionOfText(text: string): SemVer {
  const version = parseVersion(text);
  if (!version) throw cannotConvert(text, 'SemVer');
  return version;
}

const versionOfParts = (
  major: bigint,
  minor: bigint,
  patch: bigint,
  prerelease?: string,
  build?: string,
): SemVer => new SemVer(major, minor, patch, prerelease?.split('.'), build?.split('.'));

const rangeOfBounds = (min: SemVer | Default, max?: SemVer | Default, excludeMax = false): SemVerRange =>
  versionsBetween(min instanceof SemVer ? min : null, max instanceof SemVer ? max : null, excludeMax);

const binaryOfBytes = (bytes: readonly bigint[]): Binary => new Binary(Uint8Array.from(bytes, Number));

function uriOfParts(...values: (string | bigint | undefined)[]): Value {
  const parts = Object.fromEntries(URI_PARTS.map((name, index) => [name, values[index]?.toString()]));
  return parseUri(joinUri(parts).text);
}

const allOptional = (names: readonly string[], type: string): Record<string, string> =>
  Object.fromEntries(names.map((name) => [`${name}?`, type]));

export const richConstructors = (): Record<string, Constructor[]> => ({
  String: [
    {
      signature: `(Any $from, Variant[Default, String[1], Hash[Type, Variant[String, ${CONTAINER_FORMAT}]]] $format?)`,
      make: (from: Value, format?: Default | string | PuppetHash) =>
        formatValue(from, format instanceof Default ? undefined : format),
    },
  ],
  Regexp: [{ signature: '(String $pattern, Boolean $escape?)', make: regexpOf }],
  Sensitive: [
    {
      signature: '(Any $value)',
      make: (value: Value) => (value instanceof Sensitive ? value : new Sensitive(value)),
    },
  ],
  Binary: [
    { signature: `(String $text, ${BINARY_FORMAT} $format?)`, make: parseBinary },
    { signature: '(Array[Integer[0, 255]] $bytes)', make: binaryOfBytes },
    byName({ value: 'String', 'format?': BINARY_FORMAT }, parseBinary),
    byName({ value: 'Array[Integer[0, 255]]' }, binaryOfBytes),
  ],
  Timespan: [
    {
      signature: '(Numeric $seconds)',
      make: (seconds: Numeric) => new Timespan(secondsToNanoseconds(seconds)),
    },
    { signature: `(String[1] $string, ${TIME_FORMATS} $format?)`, make: timespanOfText },
    {
      signature: `(${TIME_FIELDS.map((name, index) => `Integer $${name}${index < 4 ? '' : '?'}`).join(', ')})`,
      make: (...amounts: bigint[]) => timespanOfFields(amounts),
    },
    byName({ string: 'String[1]', 'format?': TIME_FORMATS }, timespanOfText),
    byName({ 'negative?': 'Boolean', ...allOptional(TIME_FIELDS, 'Integer') }, signedTimespan),
  ],
  Timestamp: [
    {
      signature: '(Numeric $seconds)',
      make: (seconds: Numeric) => new Timestamp(secondsToNanoseconds(seconds)),
    },
    {
      signature: `(String[1] $string, ${TIME_FORMATS} $format?, String[1] $timezone?)`,
      make: timestampOfText,
    },
    byName({ string: 'String[1]', 'format?': TIME_FORMATS, 'timezone?': 'String[1]' }, timestampOfText),
  ],
  SemVer: [
    { signature: '(String $version)', make: versionOfText },
    {
      signature: `(Integer[0] $major, Integer[0] $minor, Integer[0] $patch, ${QUALIFIER} $prerelease?, ${QUALIFIER} $build?)`,
      make: versionOfParts,
    },
    byName(
      {
        major: 'Integer[0]',
        minor: 'Integer[0]',
        patch: 'Integer[0]',
        ...allOptional(['prerelease', 'build'], QUALIFIER),
      },
      versionOfParts,
    ),
  ],
  SemVerRange: [
    { signature: '(String[1] $range)', make: parseVersionRange },
    {
      signature: `(${VERSION_BOUND} $min, ${VERSION_BOUND} $max, Boolean $exclude_max?)`,
      make: rangeOfBounds,
    },
    byName({ min: VERSION_BOUND, 'max?': VERSION_BOUND, 'exclude_max?': 'Boolean' }, rangeOfBounds),
  ],
  URI: [
    { signature: '(String[1] $uri)', make: parseUri },
    byName({ ...allOptional(URI_PARTS, 'String[1]'), 'port?': 'Integer[0]' }, uriOfParts),
  ],
});
