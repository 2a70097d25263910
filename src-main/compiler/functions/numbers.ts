import { absolute, excerpt, parseRubyFloat, PuppetError, truncate, type Numeric } from '../../values';
import { builtin, overload, type Builtin } from './declare';

const notANumber = (name: string, text: string): PuppetError =>
  new PuppetError('bad-conversion', `'${name}' cannot read ${excerpt(text)} as a number`);

function absoluteOfText(text: string): Numeric {
  if (!/^-?\d+(?:\.\d+)?$/.test(text)) throw notANumber('abs', text);
  return absolute(text.includes('.') ? Number(text) : BigInt(text));
}

function rounding(name: string, doc: string, round: (value: number) => number): Builtin {
  const apply = (value: Numeric | string): bigint => {
    const number = typeof value === 'string' ? parseRubyFloat(value) : value;
    if (number === null) throw notANumber(name, String(value));
    return typeof number === 'bigint' ? number : truncate(round(number));
  };
  return builtin(name, doc, [overload('(Variant[Numeric, String] $value) >> Integer', apply)]);
}

export const NUMBER_FUNCTIONS: readonly Builtin[] = [
  builtin('abs', 'Drops the sign of a number.', [
    overload('(Numeric $value) >> Numeric', absolute),
    overload('(String $value) >> Numeric', absoluteOfText),
  ]),
  rounding('ceiling', 'Rounds up to an Integer.', Math.ceil),
  rounding('floor', 'Rounds down to an Integer.', Math.floor),
  builtin('round', 'Rounds to the nearest Integer, and a half away from zero.', [
    overload('(Numeric $value) >> Integer', (value: Numeric) =>
      truncate(Number(value) + (value > 0 ? 0.5 : -0.5)),
    ),
  ]),
];
