import { describe, expect, test } from 'vitest';
import { analyse } from '../../src-main/analysis';
import { LOST_VALUE } from '../../src-main/compiler/evaluation/missing-modules';
import { type Codebase, compileFiles, errorsOf, evaluate } from '../support/compile';

const SITE = 'manifests/site.pp';

/** The titles of the notify resources, from a compile that must be free of errors, and marked. */
function survivors(codebase: Codebase): string[] {
  const compilation = compileFiles(codebase, { missingModules: ['gone'] });
  expect(analyse(compilation).errors.map(({ diagnostic }) => diagnostic.message)).toEqual([]);
  expect(compilation.unknowns.map(({ kind }) => kind)).toContain('module');
  return compilation.resources.filter(({ type }) => type === 'Notify').map(({ title }) => title);
}

test.each([
  `class a (Optional[Gone::Port] $port = 1) { notify { 'kept': } } include a`,
  `type Site = Struct[{ host => Gone::Host }] notify { assert_type(Site, { host => 'kept' })['host']: }`,
  `notify { assert_type('Gone::Host', 'kept'): }`,
  `unless 1 =~ Gone::Port { fail() } notify { 'kept': }`,
  `notify { 'kept': require => Gone::Source['a'] }`,
  `gone::source { 'a': } -> class { 'gone': } -> notify { 'kept': }`,
  `['gone::source', 'notify'].each |$type| { create_resources($type, { 'kept' => {} }) }`,
  `if true { $a = gone::f() notify { "lost \${a}": } } notify { 'kept': }`,
  `if true { gone::check(1) Gone::Source <| |> notify { 'kept': } }`,
  `['lost', 'kept'].each |$a| { if $a == 'lost' { gone::f() } else { notify { $a: } } }`,
  `if true { $a = gone::f() notify { $a: } notify { 'kept': } }`,
  `$a = gone::f() notify { inline_template('<%= @a.upcase %>'): } notify { 'kept': }`,
  `class a { $b = gone::f() } include a notify { inline_template('<%= scope.lookupvar("a::b")["c"] %>'): } notify { 'kept': }`,
  `$a = gone::f() notify { inline_template('<% begin %>lost<%= scope["::a"] %><% rescue Exception; end %>'): } notify { 'kept': }`,
  `gone::f() notify { inline_template('<%= scope["other::a"] || "kept" %>'): }`,
  `gone::f() unless defined('$a') or $facts['a'] { notify { "kept\${inline_template('<%= @a %>')}": } }`,
  `include gone $pin = $gone::pin notify { 'kept': message => "pin \${pin}" } notify { 'lost': name => $pin }`,
  `include gone $a = $gone::a notify { 'kept': withpath => $a, tag => $a } @@notify { 'lost': message => $a }`,
  `define d (Integer $a, $b = $a) { notify { ["lost\${a}"]: } notify { "lost\${b}": } notify { 'kept': } } d { 'd': a => gone::f() }`,
  `class a (Hash $b = gone::f(), $c = 'kept') { notify { $b['lost']: } notify { $c: } } include a notify { $a::b: }`,
  `class a ($b) { notify { inline_template('<%= @b.first %>'): } notify { 'kept': } } class { 'a': b => gone::f() }`,
  `$b = 'lost' class a ($b = gone::f()) { notify { $b: } } include a notify { 'kept': }`,
  `include gone class a { notify { 'kept': } } class { 'a': stage => 'of_gone' }`,
  `if defined(Gone::Source) { notify { 'lost': } } notify { Gone::Port('1'): } notify { 'kept': }`,
  `function f() { if gone::f() { return('a') } 'lost' } notify { f(): } notify { 'kept': }`,
  `notify { inline_epp('a<%= gone::f() %>b'): } notify { 'kept': }`,
])('only what the module provides is lost: %s', (code) => expect(survivors(code)).toEqual(['kept']));

test.each(['3', '8'] as const)(
  'in Puppet %s, an attribute that needs the module costs only itself',
  (puppet) => {
    const compilation = compileFiles(
      `include gone
    define conf ($owner, $group = $gone::group) {
      file { $name: owner => $owner, group => $group, mode => '0644', require => [Package[$gone::package], Package['a']] }
    }
    package { 'a': ensure => $gone::version }
    conf { '/a': owner => $gone::user }
    file { 'b': path => $gone::b }
    file { 'c': path => $gone::c }`,
      { missingModules: ['gone'], puppet },
    );
    const { errors, graph } = analyse(compilation);
    expect(errors).toEqual([]);
    expect(compilation.resources.slice(3).map(({ ref }) => ref)).toEqual([
      'Package[a]',
      'Conf[/a]',
      'File[/a]',
    ]);
    const valueOf = (name: string) => compilation.find('File', '/a')?.parameters.get(name)?.value;
    expect(['owner', 'group', 'mode'].map(valueOf)).toEqual([LOST_VALUE, LOST_VALUE, '0644']);
    expect(graph.links.map(({ from, to }) => `${from.ref} ${to.ref}`)).toContain('Package[a] File[/a]');
  },
);

test('an include list goes on after a class whose parent is missing', () => {
  expect(
    survivors({
      [SITE]: `class early { notify { 'early': } } class late { notify { 'late': } } include early, child, late`,
      'modules/child/manifests/init.pp': 'class child inherits gone::params { }',
    }),
  ).toEqual(['early', 'late']);
});

test('a skipped statement excuses only the variables that it sets', () => {
  const code = `$a = gone::f()\nnotify { $a: }\nnotify { $typo: }`;
  expect(errorsOf(code, { missingModules: ['gone'], puppet: '8' })).toEqual(['3: unknown-variable']);
});

describe('without stdlib', () => {
  const missingModules = ['stdlib'];

  // The right-hand sides are what stdlib 8.5.0 gives.
  test.each([
    [`pick(undef, '', 'a', 'b')`, `'a'`],
    [`pick_default(undef, '')`, `''`],
    [`union([1, 'a'], ['A', 1])`, `[1, 'a', 'A']`],
    [`concat([1], [2, [3]], 4)`, `[1, 2, [3], 4]`],
    [`[delete([1, 2, 1], 1), delete({ a => 1, b => 2 }, ['a'])]`, `[[2], { b => 2 }]`],
    [`[difference([1, 1, 2], [2]), intersection([1, 1, 2], [1])]`, `[[1, 1], [1]]`],
    [`merge({ a => { b => 1 } }, '', { a => { c => 2 } })`, `{ a => { c => 2 } }`],
    [`deep_merge({ a => { b => 1 } }, { a => { c => 2 } })`, `{ a => { b => 1, c => 2 } }`],
    [`[any2array('a'), any2array({ a => [1] })]`, `[['a'], ['a', [1]]]`],
    [`[str2bool('Yes'), str2bool(''), bool2str(false), member(['a'], 'A')]`, `[true, false, 'false', false]`],
    [
      `[prefix([1], 'a'), suffix([1], 'a'), dirname('/a/b'), basename('/a/b')]`,
      `[['a1'], ['1a'], '/a', 'b']`,
    ],
    [`[fact('os.release.major'), fact('os.no.such')]`, `['11', undef]`],
  ])('%s', (call, expected) => expect(evaluate(call, { missingModules })).toEqual(evaluate(expected)));

  test.each(['3', '8'] as const)('Puppet %s still gets the packages, and the node is marked', (puppet) => {
    const code = `validate_bool(true) ensure_packages(keys({ a => 1, b => 2 })) ensure_packages('a')`;
    const { resources, unknowns } = compileFiles(code, { missingModules, puppet });
    expect(resources.slice(3).map(({ ref }) => ref)).toEqual(['Package[a]', 'Package[b]']);
    expect(unknowns.map(({ key }) => key)).toContain('functions of stdlib');
  });

  test('a call that the stand-in does not cover is skipped, and is no error', () => {
    expect(survivors(`notify { delete('lost', 's'): } notify { 'kept': }`)).toEqual(['kept']);
  });

  test('nothing stands in where no module is missing', () => {
    expect(errorsOf(`notice(pick('a'))`)).toEqual(['1: unknown-function']);
  });
});

test('an account that sysusers makes is no unmanaged owner', () => {
  const { diagnostics } = analyse(
    compileFiles({
      [SITE]: `file { '/etc/sysusers.d/a.conf': content => "# u spare\\nu app - \\"App\\"\\n" }
        file { '/usr/lib/sysusers.d/b.conf': source => 'puppet:///modules/m/b.conf' }
        file { '/a': owner => 'app', group => 'team' } file { '/b': owner => 'spare', group => 'app' }`,
      'modules/m/files/b.conf': 'g team -\n',
    }),
  );
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining("the user 'spare'")]);
});
