import { bytesToText, toBase64Lines, toUrlSafeBase64 } from '../binary';
import { floatToString, truncate } from '../numbers';
import {
  capitalize,
  doubleQuote,
  downcase,
  inspectString,
  quote,
  strip,
  withoutTrailingEmpty,
} from '../strings';
import { interpolate, puppetLiteral, rubyInspect } from '../text';
import { typeNameOf } from '../types/infer';
import { isType } from '../types/type';
import { isNumeric, type Binary, type Numeric, type Rich } from '../value';
import {
  badFormat,
  characterOf,
  FLOAT_LETTERS,
  formatFloat,
  formatInteger,
  formatText,
  INTEGER_LETTERS,
  type Directive,
} from './directive';

type Scalar = null | boolean | Numeric | string | Rich;

/** The text for each letter that a value's type knows, before width and precision are applied. */
type Styles = Readonly<Record<string, () => string>>;

const NUMBER_LETTERS = INTEGER_LETTERS + FLOAT_LETTERS;

export const illegalFormat = (letter: string, type: string, letters: string): Error =>
  badFormat(
    `Illegal format '${letter}' for a value of type ${type}: expected one of the letters '${letters}'`,
  );

export function formatScalar(directive: Directive, value: Scalar): string {
  const { letter, flags } = directive;
  const number = typeof value === 'boolean' ? BigInt(value) : value;
  const isPrintf = isNumeric(number)
    ? NUMBER_LETTERS.includes(letter)
    : typeof value === 'string' && letter === 's';
  if (isPrintf && /[[{<(|]/.test(flags))
    throw badFormat('Only the format of a collection can have a delimiter');
  if (isNumeric(number) && INTEGER_LETTERS.includes(letter))
    return formatInteger(directive, truncate(number));
  if (isNumeric(number) && FLOAT_LETTERS.includes(letter)) return formatFloat(directive, Number(number));
  const styles = stylesOf(value, flags.includes('#'));
  const text = styles[letter]?.();
  if (text === undefined) {
    throw illegalFormat(
      letter,
      typeNameOf(value),
      (isNumeric(number) ? NUMBER_LETTERS : '') + Object.keys(styles).join(''),
    );
  }
  const isBinaryLiteral = letter === 'p' && typeNameOf(value) === 'Binary';
  return isBinaryLiteral ? `Binary("${formatText(directive, text)}")` : formatText(directive, text);
}

function stylesOf(value: Scalar, alternate: boolean): Styles {
  const marked = (text: string) => (): string => (alternate ? `"${text}"` : text);
  if (value === null) {
    return {
      ...Object.fromEntries([...NUMBER_LETTERS].map((letter) => [letter, () => 'NaN'])),
      ...{ n: () => (alternate ? 'null' : 'nil'), u: () => (alternate ? 'undefined' : 'undef') },
      ...{ v: () => 'n/a', V: () => 'N/A', s: marked(''), p: marked('undef') },
    };
  }
  if (typeof value === 'string') return stringStyles(value, alternate);
  if (typeof value === 'boolean') return booleanStyles(value, alternate);
  if (typeof value === 'number') return { s: marked(floatToString(value)), p: () => floatToString(value) };
  if (typeof value === 'bigint')
    return { s: marked(String(value)), p: () => String(value), c: () => marked(characterOf(value))() };
  if (isType(value)) return { s: marked(interpolate(value)), p: () => interpolate(value) };
  const quoted = (text: string) => (): string => (alternate ? quote(text) : text);
  switch (value.kind) {
    case 'default':
      return { d: marked('default'), D: marked('Default'), s: marked('default'), p: marked('default') };
    case 'binary':
      return binaryStyles(value, alternate);
    case 'regexp':
      return { s: quoted(value.source), p: () => puppetLiteral(value) };
    case 'uri':
      return { s: quoted(value.text), p: () => puppetLiteral(value) };
    default:
      return { s: () => interpolate(value), p: () => rubyInspect(value) };
  }
}

function stringStyles(text: string, alternate: boolean): Styles {
  const changed = (change: (text: string) => string) => (): string =>
    alternate ? quote(change(text)) : change(text);
  return {
    s: () => text,
    p: () => (alternate ? doubleQuote(text) : quote(text)),
    c: changed(capitalize),
    C: changed((name) => withoutTrailingEmpty(name.split('::')).map(capitalize).join('::')),
    u: changed((mixed) => mixed.toUpperCase()),
    d: changed(downcase),
    t: changed(strip),
  };
}

function booleanStyles(value: boolean, alternate: boolean): Styles {
  const either = (yes: string, no: string) => (): string =>
    (value ? yes : no).slice(0, alternate ? 1 : undefined);
  return {
    t: either('true', 'false'),
    T: either('True', 'False'),
    y: either('yes', 'no'),
    Y: either('Yes', 'No'),
    s: () => String(value),
    p: () => String(value),
  };
}

function binaryStyles(binary: Binary, alternate: boolean): Styles {
  const shown = (text: () => string) => (): string => (alternate ? inspectString(text()) : text());
  const escapedBytes = (): string =>
    Array.from(binary.bytes, (byte) => {
      const escaped = inspectString(String.fromCharCode(byte)).slice(1, -1);
      return byte > 127 || escaped.startsWith('\\u')
        ? `\\x${byte.toString(16).toUpperCase().padStart(2, '0')}`
        : escaped;
    }).join('');
  return {
    b: shown(() => toBase64Lines(binary)),
    B: shown(() => binary.identity()),
    u: shown(() => toUrlSafeBase64(binary)),
    t: shown(() => 'Binary'),
    T: shown(() => 'BINARY'),
    s: () => (alternate ? `"${escapedBytes()}"` : bytesToText(binary)),
    p: () => binary.identity(),
  };
}
