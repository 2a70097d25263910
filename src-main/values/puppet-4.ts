/** Puppet 4's type system, where it is not that of later versions: what three names mean, and how values are written. */
import {
  defaultFormats,
  type FormatMap,
  parseFormat,
  parseFormatMap,
  withDefaults,
} from './format/format-map';
import { formatByMap, indented, type Spelling } from './format/string-format';
import { doubleQuote } from './strings';
import { interpolate, writer } from './text';
import { definitionOf } from './types/alias';
import { isSameType } from './types/assignable';
import { CORE_TYPES, SCALAR, UNDEF } from './types/core';
import { inferDetailedType } from './types/infer';
import { asObject } from './types/object';
import { isPassedReference } from './types/references';
import { AliasType, ArrayType, HashType, isType, VariantType, type Type } from './types/type';
import { parametersOf, typeToString } from './types/type-text';
import { isArray, Timestamp, type PuppetHash, type Value } from './value';

const DATA: AliasType = new AliasType(
  'Data',
  () => new VariantType([SCALAR, UNDEF, new HashType(SCALAR, DATA), new ArrayType(DATA)]),
);

/** A bare `Array` or `Hash` holds only data, so not a reference or a Sensitive value. */
export const PUPPET_4_TYPES: ReadonlyMap<string, Type> = new Map<string, Type>([
  ['data', DATA],
  ['array', new ArrayType(DATA)],
  ['hash', new HashType(SCALAR, DATA)],
]);

function quote(text: string): string {
  if (!/[^ -~]|['$\\]/.test(text)) return `'${text}'`;
  return doubleQuote(text).replace(
    /\P{ASCII}/gu,
    (character) => `\\u{${(character.codePointAt(0) ?? 0).toString(16).toUpperCase()}}`,
  );
}

function hasOpenEnd(type: Type): boolean {
  if (type.kind === 'Integer' || type.kind === 'Float')
    return type.from !== -Infinity && type.to === Infinity;
  return 'size' in type && type.size?.max === Infinity;
}

function oldParametersOf(type: Type, part: (type: Type) => string): string[] {
  if (type.kind === 'Boolean') return [];
  if (type.kind === 'Enum') return type.values.map(quote);
  if ((type.kind === 'Array' || type.kind === 'Hash') && type.size === null) {
    const held = (type.kind === 'Array' ? [type.element] : [type.key, type.value]).map(part);
    return held.join() === 'Data' || held.join() === 'Scalar,Data' ? [] : held;
  }
  const usual = parametersOf(type, part);
  return usual.length > 0 && hasOpenEnd(type) ? [...usual, 'default'] : usual;
}

/** `open` are the aliases whose definitions are being written out. Without it, aliases appear by name. */
function typeText(type: Type, open?: readonly Type[]): string {
  if (type.kind === 'ScalarData') return 'Scalar';
  if (type.kind === 'Alias') {
    const isPlain = !open || open.includes(type) || type === DATA || CORE_TYPES.includes(type);
    return isPlain ? type.name : `${type.name} = ${typeText(definitionOf(type), [...open, type])}`;
  }
  const [name = ''] = typeToString(type).split('[');
  const parameters = oldParametersOf(type, (part) => typeText(part, open));
  return parameters.length > 0 ? `${name}[${parameters.join(', ')}]` : name;
}

/** What `"${value}"` gives. */
export const interpolateAsPuppet4 = writer(' => ', (value) => {
  if (isType(value) && value.kind !== 'Object' && !isPassedReference(value))
    return typeText(value, value.kind === 'Alias' ? [] : undefined);
  if (value instanceof Timestamp) return interpolate(value).replace(/(\.\d{3})\d+/, '$1');
  return asObject(value) ? indented(value, 0) : interpolate(value);
});

const SPELLING: Spelling = (value, letter) => {
  if (typeof value === 'string') return letter === 'p' ? quote(value) : undefined;
  const isPlain = isType(value) ? 'sp'.includes(letter) : value instanceof Timestamp && letter === 's';
  return isPlain ? interpolateAsPuppet4(value) : undefined;
};

/** A space follows whichever separator is given. */
const spaced = (formats: FormatMap): FormatMap =>
  formats.map(([type, format]) => [
    type,
    format.separator === undefined ? format : { ...format, separator: `${format.separator} ` },
  ]);

/** A lone format holds for the value's own type, and so not for what is inside it. An array with elements ignores it. */
function givenFormats(value: Value, formats: string | PuppetHash | undefined): FormatMap {
  if (typeof formats !== 'string') return formats ? spaced(parseFormatMap(formats)) : [];
  return isArray(value) && value.length > 0 ? [] : [[inferDetailedType(value), parseFormat(formats)]];
}

/** `String(value, formats)`. A format for a wider type does not hide the default of a narrower one. */
export function formatAsPuppet4(value: Value, formats?: string | PuppetHash): string {
  const given = givenFormats(value, formats);
  const kept = defaultFormats().filter(([type]) => !given.some(([other]) => isSameType(type, other)));
  return formatByMap(value, withDefaults(defaultFormats(), [...given, ...kept]), SPELLING);
}
