import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fits, GAP } from '../../src-main/engine/unused/reference';
import { openWorkbench } from '../support/workbench';
import { metadata } from '../support/metadata';

type Files = Record<string, string>;

const SITE = 'manifests/site.pp';
const BASE = {
  'facts/a.example.com.json': JSON.stringify({ fqdn: 'a.example.com', kernel: 'Linux', role: 'web' }),
  'catwalk.yaml': "version: 1\npuppet: '7'",
  'hiera.yaml':
    'version: 5\ndefaults: {data_hash: yaml_data}\nhierarchy: [{name: OS, path: "os/%{facts.kernel}.yaml"}, {name: Common, path: common.yaml}]',
  'data/common.yaml': '{}',
  'modules/app/manifests/init.pp': "class app ($message = 'hi') { notify { $message: } }",
};

/** `code` is in a branch that the one node does not take. */
async function listsFor(code: string, files: Files, prepare?: (root: string) => void) {
  const site = `include app\nif $facts['kernel'] == 'SunOS' {\n${code}\n}`;
  const { call, workbench } = await openWorkbench({ ...BASE, [SITE]: site, ...files });
  prepare?.(workbench.codebase.root);
  workbench.codebase.changed('disk');
  const { items, unreached } = await call('overview/unused', { thirdParty: true });
  return { safe: items.map(({ name }) => name), unreached: unreached.map(({ name }) => name) };
}

const CLASS = { 'modules/app/manifests/sun.pp': 'class app::sun ($x = 1) {}' };
const DEFINE = { 'modules/app/manifests/sun.pp': 'define app::sun {}' };
const MODULE = { 'modules/ntp/manifests/init.pp': 'class ntp {}' };
const TEMPLATE = { 'modules/app/templates/os/sun.erb': '' };
const FILE = { 'modules/app/files/os/sun': '' };
const FUNCTION = { 'modules/app/lib/puppet/parser/functions/sun.rb': '' };
const KEY = { 'data/common.yaml': 'sun: 1' };
const TYPE = { 'modules/ini/lib/puppet/type/setting.rb': '' };
const helper = (ruby: string): Files => ({ 'modules/app/lib/puppet_x/helper.rb': ruby });
const data = (yaml: string): Files => ({ 'data/os/Linux.yaml': `lookup_options: {}\n${yaml}` });

describe('what something refers to is not safe to delete', () => {
  test.for<[string, string, string, Files]>([
    ['a branch not taken', 'app::sun', 'include app::sun', CLASS],
    ['a declaration with parameters', 'app::sun', "class { '::app::sun': }", CLASS],
    ['a reference', 'app::sun', 'Class[App::Sun] -> Class[app]', CLASS],
    ['a variable of the class', 'app::sun', 'notice($app::sun::x)', CLASS],
    ['a computed name', 'app::sun', 'include "app::${facts[os]}"', CLASS],
    ['a name that is wholly a fact', 'app::sun', "$role = $facts['role']\ninclude $role", CLASS],
    ['a list of facts', 'app::sun', "$facts['roles'].each |$r| { include $r }", CLASS],
    ['what a program prints', 'app::sun', "generate('/bin/roles').split(',').include", CLASS],
    ['a list in Hiera', 'app::sun', '', { ...CLASS, 'data/os/SunOS.yaml': 'classes: [app::sun]' }],
    ['a name that Hiera computes', 'app::sun', '', { ...CLASS, ...data('classes: ["app::%{facts.os}"]') }],
    ['a hash of classes', 'ntp', '', { ...MODULE, ...data('classes: {ntp: {}}') }],
    [
      'a plan',
      'app::sun',
      '',
      { ...CLASS, 'modules/app/plans/p.pp': 'plan app::p () { apply($t) { include app::sun } }' },
    ],
    ['a script', 'app::sun', '', { ...CLASS, 'bin/boot.sh': "puppet apply -e 'include app::sun'" }],
    ['create_resources', 'app::sun', "create_resources('app::sun', {})", DEFINE],
    ['a collector', 'app::sun', 'App::Sun <<| |>>', DEFINE],
    [
      'a type alias',
      'ntp',
      'assert_type(Ntp::Port, 1)',
      { 'modules/ntp/types/port.pp': 'type Ntp::Port = Integer' },
    ],
    [
      'a dependency',
      'ntp',
      '',
      { ...MODULE, 'modules/app/metadata.json': metadata({ dependencies: [{ name: 'x/ntp' }] }) },
    ],
    [
      'a key that only a module answers',
      'vault',
      "lookup('vault::token')",
      { 'modules/vault/hiera.yaml': 'version: 5' },
    ],
    ['a task', 'ntp', '', { 'modules/ntp/tasks/sync.sh': '' }],
    ['a report processor', 'ntp', '', { 'modules/ntp/lib/puppet/reports/chat.rb': '' }],
    ['a resource type', 'ini', "setting { 'a': }", TYPE],
    ["a provider's parent", 'ini', '', { ...TYPE, ...helper('Puppet::Type.type(:setting).provider(:ruby)') }],
    ['a provider for a core type', 'brew', '', { 'modules/brew/lib/puppet/provider/notify/brew.rb': '' }],
    [
      'require',
      'ini',
      '',
      { 'modules/ini/lib/puppet/util/ini.rb': '', ...helper("require 'puppet/util/ini'") },
    ],
    [
      'a relative require',
      'ini',
      '',
      { 'modules/ini/lib/x.rb': '', ...helper("require File.join(__dir__, '../../..', 'ini', 'lib', 'x')") },
    ],
    ['a call', 'sun', '1.sun', FUNCTION],
    ['a Deferred', 'sun', "notice(Deferred('sun', []))", FUNCTION],
    ['a call from Ruby', 'sun', '', { ...FUNCTION, ...helper('function_sun([])') }],
    ['a call in an inline template', 'sun', "inline_template('<%= scope.function_sun([]) %>')", FUNCTION],
    ['a computed template', 'app/os/sun.erb', 'template("app/os/${facts[os]}.erb")', TEMPLATE],
    ['a folder in a variable', 'app/os/sun.erb', "$d = 'app/os'\ntemplate([$d, $x].join('/'))", TEMPLATE],
    [
      'a template in a template',
      'app/os/sun.erb',
      '',
      { ...TEMPLATE, 'modules/app/templates/a.erb': "<%= scope.function_template(['app/os/sun.erb']) %>" },
    ],
    ['a served folder', 'app/os/sun', "file { '/a': source => 'puppet:///modules/app/os/' }", FILE],
    ['a computed address', 'app/os/sun', 'file { "/a": source => "puppet:///modules/app/${x}" }', FILE],
    [
      'an address in Hiera',
      'app/os/sun',
      '',
      { ...FILE, ...data('source: puppet://server/modules/app/os/sun') },
    ],
    ["the server's path", 'app/os/sun', "file('/etc/puppet/modules/app/files/os/sun')", FILE],
    ['a lookup that digs', 'sun', "lookup('sun.size')", KEY],
    ['a computed key', 'sun', 'lookup("s${x}")', KEY],
    ['an interpolated key', 'sun', '', { ...KEY, ...data(`other: "%{alias('sun')}"`) }],
    ['a lookup from Ruby', 'sun', '', { ...KEY, ...helper("call_function('lookup', 'sun')") }],
    ['a class parameter', 'app::sun::x', '', { ...CLASS, 'data/common.yaml': 'app::sun::x: 2' }],
    ['a YAML alias', 'sun', '', { 'data/common.yaml': 'sun:\n  size: &big 1\nother: *big' }],
    ['a level of the hierarchy', 'data/os/SunOS.yaml', '', { 'data/os/SunOS.yaml': 'a: 1' }],
    [
      'a classifier',
      'ntp',
      '',
      { ...MODULE, 'puppet.conf': '[master]\nnode_terminus = exec\nexternal_nodes = /bin/enc' },
    ],
    [
      'the rest of a node that fails',
      'ntp',
      '',
      { ...MODULE, [SITE]: "include app\nif lookup('absent') { include ntp }" },
    ],
    [
      'a file with a syntax error',
      'ntp',
      '',
      { ...MODULE, 'modules/app/manifests/b.pp': "class app::b { ' include ntp }" },
    ],
  ])('%s', async ([, name, code, files]) => {
    expect((await listsFor(code, files)).unreached).toContain(name);
  });

  test('a link', async () => {
    const link = (root: string) => symlinkSync('os/sun', join(root, 'modules/app/files/link'));
    expect((await listsFor('', FILE, link)).unreached).toEqual(['app/os/sun']);
  });
});

test('what nothing refers to is safe to delete, whatever comments and plain values say', async () => {
  const code = `# include ntp, app::sun
    package { 'ntp': ensure => 'sun' } Service['ntp'] -> Package['ntp']
    file { "\${dir}/os/sun": source => $given }
    lookup('classes').include`;
  const files = {
    ...MODULE,
    ...TEMPLATE,
    ...FILE,
    ...helper("# require 'ntp'\nputs 'app::other', \"modules/#{name}\""),
    'modules/app/manifests/sun.pp': 'class app::sun { notice($app::sun::x) }',
    'modules/app/spec/sun_spec.rb': "describe 'app::sun'",
    'data/common.yaml': 'ntp::gone: 1',
    'data/old/common.yaml': 'a: 1',
  };
  expect(await listsFor(code, files)).toEqual({
    safe: ['ntp', 'app::sun', 'app/os/sun.erb', 'app/os/sun', 'data/old/common.yaml', 'ntp::gone'],
    unreached: [],
  });
});

test('a module with external facts is in use', async () => {
  expect(await listsFor('', { 'modules/site/facts.d/rack.txt': 'rack=1' })).toEqual({
    safe: [],
    unreached: [],
  });
});

test('the fixed parts of a computed name must fit in order, without overlap', () => {
  const names = ['aba', 'abba', 'ab-x-ba', 'ba-ab'];
  expect(names.filter((name) => fits(`ab${GAP}ba`, name))).toEqual(['abba', 'ab-x-ba']);
  expect(names.filter((name) => fits(`${GAP}x${GAP}`, name))).toEqual(['ab-x-ba']);
});

describe('a class whose name comes through another file', () => {
  const pick = (code: string, file = 'manifests/pick.pp'): Files => ({ [`modules/app/${file}`]: code });
  const PICKS = pick('class app::pick ($which = undef) { include $which }');
  const DEFINED = pick('define app::pick ($which = $title) { include $which }');

  describe.for<[string, string, Files]>([
    ['a class parameter', "class { 'app::pick': which => VALUE }", PICKS],
    ['a splat', "class { 'app::pick': * => { which => VALUE } }", PICKS],
    ['a title', 'app::pick { VALUE: }', DEFINED],
    ['create_resources', "create_resources('app::pick', { a => { which => VALUE } })", DEFINED],
    ['a function', 'app::pick(VALUE)', pick('function app::pick($a) { include $a }', 'functions/pick.pp')],
    ['a template', "epp('app/a.epp', { a => VALUE })", pick('<%| $a |%><% include $a %>', 'templates/a.epp')],
    ["a class's variable", 'include $app::pick::which', pick('class app::pick { $which = VALUE }')],
    [
      'two hands',
      'app::outer { VALUE: }',
      { ...DEFINED, ...pick('define app::outer { app::pick { $name: } }', 'manifests/outer.pp') },
    ],
    ['a lookup', "include lookup('which')", data('which: "DATA"')],
    ['data for a parameter', 'include app::pick', { ...PICKS, ...data('app::pick::which: "DATA"') }],
    ['an alias', "include lookup('a')", data('a: "%{alias(\'b\')}"\nb: "DATA"')],
  ])('by %s', ([, code, files]) => {
    const listsWith = (value: string, inData: string) => {
      const fill = (text: string): string => text.replace('VALUE', () => value).replace('DATA', inData);
      const filled = Object.fromEntries(Object.entries(files).map(([file, text]) => [file, fill(text)]));
      return listsFor(fill(code), { ...MODULE, ...filled });
    };

    test('may be any, if it is a fact', async () => {
      expect((await listsWith("$facts['role']", '%{facts.role}')).unreached).toContain('ntp');
    });

    test('is only the one that is written out', async () => {
      expect((await listsWith("'app'", 'app')).safe).toContain('ntp');
    });
  });
});

test('a key whose name Ruby computes is not safe to delete', async () => {
  const { safe, unreached } = await listsFor('', {
    'data/common.yaml': 'port_sun: 1\nother: 1',
    ...helper("scope.call_function('lookup', ['port_' + name])"),
  });
  expect([safe, unreached]).toEqual([['other'], ['port_sun']]);
});
