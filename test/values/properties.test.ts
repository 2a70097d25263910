import fc from 'fast-check';
import { expect, test } from 'vitest';
import { equals, strictEquals } from '../../src-main/values/compare';
import { PuppetError } from '../../src-main/values/error';
import { sprintf } from '../../src-main/values/format/sprintf';
import { fromJson, toJson } from '../../src-main/values/json';
import { floatToString } from '../../src-main/values/numbers';
import { matchRegex } from '../../src-main/values/regex/regex';
import { isAssignable } from '../../src-main/values/types/assignable';
import { generalize, inferDetailedType } from '../../src-main/values/types/infer';
import { isInstance } from '../../src-main/values/types/instance';
import { normalize } from '../../src-main/values/types/normalize';
import { parseType } from '../../src-main/values/types/parse-type';
import { typeToString } from '../../src-main/values/types/type-text';
import { DEFAULT, PuppetHash, Sensitive, Timespan, type Value } from '../../src-main/values/value';
import { readJson, writeJson } from '../../src-shared/json';

const check = <Case>(property: fc.IProperty<Case>, numRuns = 500) =>
  fc.assert(property, { seed: 1, numRuns });

const floats = fc.double({ noNaN: true, noDefaultInfinity: true });
const names = fc.constantFrom('a', 'b', 'ab', '');

const { value: values } = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(null, true, DEFAULT, 0n, 1n, 3n, 2n ** 62n, 1.0, 2.5, new Timespan(1_500_000_000n)),
    names,
    fc.array(tie('value'), { maxLength: 3 }),
    fc
      .array(fc.tuple(fc.oneof(names, fc.constant(1n)), tie('value')), { maxLength: 3 })
      .map((all) => new PuppetHash(all)),
    names.map((name) => new Sensitive(name)),
  ),
}));

const LEAVES =
  'Any Undef Scalar Data Numeric Integer Integer[0,1] Float String String[1] Enum[a,b] Pattern[/b/] Boolean';

// Puppet's own rules are unsound for Structs with optional keys and for Tuples that repeat, so those are left out.
const types = fc
  .letrec<{ text: string }>((tie) => {
    const wrap = (write: (a: string, b: string) => string) =>
      fc.tuple(tie('text'), tie('text')).map(([a, b]) => write(a, b));
    return {
      text: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom(...LEAVES.split(' ')),
        wrap((a) => `Array[${a}]`),
        wrap((a) => `Optional[${a}]`),
        wrap((a) => `NotUndef[${a}]`),
        wrap((a, b) => `Variant[${a}, ${b}]`),
        wrap((a, b) => `Tuple[${a}, ${b}]`),
        wrap((a, b) => `Hash[${a}, ${b}]`),
        wrap((a) => `Struct[{NotUndef[a] => ${a}}]`),
      ),
    };
  })
  .text.map((text) => parseType(text));

test('a value is an instance of its own type, however general', () => {
  check(
    fc.property(values, (value) => {
      const type = inferDetailedType(value);
      return isInstance(type, value) && isInstance(generalize(type), value);
    }),
  );
});

test('a type that accepts another accepts its instances', () => {
  check(
    fc.property(types, types, fc.array(values, { minLength: 10 }), (wide, narrow, samples) => {
      const instances = isAssignable(wide, narrow)
        ? samples.filter((value) => isInstance(narrow, value))
        : [];
      return instances.every((value) => isInstance(wide, value));
    }),
    2000,
  );
});

test('simplifying a type keeps its instances', () => {
  check(
    fc.property(
      types,
      values,
      (type, value) => isInstance(normalize(type), value) === isInstance(type, value),
    ),
  );
});

test('a printed type reads back as itself', () => {
  check(fc.property(types, (type) => equals(parseType(typeToString(type)), type)));
});

test('a value survives the text of a catalog', () => {
  check(fc.property(values, (value) => strictEquals(fromJson(readJson(writeJson(toJson(value)))), value)));
});

test('a printed float reads back as itself', () => {
  check(fc.property(floats, (float) => Object.is(Number(floatToString(float)), float)));
  check(fc.property(floats, (float) => Object.is(Number(sprintf('%.17g', [float])), float)));
});

const textOf = (pieces: string) =>
  fc.array(fc.constantFrom(...pieces.split(' ')), { maxLength: 10 }).map((all) => all.join(''));

test('a regular expression that both languages share matches as it does in JavaScript', () => {
  const atom = fc.constantFrom('a', 'b', '.', '[ab]', '[^a]', '(?:a|bc)', '(?:ab?)');
  const piece = fc
    .tuple(atom, fc.constantFrom('', '*', '+', '?', '*?', '{1,2}'))
    .map((parts) => parts.join(''));
  check(
    fc.property(fc.array(piece, { maxLength: 4 }), textOf('a b c'), (pieces, text) => {
      expect(matchRegex(pieces.join(''), text)?.captures[0]).toBe(
        new RegExp(pieces.join('')).exec(text)?.[0],
      );
    }),
  );
});

function throwsOnlyPuppetErrors(run: () => unknown): void {
  try {
    run();
  } catch (error) {
    expect(error).toBeInstanceOf(PuppetError);
  }
}

test('no regular expression crashes the matcher', () => {
  const pieces = String.raw`( ) [ ] { } \ ? * + | ^ $ . - , a 1 2 < > = ! : & (?i) (?<n> \g<n> \g<0> \k<n> \1 \p{ \K [:alpha:] 😀`;
  check(
    fc.property(textOf(pieces), (source) => throwsOnlyPuppetErrors(() => matchRegex(source, 'a1a😀'))),
    3000,
  );
});

test('no format crashes sprintf', () => {
  const formats = textOf('% % - + # 0 1 5 . * $ <a> {a} d x f g a c s p');
  check(
    fc.property(formats, fc.array(values), (format, args) =>
      throwsOnlyPuppetErrors(() => sprintf(format, args)),
    ),
    3000,
  );
});
