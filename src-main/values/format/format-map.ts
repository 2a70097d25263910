import { compareText } from '../strings';
import { excerpt } from '../text';
import { isAssignable } from '../types/assignable';
import { ANY, ARRAY, BINARY, FLOAT, HASH, NUMERIC, OBJECT } from '../types/core';
import { isType, type Type } from '../types/type';
import { typeToString } from '../types/type-text';
import { isHash, type PuppetHash, type Value } from '../value';
import { badFormat, type Directive } from './directive';

/** How `String(value, format)` writes the values of one type. */
export interface Format extends Directive {
  readonly separator?: string | undefined;
  /** Between a key and its value. */
  readonly separator2?: string | undefined;
  /** For the elements of a collection that are not collections themselves. */
  readonly elements?: FormatMap | undefined;
}

/** The first type that fits decides. */
export type FormatMap = readonly (readonly [Type, Format])[];

export const plainFormat = (letter: string): Format => ({
  flags: '',
  width: undefined,
  precision: undefined,
  letter,
});

export const defaultElementFormats = (): FormatMap => [[ANY, plainFormat('p')]];

export const defaultFormats = (): FormatMap => [
  [OBJECT, plainFormat('p')],
  [FLOAT, plainFormat('f')],
  [NUMERIC, plainFormat('d')],
  [ARRAY, { ...plainFormat('a'), elements: defaultElementFormats() }],
  [HASH, { ...plainFormat('h'), elements: defaultElementFormats() }],
  [BINARY, plainFormat('B')],
  [ANY, plainFormat('s')],
];

export function parseFormat(text: Value): Format {
  const found = typeof text === 'string' && /^%([\s[+#0{<(|-]*)([1-9]\d*)?(?:\.(\d+))?([a-zA-Z])$/.exec(text);
  if (!found)
    throw badFormat(`The format ${excerpt(text)} is not of the form '%<flags><width>.<precision><letter>'`);
  const [, flags = '', width, precision, letter = ''] = found;
  if (new Set(flags).size < flags.length) throw badFormat(`The format '${text}' repeats a flag`);
  if (flags.replace(/[^[{<(|]/g, '').length > 1)
    throw badFormat(`The format '${text}' has more than one delimiter`);
  return {
    flags,
    width: width ? Number(width) : undefined,
    precision: precision ? Number(precision) : undefined,
    letter,
  };
}

export function parseFormatMap(given: PuppetHash): FormatMap {
  return given
    .entries()
    .flatMap(([type, format]) => (isType(type) ? [[type, parseEntry(format)] as const] : []));
}

function parseEntry(given: Value): Format {
  if (!isHash(given)) return parseFormat(given);
  const elements = given.get('string_formats');
  return {
    ...parseFormat(given.get('format') ?? null),
    separator: given.get('separator')?.toString(),
    separator2: given.get('separator2')?.toString(),
    elements: isHash(elements) ? parseFormatMap(elements) : undefined,
  };
}

const isSame = (one: Type, other: Type): boolean =>
  one.kind === other.kind && one.identity() === other.identity();

/** A given format hides the defaults for all narrower types. */
export function withDefaults(defaults: FormatMap, given: FormatMap): FormatMap {
  const merged = given.map(([type, format]): [Type, Format] => {
    const inherited = defaults.find(([other]) => isSame(type, other))?.[1].elements;
    return [
      type,
      inherited ? { ...format, elements: withDefaults(inherited, format.elements ?? []) } : format,
    ];
  });
  const kept = defaults.filter(([type]) => !given.some(([other]) => isAssignable(other, type)));
  const ranked = [...kept, ...merged].sort(([one], [other]) => compareUnrelated(one, other));
  const widerThan = (type: Type): number => ranked.filter(([other]) => isAssignable(other, type)).length;
  return ranked.toSorted(([one], [other]) => widerThan(other) - widerThan(one));
}

const PRECEDENCE = ['Struct', 'Hash', 'Tuple', 'Array', 'Pattern', 'Enum', 'String'];

function compareUnrelated(one: Type, other: Type): number {
  const [first, second] = [PRECEDENCE.indexOf(one.kind), PRECEDENCE.indexOf(other.kind)];
  return first < 0 || second < 0 ? compareText(typeToString(one), typeToString(other)) : first - second;
}
