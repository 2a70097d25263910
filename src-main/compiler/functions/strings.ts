import {
  assertInstance,
  builtInType,
  capitalize,
  downcase,
  elementsOf,
  isArray,
  isHash,
  isNumeric,
  PuppetHash,
  requireUtf8,
  strip,
  stripEnd,
  stripStart,
  type Value,
} from '../../values';
import { builtin, overload, type Builtin } from './declare';

type Change = (text: string) => string;

/** Changes a string, or each string in a list. Numbers pass through. */
function forEachString(name: string, doc: string, change: Change): Builtin {
  const apply = (value: Value): Value => (typeof value === 'string' ? change(value) : value);
  return builtin(name, doc, [
    overload('(Variant[String, Numeric] $value) >> Variant[String, Numeric]', apply),
    overload('(Iterable[Variant[String, Numeric]] $value) >> Array', (items: Value) =>
      elementsOf(items).map(apply),
    ),
  ]);
}

const STRING_DATA = 'Variant[String, Numeric, Array, Hash]';

/** Changes every string at any depth, hash keys included. */
function throughout(name: string, doc: string, change: Change): Builtin {
  const apply = (value: Value): Value => {
    if (typeof value === 'string') return change(requireUtf8(value, `'${name}'`));
    if (isArray(value)) return value.map(apply);
    if (isHash(value)) return new PuppetHash(value.entries().map(([key, held]) => [apply(key), apply(held)]));
    if (!isNumeric(value)) assertInstance(`'${name}', inside a collection,`, builtInType(STRING_DATA), value);
    return value;
  };
  return builtin(name, doc, [overload(`(${STRING_DATA} $value) >> ${STRING_DATA}`, apply)]);
}

export const STRING_FUNCTIONS: readonly Builtin[] = [
  throughout('upcase', 'Turns letters to upper case, in nested collections too.', (text) =>
    text.toUpperCase(),
  ),
  throughout('downcase', 'Turns letters to lower case, in nested collections too.', downcase),
  forEachString('capitalize', 'Turns the first letter to upper case and the rest to lower case.', (text) =>
    capitalize(requireUtf8(text, "'capitalize'")),
  ),
  forEachString('camelcase', 'Turns words_like_these into WordsLikeThese.', (text) =>
    requireUtf8(text, "'camelcase'").split('_').map(capitalize).join(''),
  ),
  forEachString('strip', 'Removes white space from both ends.', strip),
  forEachString('lstrip', 'Removes white space from the start.', stripStart),
  forEachString('rstrip', 'Removes white space from the end.', stripEnd),
  forEachString('chomp', 'Removes one line ending from the end.', (text) =>
    text.replace(/(?:\r\n|\r|\n)$/, ''),
  ),
  forEachString('chop', 'Removes the last character, or a final CR LF.', (text) =>
    text.replace(/(?:\r\n|.)$/su, ''),
  ),
];
