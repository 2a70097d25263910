/** Where Puppet's values show the Ruby objects that they are. The expected values are real Puppet's. */
import { describe, expect, test } from 'vitest';
import { analyse } from '../../src-main/analysis/analyse';
import { sameValue } from '../../src-main/analysis/diff/values';
import { catalogOf } from '../../src-main/analysis/report';
import type { PuppetVersion } from '../../src-shared/catalog';
import { compileFiles, errorsOf, evaluate, resourcesOf } from '../support/compile';
import { metadata } from '../support/metadata';

const SITE = 'manifests/site.pp';
const notifying = (expression: string) => `notify { n: message => ${expression} }`;
const modern = (name: string, body: string) =>
  `Puppet::Functions.create_function(:${name}) { def ${name}(*args) ${body} end }`;
const legacy = (name: string, body: string) =>
  `Puppet::Parser::Functions.newfunction(:${name}, :type => :rvalue) { |args| ${body} }`;

type Code = Parameters<typeof compileFiles>[0];
const messageOf = (code: Code, puppet: PuppetVersion = '7') =>
  resourcesOf(code, { puppet })['Notify[n]'].message;
const doubtsOf = (code: Code, puppet: PuppetVersion = '7') =>
  compileFiles(code, { puppet }).unknowns.map(({ kind }) => kind);

describe('a reference that is passed as a parameter', () => {
  const given = (expression: string) =>
    `class k::l { } define d($r, $s, $c) { ${notifying(expression)} } d { x: r => File[a], s => File[a], c => Class[k::l] }`;

  test.each([
    ['"$r ${[$c]}"', 'File[a] [Class[K::L]]'],
    ['inline_template("<%= @r %>")', 'File[a]'],
    ['[$r == $s, File[a] == $r, $c != Class[k::l], $r =~ Type[Resource]]', [true, false, true, true]],
  ])('gives %s', (expression, value) => expect(messageOf(given(expression))).toEqual(value));

  test('cannot stand left of a written one', () =>
    expect(errorsOf(given('$r == File[a]'))).toEqual(['1: bad-operand']));

  test('leaves other comparisons in doubt', () => expect(doubtsOf(given('$r in [$s]'))).toEqual(['inexact']));
});

describe('a binary string from Ruby', () => {
  const given = (code: string) => ({
    [SITE]: code,
    'modules/m/lib/puppet/functions/f.rb': modern('f', "args.first.unpack1('m')"),
  });

  const sentOf = (code: Code, puppet: PuppetVersion = '7', showSensitive = true) =>
    catalogOf(analyse(compileFiles(code, { puppet })), showSensitive).resources.at(-1)?.parameters?.message;

  test('is a String in the manifest and a Binary in the catalog, since Puppet 6', () => {
    const files = given(`$x = f('YWJj') ${notifying('[$x, $x =~ String, "y$x"]')}`);
    expect(sentOf(files)).toEqual([{ __ptype: 'Binary', __pvalue: 'YWJj' }, true, 'yabc']);
    expect(doubtsOf(files)).toEqual([]);
    expect(sentOf(files, '5')).toEqual(['abc', true, 'yabc']);
  });

  test('leaves an equal string alone', () =>
    expect(sentOf(given(`notice(f('YWJj')) ${notifying('abc')}`))).toBe('abc'));

  test('leaves what is made from it in doubt', () =>
    expect(doubtsOf(given(notifying("upcase(f('YWJj'))")))).toEqual(['inexact']));

  test('is masked if it is a secret', () => {
    const files = given(notifying("f(Sensitive('aHVudGVyMjI=').unwrap)"));
    expect(sentOf(files, '7', false)).toBe('Sensitive [value redacted]');
    expect(sentOf(given(notifying("Sensitive(f('YWJj'))")))).toMatchObject({ __pvalue: 'YWJj' });
  });

  test('is compared as text, also with a saved catalog', () => {
    const files = given(notifying("f('YWJj')"));
    expect(messageOf(files)).toBe('abc');
    expect(['abc', 'abd'].map((text) => sameValue(sentOf(files), text))).toEqual([true, false]);
  });
});

test.each([
  ['String([Timestamp(0)])', ['inexact']],
  ["sprintf('%s', [File[a]])", ['inexact']],
  ['join([{a => Integer}])', ['inexact']],
  ["[String([Integer]), sprintf('%s', File[a]), sprintf('%<a>s', {a => File[a]})]", []],
])('%s has the doubts %j', (expression, doubts) => expect(doubtsOf(notifying(expression))).toEqual(doubts));

describe(':undef in Puppet 5', () => {
  const given = (expression: string) => ({
    [SITE]: `class c($a, $h) { $x = ${expression} ${notifying('[inline_template("<%= @x.inspect %>"), show($x)]')} }
      class { c: a => [undef], h => {b => [undef], c => undef} }`,
    'modules/m/lib/puppet/functions/show.rb': modern('show', 'args.first.inspect'),
    'modules/m/lib/puppet/parser/functions/same.rb': legacy('same', 'args.first'),
  });

  test.each([
    ['$a + [1]', '[:undef, 1]'],
    ['{d => undef} + $h', '{"d"=>nil, "b"=>[:undef], "c"=>:undef}'],
    ['[$h[b], [undef]]', '[[:undef], [nil]]'],
    ['$a.map |$v| { $v }', '[nil]'],
    ['same([undef])', '[:undef]'],
  ])('lasts through %s', (expression, text) =>
    expect(messageOf(given(expression), '5')).toEqual([text, text]),
  );

  test('is in doubt where an array has both forms', () =>
    expect(doubtsOf(given('$a + [undef]'), '5')).toEqual(['inexact']));

  test('shows in sprintf', () =>
    expect(evaluate("[sprintf('%s', [undef]), sprintf('%<a>s', {a => undef})]", { puppet: '5' })).toEqual([
      '[:undef]',
      'undef',
    ]));
});

test.each([
  ["String([1, 2], '%(a')", '[1, 2]'],
  ["String({a => [1, {b => 2}]}, '%#p')", "{\n  'a' => [1, {'b' => 2}]\n}"],
  ["String([1, 2], {Array => {format => '%a', separator => ';'}})", '[1; 2]'],
])('in Puppet 4, %s is %j', (expression, text) => expect(evaluate(expression, { puppet: '4' })).toBe(text));

describe('a module that metadata.json leaves out', () => {
  const given = (expression: string, ...names: string[]) => ({
    [SITE]: 'notice(b::f(), both()) include a',
    'modules/a/manifests/init.pp': `class a { ${notifying(expression)} }`,
    'modules/a/metadata.json': metadata({ dependencies: names.map((name) => ({ name })) }),
    'modules/b/functions/f.pp': 'function b::f() { 1 }',
    'modules/b/types/t.pp': 'type B::T = Integer',
    'modules/b/lib/puppet/functions/both.rb': modern('both', "'new'"),
    'modules/b/lib/puppet/parser/functions/both.rb': legacy('both', "'old'"),
  });

  test.each([
    ['b::f()', 'unknown-function'],
    ['1 =~ Optional[B::T]', 'unknown-type'],
  ])('hides %s before Puppet 6', (expression, code) => {
    expect(errorsOf(given(expression, 'x-b'), { puppet: '5' })).toEqual([]);
    expect(errorsOf(given(expression), { puppet: '6' })).toEqual([]);
    expect(compileFiles(given(expression), { puppet: '5' }).problems).toContainEqual(
      expect.objectContaining({
        code,
        related: [expect.objectContaining({ file: 'modules/a/metadata.json' })],
      }),
    );
  });

  test('still gives its 3.x functions', () => {
    expect([messageOf(given('both()'), '5'), messageOf(given('both()', 'x/b'), '5')]).toEqual(['old', 'new']);
  });
});
