/** Modules that Puppet passes over for their `metadata.json`. What still loads was seen in real Puppet 7. */
import { expect, test } from 'vitest';
import { problemsOf } from '../analysis/support';
import { compileFiles, errorsOf, resourcesOf } from '../support/compile';
import { metadata } from '../support/metadata';

const REASON = "Puppet ignores the module 'app', since its metadata.json lacks license.";

const given = (site: string, text = metadata({ license: null })) => ({
  'manifests/site.pp': site,
  'modules/app/metadata.json': text,
  'modules/app/manifests/init.pp': 'class app {}',
  'modules/app/manifests/vhost.pp': 'define app::vhost {}',
  'modules/app/functions/one.pp': 'function app::one() { 1 }',
  'modules/app/types/port.pp': 'type App::Port = Integer',
  'modules/app/templates/t.erb': 'text',
  'modules/app/files/f': 'text',
  'modules/app/hiera.yaml': 'version: 5',
  'modules/app/data/common.yaml': 'app::key: 1',
  'modules/app/lib/puppet/type/thing.rb': 'Puppet::Type.newtype(:thing) { newparam(:name) }',
  'modules/app/lib/puppet/functions/four.rb': 'Puppet::Functions.create_function(:four) { def four() 4 end }',
  'modules/app/lib/puppet/parser/functions/three.rb':
    'Puppet::Parser::Functions.newfunction(:three, :type => :rvalue) { |_| 3 }',
});

test.each([
  ['include app', 'unknown-class'],
  ['class child inherits app {} include child', 'unknown-class'],
  ['app::vhost { a: }', 'unknown-type'],
  ['notice(1 =~ App::Port)', 'unknown-type'],
  ['notice(app::one())', 'unknown-function'],
  ['notice(four())', 'unknown-function'],
  ["notice(template('app/t.erb'))", 'unknown-file'],
  ["file { '/f': source => 'puppet:///modules/app/f' }", 'missing-source'],
])('%s fails with %s, and the error names the cause', (site, code) => {
  expect(problemsOf(given(site, metadata()))).toEqual([]);
  const diagnostics = problemsOf(given(site));
  expect(diagnostics).toMatchObject([{ code, message: expect.stringContaining(REASON) }]);
  expect(diagnostics[0]?.message).not.toContain('Did you mean');
});

test('its types and 3.x functions still load, and what finds nothing brings a warning', () => {
  const files = given(`thing { a: }
    notify { n: message => [three(), defined(app), lookup('app::key', undef, undef, none), find_file('app/f')] }`);
  expect(resourcesOf(files)['Notify[n]'].message).toEqual([3, false, 'none', null]);
  expect(compileFiles(files).problems).toMatchObject([
    {
      severity: 'warning',
      code: 'ignored-module',
      message: REASON,
      place: { file: 'modules/app/metadata.json' },
    },
  ]);
});

test('it hides a later module of its name', () => {
  const files = { ...given('include app'), 'later/app/manifests/init.pp': 'class app {}' };
  expect(errorsOf(files, { modulePath: ['modules', 'later'] })).toHaveLength(1);
});

test.each([
  ['{}', '8', true],
  ['', '8', true],
  ['{"name": "a-app",}', '7', true],
  ['{"name": "a-app",}', '8', false],
  ['{"name": "a-app"}', '3', false],
  [metadata({ dependencies: {} }), '7', false],
  [`/* a comment */ ${metadata()}`, '8', true],
] as const)('with the metadata %s, Puppet %s loads the module: %s', (text, puppet, loads) => {
  expect(errorsOf(given('include app', text), { puppet })).toHaveLength(loads ? 0 : 1);
});
