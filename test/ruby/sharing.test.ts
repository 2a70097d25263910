import { describe, expect, test } from 'vitest';
import { toJson } from '../../src-main/values/json';
import { variableValueIn } from '../../src-main/compiler';
import { compileFiles, errorsIn } from '../support/compile';
import { firstError, withModule } from './support';

const RENDER = `$text = template('m/t.erb')`;
const MADE = '$n = 1 $s = "a$n"';

interface Code {
  readonly erb?: string;
  /** The body of the function `m::f`. */
  readonly f?: string;
}

const codebase = (manifest: string, { erb = '', f = 'def f = nil' }: Code) => ({
  ...withModule(manifest, {
    'templates/t.erb': `<% ${erb} %>`,
    'lib/puppet/functions/m/f.rb': `Puppet::Functions.create_function(:'m::f') do\n${f}\nend`,
    'lib/puppet/parser/functions/shout.rb': `Puppet::Parser::Functions.newfunction(:shout, type: :rvalue) { |args| args[0].upcase! }`,
  }),
  'hiera.yaml': 'version: 5\nhierarchy: [{ name: all, path: all.yaml }]',
  'data/all.yaml': `word: abc\nlist: [one, two]\nphrase: "%{lookup('word')}!"`,
});

// The expected values are Puppet 7's.
describe('a change in place is followed, with no alarm', () => {
  const upcase = { f: 'def f(text) = text.upcase!' };
  const memo = { f: 'def f = @list ||= []', erb: '@a << 1' };
  const keep = { f: 'def f(given) = (@kept ||= given).size' };

  test.each<[string, string, Code, unknown]>([
    ['a string argument', `${MADE} m::f($s) $result = $s`, upcase, 'A1'],
    ['a receiver', `${MADE} $r = $s.m::f $result = $s`, upcase, 'A1'],
    ['an argument of a 3.x function', `${MADE} $r = shout($s) $result = $s`, {}, 'A1'],
    ['a string made for the call', `${MADE} $result = [m::f("b$n"), $s]`, upcase, ['B1', 'a1']],
    [
      'Hiera data that is read once',
      `$s = lookup(word) ${RENDER} $result = $s`,
      { erb: `@s << 'd'` },
      'abcd',
    ],
    [
      'an argument that was returned',
      `$a = [1] $b = m::f($a) ${RENDER} $result = $a`,
      { f: 'def f(list) = list', erb: '@b << 2' },
      [1, 2],
    ],
    [
      'a part of one',
      `$h = { k => [1] } $b = m::f($h) ${RENDER} $result = $h`,
      { f: 'def f(hash) = hash.values', erb: '@b[0] << 2' },
      { k: [1, 2] },
    ],
    ['a result that is returned again', `$a = m::f() ${RENDER} $result = m::f()`, memo, [1]],
    ['a result that was returned twice', `$a = m::f() $b = m::f() ${RENDER} $result = $b`, memo, [1]],
    ['a kept argument', `$a = [1] m::f($a) ${RENDER} $result = m::f([])`, { ...keep, erb: '@a << 2' }, 2],
    ['a kept string', `${MADE} m::f($s) ${RENDER} $result = m::f('')`, { ...keep, erb: `@s << 'b'` }, 3],
    [
      'a part of an earlier argument',
      `$a = [1] m::f([$a]) ${RENDER} $result = $a`,
      { ...keep, erb: '@a << 2' },
      [1, 2],
    ],
    ['rich values that are only kept', `$result = m::f([File[a], Sensitive(a), /a/, 1.step(1)])`, keep, 4],
  ])('%s', (_, manifest, code, expected) => {
    const compilation = compileFiles(codebase(manifest, code));
    expect([compilation.problems, compilation.unknowns]).toEqual([[], []]);
    expect(toJson(variableValueIn(compilation, 'result') ?? null)).toEqual(expected);
  });
});

describe('a literal is frozen', () => {
  test.each<[string, Code]>([
    [`$s = 'abc' ${RENDER}`, { erb: '@s.upcase!' }],
    [`$word = abc $s = $word ${RENDER}`, { erb: `scope['s'].strip!` }],
    [`m::f('abc')`, { f: 'def f(text) = text.upcase!' }],
  ])('%s', (manifest, code) => expect(firstError(codebase(manifest, code))).toMatch(/ruby-error: .*frozen/));

  test('but not in Puppet 3', () => {
    const compilation = compileFiles(codebase(`$s = 'abc' ${RENDER}`, { erb: '@s.upcase!' }), {
      puppet: '3',
    });
    expect([variableValueIn(compilation, 's'), compilation.unknowns]).toEqual(['ABC', []]);
  });
});

describe('a change that cannot be followed makes the node incomplete, at line 2', () => {
  const upcase = { erb: '@s.upcase!' };
  const gather = { f: 'def f(item) = (@all ||= []) << item' };

  test.each<[string, Code, string]>([
    [`$s = lookup(word) ${RENDER}\n$t = lookup(word)`, upcase, `Hiera's own for 'word'`],
    [`$s = lookup(word) ${RENDER}\n$t = lookup(phrase)`, upcase, `Hiera's own for 'word'`],
    [
      `$a = lookup(list) ${RENDER}\n$b = lookup(list)`,
      { erb: '@a.each(&:upcase!)' },
      `Hiera's own for 'list'`,
    ],
    [`${MADE} $alias = [$s]\n${RENDER}`, upcase, '$alias may hold'],
    [`${MADE} notify { n: message => $s }\n${RENDER}`, upcase, 'a resource may hold'],
    [`$a = ['x']\n${RENDER}`, { erb: `@a[0] << 'y'` }, 'may be a literal'],
    [`\n$r = shout('abc')`, {}, 'may be a literal'],
    [`$s = m::f()\n${RENDER}`, { ...upcase, f: `def f = @text ||= +'abc'` }, 'a function may have kept'],
    [`\n$a = m::f(1)\n$b = m::f(2)`, gather, 'changes it in place afterwards'],
    [`\n$a = m::f()\n$b = m::f()`, { f: `def f = (@text ||= +'') << 'x'` }, 'changes it in place afterwards'],
    [
      `$a = [1]\nm::f($a)\nm::f([])`,
      { f: 'def f(list) = ((@kept ||= list) << 2).size' },
      'in place afterwards',
    ],
    [`\n$a = m::f()\n${RENDER}`, { f: 'LIST = [1].freeze; def f = LIST', erb: '@a << 2' }, 'has frozen'],
    [
      `\n${RENDER}`,
      { f: 'def f(list) = list << 2', erb: `scope.call_function('m::f', [[1]])` },
      `passes a value to 'm::f'`,
    ],
  ])('%j', (manifest, code, reason) => {
    const compilation = compileFiles(codebase(manifest, code));
    expect(errorsIn(compilation)).toEqual([]);
    expect(compilation.unknowns).toMatchObject([
      {
        kind: 'changed-in-place',
        stubbed: false,
        place: { line: 2 },
        message: expect.stringContaining(reason),
      },
    ]);
  });

  test('also when garbage is collected in between', () => {
    const f = `def f(step)
      return @kept = [1] if step == 0
      (@kept << 2; @kept = nil; Array.new(750_000) { [] }) if step == 1
      nil
    end`;
    const { unknowns } = compileFiles(codebase('\n$a = m::f(0)\nm::f(1) m::f(2)', { f }));
    expect(unknowns.map(({ place }) => place.line)).toEqual([2]);
  });
});

describe.each(['on', 'off'] as const)('with the direct tier %s, a changed hash', (shortcuts) => {
  test.each([
    ['still holds the very array that it held', `{ x => $a }`, `@h["y"] = 1`, { x: [1, 3], y: 1 }],
    ['holds the very array that it was given', '{}', `@h["x"] = @a`, { x: [1, 3] }],
    ['keeps a copy apart', `{ x => $a }`, `@h["x"] = @h["x"].dup; @h["y"] = 1`, { x: [1], y: 1 }],
  ])('%s', (_, hash, change, expected) => {
    const compilation = compileFiles(
      `$a = [1] $h = ${hash}
      $first = inline_template('<% ${change} %>')
      $second = inline_template('<% @a << 3 %>')`,
      { shortcuts },
    );
    expect(toJson(variableValueIn(compilation, 'h') ?? null)).toEqual(expected);
  });
});
