/** Each of these is reused wrongly if one particular check is left out. */
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../../../src-main/compiler/limits';
import { Caches } from '../../../src-main/source/caches';
import { legacy, modern } from '../../ruby/direct/support';
import { codebase, eachWith, outcomesOf, saying, sites, type Version, watched } from './support';

const sharing = (common: Version, versions: Version[]) =>
  versions.map((each) => ({ ...common, ...each, files: { ...common.files, ...each.files } }));

/** No passage goes on past an include. */
const BREAK = 'include m';

describe('a passage is not reused', () => {
  test.each<[string, string, Version[], unknown[]]>([
    [
      "where a lambda hides a function's global variable",
      saying('m::f()'),
      sharing(
        { files: { 'functions/f.pp': 'function m::f() { $v }' } },
        sites('$v = 1 class o { include m } include o', '$v = 2 [1].each |$v| { include m }'),
      ),
      [1, 2],
    ],
    [
      'where its variable is set already',
      `if $f { $x = 1 } ${BREAK} $x = 2 ${saying('$x')}`,
      [false, true].map((f) => ({ facts: { f } })),
      [2, 'invalid-assignment'],
    ],
    [
      'where a variable is unset for want of a module',
      saying(`inline_template('<%= @v %>')`),
      sharing({ missingModules: ['gone'] }, sites('include m', '$v = gone::f() include m')),
      ['', '<unknown: a value that needs a missing module>'],
    ],
    [
      'where Ruby has set a variable',
      saying(`inline_template('<%= scope["v"].inspect %>')`),
      sites(`$v = 'a' include m`, `notice(inline_template('<% scope.setvar("v", :a) %>')) include m`),
      ['"a"', ':a'],
    ],
    [
      'where two names no longer mean one variable',
      saying('[$v, $::v]'),
      sites('$v = 1 node default { include m }', '$v = 1 node default { $v = 1 include m }'),
      [
        [1, 1],
        [1, 1],
      ],
    ],
    [
      'where two equal arrays have become one',
      `$c = copied($::x, $::y) $a = $c[0] notice(inline_template('<% @a << 2 %>')) ${saying('$c[1]')}`,
      sharing(
        {
          files: {
            ...modern('copied', `def copied(*both) = call_function('same', both)`),
            ...modern('same', 'def same(it) = it'),
          },
        },
        sites('$x = [1] $y = [1] include m', '$x = [1] $y = $x include m'),
      ),
      [[1], [1, 2]],
    ],
    [
      'where Ruby would take a title apart only after a later type has loaded',
      `job { a: } other { b: } ${BREAK} ${saying(`defined(Job['a!'])`)}`,
      sharing(
        {
          files: {
            'lib/puppet/type/other.rb': `$mark = '!'; Puppet::Type.newtype(:other) { newparam(:name) }`,
            'lib/puppet/type/job.rb': `Puppet::Type.newtype(:job) do
              newparam(:name)
              def self.title_patterns = [[/^(a)$/, [[:name, ->(name) { "#{name}#{$mark}" }]]], [/(.*)/, [[:name]]]]
            end`,
          },
        },
        sites(`$a = 1 job { z: } notice(defined(Job['a'])) include m`, 'include m'),
      ),
      [false, false],
    ],
    [
      'where a reference has been passed',
      saying('$o::x == Notify[n]'),
      sites(
        'class o { $x = Notify[n] } include o, m',
        'class o ($x) { } class { o: x => Notify[n] } include m',
      ),
      [true, 'bad-operand'],
    ],
    [
      'where a type needs a missing module',
      saying('1 =~ M::T'),
      sharing(
        { missingModules: ['gone'] },
        eachWith('types/t.pp', 'type M::T = String', 'type M::T = Gone::T'),
      ),
      [false, true],
    ],
    [
      'where a type has changed that was known before it began',
      saying('m::f(a)'),
      sharing(
        { site: 'm::f(1) include m', files: { 'functions/f.pp': 'function m::f(M::T $x) { $x }' } },
        eachWith('types/t.pp', 'type M::T = Any', 'type M::T = Integer'),
      ),
      ['a', 'type-mismatch'],
    ],
    [
      'in another node whose name it has asked for',
      `$a = 1 ${saying(`epp('m/t')`)}`,
      sharing(
        { files: { 'templates/t.epp': '<%= who() %>', ...legacy('who', 'resource.title') } },
        sites('node default { include m }', `node 'web1.example.com' { include m }`),
      ),
      ['default', 'web1.example.com'],
    ],
  ])('%s', (_what, body, versions, outcomes) => {
    expect(outcomesOf(body, versions)).toEqual(outcomes);
  });

  test('nearer to the limit on calls', () => {
    const limit = vi.spyOn(LIMITS, 'callDepth', 'get').mockReturnValue(10 as never);
    onTestFinished(() => limit.mockRestore());
    const files = { 'functions/f.pp': 'function m::f($n) { if $n > 0 { m::f($n - 1) } else { 0 } }' };
    const versions = sharing({ files }, sites('include m', 'class o { include m } include o'));
    expect(outcomesOf(saying('m::f(8)'), versions)).toEqual([0, 'limit']);
  });

  test('where to compare what it read costs more than to evaluate it', () => {
    const reuses = (entries: number) => {
      const files = codebase(saying(`$f.dig('k0')`));
      const f = Object.fromEntries(Array.from({ length: entries }, (_, n) => [`k${n}`, n]));
      const caches = new Caches();
      return [1, 2, 3].map(() => watched(files, { facts: { f }, caches }).reused).at(-1);
    };
    expect([reuses(100), reuses(1000)]).toEqual([1, 0]);
  });
});

describe('later code still knows', () => {
  test.each<[string, string, Record<string, string>, unknown]>([
    ['its captures', `$a = 1 $b = $p =~ /(p)/ ${BREAK} ${saying('$1')}`, {}, 'p'],
    ['its literals', `$a = 'abc' ${saying('f()')}`, modern('f', 'def f = "abc".b'), 'abc'],
    [
      'the texts that its functions gave',
      `$a = f($p) notice(g($a)) ${saying('$a')}`,
      { ...modern('f', 'def f(text) = text + "q"'), ...modern('g', 'def g(text) = (text << "r"; nil)') },
      'pqr',
    ],
  ])('%s', (_what, body, files, outcome) => {
    expect(outcomesOf(body, [{ files }])).toEqual([outcome]);
  });
});
