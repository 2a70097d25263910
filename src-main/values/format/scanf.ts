import { leadingFloat, parseRubyFloat, parseRubyInteger, type Radix } from '../numbers';
import { escapeRegex, matchRegex } from '../regex/regex';
import { sliceCharacters } from '../strings';
import type { Value } from '../value';

interface Conversion {
  /** In Ruby's syntax, since a `%[...]` set is. */
  readonly syntax: string;
  readonly read: (text: string) => Value;
}

const integer = (syntax: string, radix?: Radix): Conversion => ({
  syntax: `[-+]?(?:${syntax})`,
  read: (text) => parseRubyInteger(text, radix),
});

const FLOAT: Conversion = {
  syntax: '[-+]?(?:0[xX]\\h+(?:\\.\\h+)?[pP][-+]?\\d+|\\d*\\.\\d*(?:[eE][-+]?\\d+)?|\\d+)',
  read: (text) => parseRubyFloat(text.replace(/\.(?=e)/i, '')) ?? leadingFloat(text),
};

const text = (syntax: string): Conversion => ({ syntax, read: (found) => found });

function conversionOf(letter: string, hasWidth: boolean): Conversion {
  if (letter.startsWith('[')) return text(`${letter}+`);
  if (letter === 's') return text('\\S+');
  if (letter === 'c') return text(hasWidth ? '(?m:.+)' : '(?m:.)');
  if (letter === 'i') return integer(`0[0-7]+|0[xX]\\h+|[1-9]\\d*${hasWidth ? '|0' : ''}`);
  if (letter === 'o') return integer('[0-7]+', 8);
  if ('du'.includes(letter)) return integer('\\d+', 10);
  return 'xX'.includes(letter) ? integer('(?:0[xX])?\\h+', 16) : FLOAT;
}

const PIECE = /(\s*)%(?:%|(\*?)(\d*)(\[\[:\w+:\]\]|\[[^\]]*\]|[diuxXofFeEgGscaA]))|[^%\s]+/g;

/** Ruby's `String#scanf`: the values read before the first piece of the format that does not fit. */
export function scanf(input: string, format: string): Value[] {
  const values: Value[] = [];
  let rest = input;
  for (const [piece, space, skipped, width, letter] of format.matchAll(PIECE)) {
    const readsSpace = (letter === 'c' && !space) || (letter?.startsWith('[') && !skipped);
    if (!readsSpace) rest = rest.replace(/^[ \t-\r]+/, '');
    const conversion = letter
      ? conversionOf(letter, width !== '')
      : text(escapeRegex(piece.trim().replace('%%', '%')));
    const found = matchRegex(
      `\\A(?:${conversion.syntax})`,
      width ? sliceCharacters(rest, 0, Number(width)) : rest,
    );
    if (!found) break;
    if (letter && !skipped) values.push(conversion.read(rest.slice(0, found.end)));
    rest = rest.slice(found.end);
  }
  return values;
}
