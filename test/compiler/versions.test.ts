import { expect, test } from 'vitest';
import type { PuppetVersion } from '../../src-shared/catalog';
import { compileFiles, errorsOf, evaluate, resourcesOf } from '../support/compile';

/** The first version has the older behaviour, and the second the newer. */
type Step = [older: PuppetVersion, newer: PuppetVersion];

test.each<[string, Step, unknown, unknown]>([
  ['1 + 1 ? { 2 => 7, default => 5 }', ['4', '5'], 6n, 7n],
  ['"${Integer[1]}"', ['4', '5'], 'Integer[1, default]', 'Integer[1]'],
  ['[File[a]] =~ Array', ['4', '5'], false, true],
  ['[1, 2].filter |$x| { $x }', ['5', '6'], [], [1n, 2n]],
  ['[Sensitive(a)] == [Sensitive(a)]', ['5', '6'], false, true],
  ["'external' in $trusted", ['5', '6'], false, true],
  ["inline_epp('<%= Sensitive(a) %>') =~ Sensitive", ['5', '6'], false, true],
  ['length(digest(a))', ['6', '7'], 32n, 64n],
])('%s changes between %j', (expression, versions, ...values) => {
  expect(versions.map((puppet) => evaluate(expression, { puppet }))).toEqual(values);
});

test.each<[string, Step, string]>([
  ['class a { } class a { }', ['4', '5'], 'duplicate-definition'],
  ['class a { } include Class[A]', ['4', '5'], 'unknown-type'],
  ['notice(1 << 64)', ['4', '5'], 'overflow'],
  ['nagios_host { a: }', ['5', '6'], 'unknown-type'],
  ['notice({} + [[a]])', ['7', '8'], 'bad-operand'],
  ["notice(regsubst(a, a, b, 'G', 'U'))", ['8', '9'], 'bad-arguments'],
])('%s stops working between %j', (code, versions, error) => {
  expect(versions.map((puppet) => errorsOf(code, { puppet }))).toEqual([[], [`1: ${error}`]]);
});

test.each<[string, Step, string]>([
  ['notice(join([a]))', ['4', '5'], 'unknown-function'],
  ['notice(upcase(a))', ['5', '6'], 'unknown-function'],
  ["notice(Deferred('f'))", ['5', '6'], 'unknown-type'],
  ['notice(site)', ['6', '7'], 'syntax'],
])('%s starts working between %j', (code, versions, error) => {
  expect(versions.map((puppet) => errorsOf(code, { puppet }))).toEqual([[`1: ${error}`], []]);
});

test.each([
  [{ puppet: '4' }, true],
  [{ puppet: '5', release: '5.5.10' }, true],
  [{ puppet: '5' }, false],
  [{ puppet: '7', release: '5.5.10' }, false],
] as const)('whether a short node name matches under %j is %s', (options, matches) => {
  expect('Node[web1]' in resourcesOf('node web1 { } node default { }', options)).toBe(matches);
});

test("a module's function is used until Puppet has one of that name", () => {
  const files = {
    'manifests/site.pp': 'notify { n: message => size(a) }',
    'modules/m/lib/puppet/parser/functions/size.rb':
      "Puppet::Parser::Functions.newfunction(:size, :type => :rvalue) { |args| 'mine' }",
  };
  const messageAs = (puppet: PuppetVersion) => resourcesOf(files, { puppet })['Notify[n]'].message;
  expect([messageAs('5'), messageAs('6')]).toEqual(['mine', 1]);
});

test('before Puppet 6, Ruby sees :undef inside a parameter and inside the argument of a 3.x function', () => {
  const files = {
    'manifests/site.pp': `class c($a) { notify { n: message => [f([undef]), inline_template('<%= [@a, scope["a"], @x] %>')] } }
      $x = [undef] class { c: a => $x }`,
    'modules/m/lib/puppet/parser/functions/f.rb':
      'Puppet::Parser::Functions.newfunction(:f, :type => :rvalue) { |args| args[0].inspect }',
  };
  const messageAs = (puppet: PuppetVersion) => resourcesOf(files, { puppet })['Notify[n]'].message;
  expect(messageAs('5')).toEqual(['[:undef]', '[[:undef], [:undef], [nil]]']);
  expect(messageAs('6')).toEqual(['[nil]', '[[nil], [nil], [nil]]']);
});

test("Puppet 4's compiler knows a file by its path", () => {
  const code = "file { a: path => '/a' } File['/a'] -> notify { n: }";
  expect(errorsOf(code, { puppet: '4' })).toEqual([]);
  expect(errorsOf(`${code}\nfile { '/a': }`, { puppet: '4' })).toEqual(['2: duplicate-declaration']);
});

test.each([
  '$serverip',
  "$server_facts['serverip']",
  `inline_template('<%= @server_facts["serverip"] %>:8140')`,
])('the made-up address in %s makes the node incomplete, unless it has a stub', (expression) => {
  const code = `notify { n: message => ${expression} }`;
  expect(compileFiles(code, { puppet: '8' }).unknowns).toMatchObject([{ key: '$serverip' }]);
  const stubs = { $serverip: '10.0.0.1' };
  expect(resourcesOf(code, { stubs })['Notify[n]'].message).toContain('10.0.0.1');
});

test.each([
  ['Integer[1, 8].reverse_each.step(3).map |$x| { $x }', [8n, 5n]],
  ['Integer[1, 9].reverse_each.step(3).map |$x| { $x }', [9n, 6n, 3n]],
  ['[1, 2, 3, 4, 5].step(2).slice(3)', [[1n, 3n], [5n]]],
])("%s has Puppet's quirk", (expression, value) => expect(evaluate(expression)).toEqual(value));
