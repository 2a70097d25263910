import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HieraError } from '../../src-main/hiera/error';
import { parseHocon } from '../../src-main/hiera/formats/hocon';
import { parseJson } from '../../src-main/hiera/formats/json';
import { parseYaml } from '../../src-main/hiera/formats/yaml';
import { SourceFile } from '../../src-main/language/span';
import { COMMON, hierarchy, outcome, warnings } from './support';

const yaml = (text: string) => ({ ...COMMON, 'data/common.yaml': text });
const A = "lookup('a', Any, 'first', 'absent')";

describe('YAML, as Psych reads it', () => {
  test.each([
    ['y', 'y'],
    ['yEs', true],
    ['oFF', false],
    ['~', null],
    ['0644', 420],
    ['089', '089'],
    ['0o17', '0o17'],
    ['0x1F', 31],
    ['1,000', 1000],
    ['1e3', '1e3'],
    ['1.0', { __number: '1.0' }],
    ['1:30', 5400],
    ['12345678901234567890', { __number: '12345678901234567890' }],
    ['!!str 1', '1'],
    ['!!binary aGk=', 'hi'],
    ['!!omap [{x: 1}, {y: 2}]', { x: 1, y: 2 }],
    ['{p: 0, <<: [{p: 1, q: 2}, {q: 3, r: 4}], r: 9}', { p: 1, q: 2, r: 9 }],
    ['"x\ny"', 'x y'],
    ['\n  k: [\n1,\n2\n]', { k: [1, 2] }],
    ['"x"#comment', 'x'],
    ['|\r\n  x\r\n  y\r\n', 'x\ny\n'],
    ['\r  - x\r  - y\r', ['x', 'y']],
    ['1\n---\na: 2', 1],
  ])('%j', (text, value) => expect(outcome(yaml(`a: ${text}`), A)).toEqual(value));

  test('an alias may be a key', () => expect(outcome(yaml('d: &d x\na:\n  *d: 1'), A)).toEqual({ x: 1 }));

  test.each([
    ['b: 1\na: 2001-02-03', 'data-syntax'],
    ['b: 1\na: %{x}', 'data-syntax'],
    ['a: 1\n\t# comment', 'data-syntax'],
    ['b: 1\na: ::1', 'data-symbol'],
    ['b: 1\na: {on: x}', 'data-key'],
    ['b: 1\na: &a [*a]', 'data-syntax'],
  ])('%j fails at its line', (text, code) =>
    expect(outcome(yaml(text), A)).toBe(`data/common.yaml:2 ${code}`),
  );

  test('a symbol spoils only its own key', () => expect(outcome(yaml('b: :x\na: 1'), A)).toBe(1));

  test('a byte order mark hides all but the first key, with a warning', () => {
    expect(outcome(yaml('\ufeffb: 1\na: 2'), A)).toBe('absent');
    expect(warnings(yaml('\ufeffb: 1\na: 2'), A)).toEqual(['data/common.yaml:2 ignored-data']);
    expect(outcome(yaml('\ufeff---\na: 2'), A)).toBe('data/common.yaml:1 data-syntax');
  });

  test('the later of two equal keys wins, with a warning at the earlier', () => {
    expect(outcome(yaml('a: 1\na: 2'), A)).toBe(2);
    expect(warnings(yaml('a: 1\na: 2'), A)).toEqual(['data/common.yaml:1 repeated-data-key']);
  });

  test('a list in place of a hash is skipped by Puppet 7, and fails Puppet 8', () => {
    expect(outcome(yaml('- a'), A)).toBe('absent');
    expect(outcome(yaml('- a'), A, { puppet: '8' })).toBe('data/common.yaml:1 data-not-a-hash');
  });

  test('an alias bomb and endless nesting are refused', () => {
    const bomb = Array.from({ length: 40 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}]`);
    expect(outcome(yaml(['k0: &k0 x', ...bomb].join('\n')), A)).toMatch(/^data\/common.yaml:\d+ limit$/);
    expect(outcome(yaml(`a: ${'['.repeat(20_000)}`), A)).toBe('data/common.yaml:1 data-syntax');
  });
});

const file = (backend: string, text: string) => ({
  ...hierarchy(`data_hash: ${backend}_data, path: f`),
  'data/f': text,
});

test('JSON keeps exact numbers, takes comments, and fails at a line', () => {
  expect(outcome(file('json', '{"a": /* c */ [1, 1.0]}'), A)).toEqual([1, { __number: '1.0' }]);
  expect(outcome(file('json', '{"a": 1,\n}'), A)).toBe('data/f:2 data-syntax');
});

test.each([
  ['a { x = 1, y: foo bar // c\n z = """q\n"r""" }', { x: 1, y: 'foo bar', z: 'q\n"r' }],
  ['a.b.c = 1\na { b.d = 2 }\na."x.y" = 3', { b: { c: 1, d: 2 }, 'x.y': 3 }],
  ['a = [${x}, ${x}s, ${?no}]\nx = 5', [5, '5s']],
  ['a = [1]\na += 2\na = ${a} [3]', [1, 2, 3]],
  ['x { p = 1 }\na = ${x} { q = 2 }', { q: 2, p: 1 }],
  ['\na = ${nowhere}', 'data/f:2 data-syntax'],
])('HOCON %j', (text, value) => expect(outcome(file('hocon', text), A)).toEqual(value));

test.each([parseYaml, parseJson, parseHocon])(
  '%o gives a document or a placed error for any text',
  (parse) => {
    const token = fc.constantFrom(
      ...'{}[]:,="\'#-?&*!|>\n\t\\$. ',
      '\n  ',
      'a',
      '1',
      '${a}',
      '+=',
      '<<: ',
      '- ',
      '&a ',
      '*a',
      '!!omap ',
      '\ufeff',
    );
    const check = (tokens: string[]) => {
      try {
        parse(new SourceFile('f', tokens.join('')));
        return true;
      } catch (error) {
        return error instanceof HieraError && error.span !== undefined;
      }
    };
    fc.assert(fc.property(fc.array(token, { maxLength: 30 }), check), { seed: 1, numRuns: 1500 });
  },
);
