import { checkLength } from '../limits';
import { parseRubyFloat, parseRubyInteger, truncate } from '../numbers';
import { lengthOf } from '../strings';
import { excerpt, rubyInspect, rubyToS } from '../text';
import { isHash, isNumeric, type Numeric, type Value } from '../value';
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

const DIRECTIVE = /%((?:[-+ #\d.*$]|<[^>]*>)*)(\{[^}]*\}|.?)/gs;
const MODIFIER =
  /<(?<name>[^>]*)>|(?<position>[1-9]\d*)\$|(?<dot>\.)?(?:\*(?:(?<from>\d+)\$)?|(?<amount>[1-9]\d*|(?<=\.)\d*))|./gs;

/** Hands out arguments in turn, by position or by name. One format may use only one of the three ways. */
class Arguments {
  private taken = 0;
  private way: string | undefined;

  constructor(private readonly values: readonly Value[]) {}

  /** The next one, if no position is given. */
  at(position: string | undefined): Value {
    this.use(position === undefined ? 'unnumbered' : 'numbered');
    const value = this.values[position === undefined ? this.taken++ : Number(position) - 1];
    if (value === undefined) throw badFormat('The format needs more arguments than were given');
    return value;
  }

  named(name: string): Value {
    this.use('named');
    const [hash, ...others] = this.values;
    if (!isHash(hash) || others.length > 0)
      throw badFormat('A format that uses names needs exactly one Hash');
    if (!hash.has(name)) throw badFormat(`The format uses the key '${name}', which the Hash does not have`);
    return hash.get(name) ?? null;
  }

  private use(way: string): void {
    if ((this.way ??= way) !== way) throw badFormat(`A format cannot mix ${way} and ${this.way} arguments`);
  }
}

/** Ruby's `sprintf`. */
export function sprintf(format: string, values: readonly Value[]): string {
  const args = new Arguments(values);
  let length = 0;
  return format.replace(DIRECTIVE, (whole, modifiers: string, letter: string) => {
    if (!modifiers && letter === '%') return '%';
    if (!modifiers && (letter === '\n' || letter === '\0')) return whole;
    if (!/^(?:[a-zA-Z]|\{.*\})$/s.test(letter)) throw badFormat(`Malformed format: '${whole}'`);
    const text = expand(whole, modifiers, letter, args);
    checkLength((length += text.length));
    return text;
  });
}

function expand(whole: string, modifiers: string, letter: string, args: Arguments): string {
  let [flags, width, precision, value]: [string, number?, number?, Value?] = [''];
  for (const { 0: text, groups: { name, position, dot, from, amount } = {} } of modifiers.matchAll(
    MODIFIER,
  )) {
    const isAmount = amount !== undefined || text.includes('*');
    const count = text.includes('*') ? Number(toInteger(args.at(from))) : Number(amount);
    if (name !== undefined) value = args.named(name);
    else if (position !== undefined) value = args.at(position);
    else if (text === '$' || precision !== undefined || (width !== undefined && !dot))
      throw badFormat(`Malformed format: '${whole}'`);
    else if (!isAmount) flags += text;
    else if (dot) precision = count < 0 ? undefined : count;
    else [width, flags] = [Math.abs(count), count < 0 ? `${flags}-` : flags];
  }
  const directive = { flags, width, precision, letter };
  if (letter.length > 1) return formatText(directive, rubyToS(args.named(letter.slice(1, -1))));
  return formatValue(directive, value === undefined ? args.at(undefined) : value);
}

function formatValue(directive: Directive, value: Value): string {
  const { letter } = directive;
  if (letter === 's') return formatText(directive, rubyToS(value));
  if (letter === 'p') return formatText(directive, rubyInspect(value));
  if (`${INTEGER_LETTERS}iu`.includes(letter)) return formatInteger(directive, toInteger(value));
  if (FLOAT_LETTERS.includes(letter)) return formatFloat(directive, toFloat(value));
  if (letter !== 'c') throw badFormat(`Malformed format: there is no '%${letter}'`);
  const character = typeof value === 'string' ? value : characterOf(toInteger(value));
  if (lengthOf(character) !== 1) throw badFormat(`'%c' expects one character, got ${excerpt(value)}`);
  return formatText({ ...directive, precision: undefined }, character);
}

function toNumeric(value: Value, parse: (text: string) => Numeric | null, expected: string): Numeric {
  const number = typeof value === 'string' ? parse(value) : value;
  if (!isNumeric(number)) throw badFormat(`The format expects ${expected}, got ${excerpt(value)}`);
  return number;
}

const toInteger = (value: Value): bigint => truncate(toNumeric(value, parseRubyInteger, 'an Integer'));

const toFloat = (value: Value): Numeric => toNumeric(value, parseRubyFloat, 'a Float');
