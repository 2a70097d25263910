import { expect, test } from 'vitest';
import { analyse } from '../../src-main/analysis';
import { type Codebase, compileFiles } from '../support/compile';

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
  `if defined(Gone::Source) { notify { 'lost': } } notify { Gone::Port('1'): } notify { 'kept': }`,
  `function f() { if gone::f() { return('a') } 'lost' } notify { f(): } notify { 'kept': }`,
  `notify { inline_epp('a<%= gone::f() %>b'): } notify { 'kept': }`,
])('only what the module provides is lost: %s', (code) => expect(survivors(code)).toEqual(['kept']));

test('an include list goes on after a class whose parent is missing', () => {
  expect(
    survivors({
      [SITE]: `class early { notify { 'early': } } class late { notify { 'late': } } include early, child, late`,
      'modules/child/manifests/init.pp': 'class child inherits gone::params { }',
    }),
  ).toEqual(['early', 'late']);
});

test('an account that sysusers makes is no unmanaged owner', () => {
  const { diagnostics } = analyse(
    compileFiles({
      [SITE]: `file { '/etc/sysusers.d/a.conf': content => "# u other\\nu app - \\"App\\"\\n" }
        file { '/usr/lib/sysusers.d/b.conf': source => 'puppet:///modules/m/b.conf' }
        file { '/a': owner => 'app', group => 'team' } file { '/b': owner => 'other', group => 'app' }`,
      'modules/m/files/b.conf': 'g team -\n',
    }),
  );
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining("the user 'other'")]);
});
