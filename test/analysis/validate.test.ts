import { describe, expect, test } from 'vitest';
import { Workspace } from '../../src-main/analysis/editor';
import { maskedWithoutCompile } from '../../src-main/analysis/secrets';
import { filesOf, validate } from '../../src-main/analysis/validate';
import { type CompileSettings, DEFAULT_SETTINGS } from '../../src-main/compiler/settings';
import { MemoryTree } from '../../src-main/source';

type Files = Record<string, string>;

const SITE = 'manifests/site.pp';
const APP: Files = {
  'modules/app/manifests/init.pp': 'class app ($port = 80) { }',
  'modules/app/manifests/site.pp': 'define app::site ($root) { }',
  'modules/app/functions/double.pp': 'function app::double($n) { $n * 2 }',
  'modules/app/types/port.pp': 'type App::Port = Integer',
  'modules/app/templates/a.erb': '<% if @a %>a<% end %>',
  'modules/app/templates/b.epp': '<%- | $name, $size = 1 | -%>',
  'modules/app/lib/puppet/type/job.rb': 'Puppet::Type.newtype(:job) { newparam(:name); newparam(:minute) }',
};

function validated(files: Files, settings: Partial<CompileSettings> = {}, within?: string[]) {
  const workspace = new Workspace(new MemoryTree(files), { ...DEFAULT_SETTINGS, ...settings });
  return validate(workspace, filesOf(workspace, within));
}

const found = (...args: Parameters<typeof validated>): string[] =>
  validated(...args).diagnostics.map(
    ({ severity, code, file, line }) => `${severity} ${code} ${file}:${line}`,
  );

const inDeadBranch = (code: string): string[] =>
  validated({ ...APP, [SITE]: `if false { ${code} }` }).diagnostics.map(({ message }) => message);

describe('names, in a branch that never runs', () => {
  test.each([
    [`include apq`, `Could not find class 'apq'. Did you mean 'app'?`],
    [`contain app::site`, `That is a define`],
    [`notify { 'a': require => [Class['app::gone']] }`, `Could not find class 'app::gone'`],
    [`class { 'app': prot => 1 }`, `The class 'app' has no parameter named 'prot'. Did you mean 'port'?`],
    [`app::site { 'a': rot => 1 }`, `The define 'app::site' has no parameter named 'rot'`],
    [`app::sight { 'a': }`, `Unknown resource type 'app::sight'`],
    [`create_resources('@app::sight', {})`, `Unknown resource type 'app::sight'`],
    [`job { 'a': hour => 1 }`, `The type 'job' has no parameter named 'hour'`],
    [`File <| |> { onwer => 'a' }`, `Did you mean 'owner'?`],
    [`$a = app::dubble(1)`, `Unknown function 'app::dubble'. Did you mean 'app::double'?`],
    [`$a = [].lenght`, `Did you mean 'length'?`],
    [`$a = 1 =~ App::Prot`, `no data type or resource type named App::Prot`],
    [`$a = template('app/a.erb', 'app/c.erb')`, `Could not find template 'app/c.erb'`],
    [`$a = epp('app/b', { name => 1, sise => 2 })`, `no parameter named 'sise'. Did you mean 'size'?`],
    [`$a = epp('app/b.epp')`, `expects a value for parameter 'name'`],
    [`$a = file('app/x', 'app/y')`, `Could not find file 'app/x' or 'app/y'`],
    [`if !defined(Class['gone']) { include gone }`, `Could not find class 'gone'`],
  ])('%s', (code, message) => expect(inDeadBranch(code)).toEqual([expect.stringContaining(message)]));

  test.each([
    `class { '::app': port => 1, stage => main } -> app::site { 'a': root => 1, * => $more } -> Class['App']`,
    `job { 'a': minute => 1, tag => 'b' } Job <| |> { minute => 2 }`,
    `include "role::\${role}" $a = template("app/\${name}.erb") $b = epp('app/b', $hash)`,
    `$a = file('app/x', '/dev/null') $b = URI('http://a').port.app::double`,
    `if defined('extra') { include extra::client }`,
    `unless defined('extra') and true { } else { include extra }`,
    `if versioncmp($serverversion, '9') > 0 { later_function() }`,
    `include gone # catwalk:ignore unknown-class\n`,
  ])('no alarm: %s', (code) => expect(inDeadBranch(code)).toEqual([]));
});

test('each kind of file must parse', () => {
  expect(
    found({
      'hiera.yaml': `version: 5\nhierarchy: [{name: a, paths: ['%{os}.yaml', common.yaml]}]`,
      'data/Debian.yaml': 'since: 2020-01-01',
      'data/common.yaml': 'a: 1\nb: :symbol\na: 2',
      'notes.yaml': 'since: 2020-01-01',
      'other.yaml': 'a: [',
      'modules/a/files/policy.pp': '\0\0',
      'modules/a/functions/f.pp': 'function a::g() { }',
      'modules/a/hiera.yaml': 'version: 5\nhierachy: []',
      'modules/a/manifests/b.pp': 'class a::c { }',
      'modules/a/manifests/init.pp': 'class a { file { "/x" ensure => present } }',
      'modules/a/plans/init.pp': 'plan a () { }',
      'modules/a/templates/a.erb': 'é\n<% if @x %>\n<%= 1 + %>\n<% end %>',
      'modules/a/templates/b.epp': '<% if $x { %>',
    }).sort(),
  ).toEqual([
    'error data-symbol data/common.yaml:2',
    'error data-syntax data/Debian.yaml:1',
    'error data-syntax other.yaml:1',
    'error hiera-config modules/a/hiera.yaml:2',
    'error misplaced-code modules/a/manifests/b.pp:1',
    'error misplaced-definition modules/a/functions/f.pp:1',
    expect.stringMatching(/^error ruby-syntax modules\/a\/templates\/a.erb:[34]$/),
    'error syntax modules/a/manifests/init.pp:1',
    'error syntax modules/a/templates/b.epp:1',
    'warning repeated-data-key data/common.yaml:1',
  ]);
});

test('a broken file is blamed once, and not those that use it', () => {
  const files = { [SITE]: `class { 'a': x => 1 }`, 'modules/a/manifests/init.pp': 'class a ($w $x) { }' };
  expect(found(files)).toEqual(['error syntax modules/a/manifests/init.pp:1']);
  expect(found(files, {}, [SITE])).toEqual([]);
});

test('a node that is defined twice is found', () => {
  expect(found({ 'manifests/a.pp': 'node x { }', 'manifests/b.pp': 'node x { }' })).toEqual([
    'error duplicate-definition manifests/b.pp:1',
  ]);
});

test('what a missing module may provide is listed as unchecked', () => {
  const files = { ...APP, [SITE]: `include apt, app::gone\nensure_packages('a')` };
  const { diagnostics, unchecked } = validated(files, { missingModules: ['apt'] });
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining('app::gone')]);
  expect(unchecked).toEqual(['apt', 'ensure_packages']);
});

test("a third party's module may need others that are absent, and its own slips are warnings", () => {
  expect(
    found({
      'modules/a/metadata.json': '{}',
      'modules/a/manifests/init.pp': `class a { include selinux\n$t = template("\${module_name}/gone.erb") }`,
    }),
  ).toEqual(['warning unknown-file modules/a/manifests/init.pp:2']);
});

test('Puppet 3 has relative names, and definitions in any file', () => {
  const files = {
    [SITE]: 'include stray\ninclude config\n$a = Word',
    'modules/a/manifests/init.pp': 'class a { include config }\nclass stray { }',
    'modules/a/manifests/config.pp': 'class a::config { }',
  };
  expect(found(files, { puppet: '3' })).toEqual([`error unknown-class ${SITE}:2`]);
});

test('a secret is neither told nor quoted', () => {
  const files = { [SITE]: `$a = Sensitive('x' 'hunter2secret')` };
  const { diagnostics } = validated(files);
  expect(diagnostics[0]?.message).toContain('hunter2');
  const masked = maskedWithoutCompile(new MemoryTree(files), diagnostics);
  expect(masked[0]).toMatchObject({ onSecretLine: true, message: expect.not.stringContaining('hunter2') });
});

test.each([
  [{ source: 'a', author: 'b', version: '1.0.0', license: 'MIT', dependencies: [] }, []],
  [{}, []],
  [
    { source: null, author: 'b', version: '1.0.0', license: 'MIT' },
    ["Puppet ignores the module 'app', since its metadata.json lacks source and dependencies."],
  ],
])('a module with the metadata %j has the faults %j', (metadata, messages) => {
  const { diagnostics } = validated({ ...APP, 'modules/app/metadata.json': JSON.stringify(metadata) });
  expect(diagnostics.map(({ message }) => message)).toEqual(messages);
});
