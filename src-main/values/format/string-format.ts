import { elementsOf } from '../iterable';
import { joinWithinLimit } from '../limits';
import { lengthOf, stripEnd } from '../strings';
import { puppetLiteral } from '../text';
import { isAssignable } from '../types/assignable';
import { ARRAY, HASH } from '../types/core';
import { inferDetailedType } from '../types/infer';
import { isInstance } from '../types/instance';
import { asObject, initHashOf } from '../types/object';
import { isArray, isHash, PuppetIterator, type PuppetHash, type PuppetObject, type Value } from '../value';
import {
  defaultElementFormats,
  defaultFormats,
  parseFormat,
  parseFormatMap,
  plainFormat,
  withDefaults,
  type Format,
  type FormatMap,
} from './format-map';
import { formatScalar, illegalFormat } from './scalar-format';

/** Where a collection stands among those around it, for the `#` flag's layout. */
interface Nesting {
  readonly level: number;
  /** Whether it follows an indented array's bracket or another element, and so starts on a new line. */
  readonly breaks: boolean;
  /** Whether it is an element of an array, where it starts on a new line if it is itself indented. */
  readonly inArray: boolean;
  readonly spelling: Spelling | undefined;
}

/** Another text for a value under a format's letter, if it has one. */
export type Spelling = (value: Value, letter: string) => string | undefined;

const DELIMITERS = ['[]', '{}', '()', '<>', '||'];

const isCollection = (value: Value | undefined): boolean => isArray(value) || isHash(value);

const margin = (level: number): string => '  '.repeat(level);

/** `String(value, formats)`. `formats` is one format, or a hash from types to formats. */
export function formatValue(value: Value, formats?: string | PuppetHash): string {
  if (formats === undefined) return formatByMap(value, defaultFormats());
  const type = isArray(value) ? ARRAY : isHash(value) ? HASH : inferDetailedType(value);
  const given = isHash(formats) ? parseFormatMap(formats) : [[type, parseFormat(formats)] as const];
  return formatByMap(value, withDefaults(defaultFormats(), given));
}

export const formatByMap = (value: Value, formats: FormatMap, spelling?: Spelling): string =>
  write(value, formats, { level: 0, breaks: false, inArray: false, spelling });

function formatFor(value: Value, formats: FormatMap): Format {
  // Inferring the type of every nested collection would take quadratic time.
  const found = formats.find(([type]) =>
    isCollection(value) ? isInstance(type, value) : isAssignable(type, inferDetailedType(value)),
  );
  return found?.[1] ?? plainFormat('s');
}

function write(value: Value, formats: FormatMap, nesting: Nesting): string {
  if (value instanceof PuppetIterator) return write(elementsOf(value), formats, nesting);
  const format = formatFor(value, formats);
  if (isArray(value)) return writeArray(value, format, formats, nesting);
  if (isHash(value))
    return format.letter === 'a'
      ? write(value.entries(), formats, nesting)
      : writeHash(value, format, formats, nesting);
  const respelt = nesting.spelling?.(value, format.letter);
  if (respelt !== undefined) return formatScalar({ ...format, letter: 's' }, respelt);
  const object = asObject(value);
  const isIndented = format.letter === 'p' && (format.flags.includes('#') || nesting.breaks);
  return object && isIndented ? indented(object, nesting.level) : formatScalar(format, value);
}

function writeElement(value: Value, format: Format, formats: FormatMap, nesting: Nesting): string {
  const isContainer = isCollection(value) || asObject(value)?.type.definition.typeParameters.size === 0;
  return write(value, isContainer ? formats : (format.elements ?? defaultElementFormats()), nesting);
}

function enclose(
  body: string,
  { flags }: Format,
  usual: string,
  { level, breaks, inArray }: Nesting,
): string {
  const [open = '', close = ''] =
    DELIMITERS.find(([first = '']) => flags.includes(first)) ?? (flags.includes(' ') ? '' : usual);
  const lead = breaks || (inArray && flags.includes('#')) ? `\n${margin(level)}` : '';
  return lead + open + body + close;
}

function writeArray(values: readonly Value[], format: Format, formats: FormatMap, nesting: Nesting): string {
  if (!'asp'.includes(format.letter)) throw illegalFormat(format.letter, 'Array', 'asp');
  const alternate = format.flags.includes('#');
  const inner = { ...nesting, level: nesting.level + 1, breaks: alternate, inArray: true };
  const texts: string[] = [];
  joinWithinLimit(values, '', (value) => (texts[texts.length] = writeElement(value, format, formats, inner)));
  const tooWide = alternate && widestRun(values, texts) > (format.width ?? Infinity);
  const pieces = texts.map((text, index) => {
    const isPlain = !isCollection(values[index]);
    if (index === 0) return tooWide && isPlain ? ` ${text}` : text;
    const separator = format.separator ?? ', ';
    const trimmed = separator.endsWith('\n') ? separator : stripEnd(separator);
    const ownLine = isPlain && (tooWide || (alternate && isCollection(values[index - 1])));
    if (ownLine) return `${trimmed}\n${margin(inner.level)}${text}`;
    return (text.startsWith('\n') && separator.endsWith(' ') ? trimmed : separator) + text;
  });
  return enclose(pieces.join(''), format, '[]', nesting);
}

/** The greatest total length of neighbouring elements that are not collections. */
function widestRun(values: readonly Value[], texts: readonly string[]): number {
  let [run, widest] = [0, 0];
  for (const [index, text] of texts.entries()) {
    run = isCollection(values[index]) ? 0 : run + lengthOf(text);
    widest = Math.max(widest, run);
  }
  return widest;
}

function writeHash(hash: PuppetHash, format: Format, formats: FormatMap, nesting: Nesting): string {
  if (!'hsp'.includes(format.letter)) throw illegalFormat(format.letter, 'Hash', 'hasp');
  const inner = { ...nesting, level: nesting.level + 1, breaks: false, inArray: false };
  const { separator = ', ', separator2 = ' => ' } = format;
  const part = (value: Value): string => writeElement(value, format, formats, inner);
  const entries = (lead: string, between: string): string =>
    joinWithinLimit(hash, between, ([key, value]) => lead + part(key) + separator2 + part(value));
  if (!format.flags.includes('#')) return enclose(entries('', separator), format, '{}', nesting);
  const lineEnd = `${separator.endsWith('\n') ? separator : stripEnd(separator)}\n`;
  return enclose(
    `\n${entries(margin(inner.level), lineEnd)}\n${margin(nesting.level)}`,
    format,
    '{}',
    nesting,
  );
}

/** An object over several lines. */
export function indented(value: Value | PuppetObject, level: number): string {
  const block = (open: string, lines: string[], close: string): string =>
    `${open}${lines.map((line) => `\n${margin(level + 1)}${line}`).join(',')}\n${margin(level)}${close}`;
  const object = asObject(value);
  if (object) return `${object.type.name ?? ''}(${indented(initHashOf(object), level)})`;
  const inner = (part: Value): string => indented(part, level + 1);
  if (isHash(value))
    return block(
      '{',
      value.entries().map(([key, held]) => `${inner(key)} => ${inner(held)}`),
      '}',
    );
  const flat = puppetLiteral(value);
  const isLong =
    isArray(value) && (flat.length - 2 * value.length >= 100 - 2 * level || value.some(isElaborate));
  return isLong ? block('[', value.map(inner), ']') : flat;
}

const isElaborate = (value: Value): boolean =>
  typeof value === 'object' && !/^(?:undef|default|\[\]|\{\})$/.test(puppetLiteral(value));
