/** Strings have no identity here, so none of the methods that change one in place is known. */
import {
  capitalize,
  checkLength,
  compareText,
  escapeRegex,
  expandReplacement,
  lengthOf,
  matchesOf,
  matchRegex,
  type PuppetRegexp,
  replaceMatches,
  splitByRegex,
  strip,
  type Value,
  withoutTrailingEmpty,
} from '../../../values';
import { ascii, asIndex, bounds, decline, order, type Range, RubySymbol, small, toS } from '../objects';
import { type MatchData, positionOf, search } from '../patterns';
import { type Call, type Method, methodsOf } from './declare';

type Pattern = PuppetRegexp | string;

const asRegexp = (pattern: Pattern, { run }: Call): PuppetRegexp =>
  typeof pattern === 'string' ? run.pattern(pattern) : pattern;

/** Each of Ruby's methods that searches sets `$~`, in ways that are not followed here. */
function searched(text: string, { place }: Call): string {
  place.lastMatch = undefined;
  return ascii(text);
}

function replace(text: string, pattern: Pattern, replacement: string, all: boolean, call: Call): string {
  if (/\\(?![\d\\])/.test(replacement.replaceAll('\\\\', ''))) decline('an unusual replacement');
  const regex = typeof pattern === 'string' ? call.run.pattern(escapeRegex(ascii(pattern))) : pattern;
  return replaceMatches(regex, searched(text, call), all, (match) =>
    expandReplacement(replacement, regex, text, match),
  );
}

function split(text: string, separator: Pattern, call: Call): string[] {
  searched(text, call);
  if (separator === ' ') return text.split(/\s+/).filter(Boolean);
  if (typeof separator === 'string') return withoutTrailingEmpty(text.split(ascii(separator)));
  if (separator.source === ' ' || matchRegex(separator, '') || /[(^$]|\\[AzZbB]/.test(separator.source))
    decline('an unusual separator');
  return splitByRegex(separator, text);
}

const scan = (text: string, pattern: PuppetRegexp, call: Call): Value[] =>
  Array.from(matchesOf(pattern, searched(text, call)), ({ captures: [whole = null, ...groups] }) =>
    groups.length > 0 ? call.run.own(groups) : whole,
  );

function slice(text: string, at: bigint | Range, count?: bigint): string | null {
  const within = bounds(ascii(text).length, at, count);
  return within ? text.slice(...within) : null;
}

function repeated(text: string, times: number): string {
  checkLength(text.length * times);
  return times < 0 ? decline('a negative count') : text.repeat(times);
}

const padding = (text: string, width: bigint): string =>
  ' '.repeat(Math.max(0, asIndex(width) - lengthOf(text)));

/** Ruby's readers of numbers know prefixes, underscores and exponents. */
const NO_NUMBER = /^(?:$|[a-z/<])/i;

function toInteger(text: string): bigint {
  const digits = /^-?\d{1,18}(?![\d_dD])/.exec(text)?.[0];
  return digits ? small(BigInt(digits)) : NO_NUMBER.test(text) ? 0n : decline('String#to_i');
}

function toFloat(text: string): number {
  if (/^\d{1,7}(?:\.\d{1,7})*$/.test(text)) return Number.parseFloat(text);
  return NO_NUMBER.test(text) ? 0 : decline('String#to_f');
}

export const stringMethods = (): Method[] => [
  ...methodsOf('String', {
    reading: {
      'freeze dup to_str': (self: string) => self,
      to_sym: (self: string) => new RubySymbol(ascii(self)),
      to_i: toInteger,
      to_f: toFloat,
      'size length': (self: string) => BigInt(lengthOf(self)),
      'empty?': (self: string) => self === '',
      '+(String)': (self: string, other: string) => self + other,
      '*(Integer)': (self: string, times: bigint) => repeated(self, asIndex(times)),
      '<(String)': (self: string, other: string) => compareText(self, other) < 0,
      '<=(String)': (self: string, other: string) => compareText(self, other) <= 0,
      '>(String)': (self: string, other: string) => compareText(self, other) > 0,
      '>=(String)': (self: string, other: string) => compareText(self, other) >= 0,
      'include?(String)': (self: string, part: string) => self.includes(part),
      'start_with?(String)': (self: string, part: string) => self.startsWith(part),
      'end_with?(String)': (self: string, part: string) => self.endsWith(part),
      upcase: (self: string) => ascii(self).toUpperCase(),
      downcase: (self: string) => ascii(self).toLowerCase(),
      capitalize: (self: string) => capitalize(ascii(self)),
      strip: (self: string) => strip(ascii(self)),
      lstrip: (self: string) => ascii(self).trimStart(),
      rstrip: (self: string) => ascii(self).trimEnd(),
      chomp: (self: string) => self.replace(/(?:\r\n|\n|\r)$/, ''),
      'ljust(Integer)': (self: string, width: bigint) => self + padding(self, width),
      'rjust(Integer)': (self: string, width: bigint) => padding(self, width) + self,
      '[](Integer)': (self: string, index: bigint) => slice(self, index, 1n) || null,
      '[](Integer, Integer)': (self: string, start: bigint, count: bigint) => slice(self, start, count),
      '[](Range)': (self: string, range: Range) => slice(self, range),
      '[](String)': (self: string, part: string) => (self.includes(part) ? part : null),
      '=~(Regexp)': (self: string, pattern: PuppetRegexp, { place }: Call) =>
        positionOf(search(pattern, self, place)),
      '!~(Regexp)': (self: string, pattern: PuppetRegexp, { place }: Call) => !search(pattern, self, place),
      'match(Regexp|String)': (self: string, pattern: Pattern, call: Call) =>
        search(asRegexp(pattern, call), self, call.place),
      'match?(Regexp|String)': (self: string, pattern: Pattern, call: Call) =>
        !!matchRegex(asRegexp(pattern, call), ascii(self)),
      'sub(Regexp|String, String)': (self: string, pattern: Pattern, replacement: string, call: Call) =>
        replace(self, pattern, replacement, false, call),
      'gsub(Regexp|String, String)': (self: string, pattern: Pattern, replacement: string, call: Call) =>
        replace(self, pattern, replacement, true, call),
    },
    making: {
      split: (self: string, call: Call) => split(self, ' ', call),
      'split(Regexp|String)': split,
      'scan(Regexp)': scan,
      chars: (self: string) => Array.from(self),
    },
  }),
  ...methodsOf('String Integer Array', {
    reading: { '<=>(Any)': (self: Value, other: Value) => BigInt(order(self, other)) },
  }),
  ...methodsOf('Regexp', {
    reading: {
      '=~(String|NilClass)': (self: PuppetRegexp, text: string | null, { place }: Call) =>
        positionOf(search(self, text, place)),
      'match(String|NilClass)': (self: PuppetRegexp, text: string | null, { place }: Call) =>
        search(self, text, place),
      'match?(String)': (self: PuppetRegexp, text: string) => !!matchRegex(self, ascii(text)),
    },
  }),
  ...methodsOf('MatchData', {
    reading: { '[](Integer)': (self: MatchData, index: bigint) => self.captures.at(asIndex(index)) ?? null },
    making: {
      captures: (self: MatchData) => self.captures.slice(1),
      '[](Range)': ({ captures }: MatchData, range: Range) => {
        const within = bounds(captures.length, range);
        return within ? captures.slice(...within) : null;
      },
    },
  }),
  ...methodsOf('Regexp.', {
    reading: {
      'new compile(String)': (_: Value, source: string, { run }: Call) => run.pattern(source),
      'escape quote(String|Symbol)': (_: Value, text: Value) => escapeRegex(ascii(toS(text))),
    },
  }),
];
