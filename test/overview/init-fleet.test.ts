import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFiles } from '../support/workbench';
import { initialised, site } from './initialised';

const levels = (...paths: string[]) =>
  `version: 5\nhierarchy: [{name: all, paths: ${JSON.stringify(paths)}}]`;

test.each(['app', 'vendor/modules/app', 'modules/own/app'])('a module in %s is found', async (folder) => {
  const { statuses } = await initialised({
    ...site('include app::web'),
    [`${folder}/manifests/web.pp`]: "class app::web { package { 'nginx': } }",
  });
  expect(statuses).toEqual({ a: 'complete' });
});

test('a role that is a part of the name gets a known machine, or a name that has it there', async () => {
  const { statuses, noticesOf } = await initialised({
    'manifests/site.pp': `$short_host = $trusted['hostname'] $parts = split($short_host, '-') $place = $parts[0] $role = $parts[1]
      notify { lookup('says'): }`,
    'hiera.yaml': levels('nodes/%{place}/%{short_host}.yaml', 'roles/%{role}.yaml'),
    'data/nodes/osl/osl-web-01.yaml': 'says: own',
    'data/roles/web.yaml': 'says: web',
    'data/roles/db.yaml': 'says: db',
  });
  expect(statuses).toMatchObject({ 'osl-web-01.example.com': 'complete' });
  expect(await noticesOf('osl-web-01.example.com')).toEqual(['own']);
  expect(await noticesOf('x-db-01.example.com')).toEqual(['db']);
});

test("a classifier's roles come from Hiera, wherever the server keeps the codebase", async () => {
  const { noticesOf, call } = await initialised({
    'manifests/site.pp': "File { owner => 'root' }",
    'hiera/hiera.yaml':
      ':backends: [yaml]\n:yaml: { :datadir: /etc/puppet/site }\n:hierarchy: ["hiera/roles/%{::role}", hiera/base]',
    'hiera/base.yaml': 'classes: [base]',
    'hiera/roles/web/shop.yaml': 'classes: { web: { says: shop } }',
    'modules/base/manifests/init.pp': "class base { notify { 'base': } }",
    'modules/web/manifests/init.pp': 'class web ($says) { notify { $says: } }',
  });
  expect((await noticesOf('web-shop.example.com'))?.sort()).toEqual(['base', 'shop']);
  expect(JSON.stringify(await call('overview/survey', {}))).toContain('classifier-not-saved');
});

describe('the rules of another Puppet', () => {
  const modern = site("package { 'ruby': enable_only => true }");

  test('are a guess where a Gemfile lags behind, until that is confirmed', async () => {
    const { madeUp, statuses, folder, call, workbench } = await initialised({
      ...modern,
      Gemfile: "gem 'puppet', '~> 4.10'",
    });
    expect([madeUp, statuses]).toEqual([{ puppet: '7' }, { a: 'incomplete' }]);
    writeFiles(folder, { 'catwalk.yaml': JSON.stringify(madeUp) });
    workbench.codebase.changed('disk');
    expect((await call('overview/survey', {})).nodes[0]?.status).toBe('complete');
  });

  test('never take the place of a setting', async () => {
    const { statuses } = await initialised({ ...modern, 'catwalk.yaml': 'puppet: 4' });
    expect(statuses).toEqual({ a: 'failed' });
  });

  test('are not taken if they pass over the data', async () => {
    const { statuses } = await initialised({
      ...site("package { 'apt': } hiera_include('classes', [])"),
      'hiera.yaml': levels('all.yaml'),
      'data/all.yaml': 'classes: [m::absent]',
      'modules/m/manifests/init.pp': '',
    });
    expect(statuses).toEqual({ a: 'failed' });
  });

  test('are taken if only the agent would refuse the catalog', async () => {
    const { madeUp } = await initialised(site("exec { 'true': } Exec { path => '/bin' }"));
    expect(madeUp).toEqual({ puppet: '4' });
  });
});

test.each(['manifests/roles.pp', 'modules/role/manifests/init.pp'])(
  'roles that share %s get nodes',
  async (file) => {
    const { noticesOf } = await initialised({
      ...site('include role::web'),
      [file]: "class role::web { notify { 'web': } } class role::db { notify { 'db': } }",
    });
    expect(await noticesOf('db.example.com')).toEqual(['db']);
  },
);

test('an import that only the server can follow gets the variant beside it, or nothing', async () => {
  const { madeUp, statuses } = await initialised({
    'manifests/site.pp': "import 'nodes.pp'\nimport 'passwords'",
    'manifests/nodes.pp.example': "node a { notify { 'a': } }",
  });
  expect(madeUp.stubs).toEqual({
    "import 'nodes.pp'": 'manifests/nodes.pp.example',
    "import 'passwords'": false,
  });
  expect(statuses).toEqual({ a: 'incomplete' });
});

describe('a name that is put together from facts', () => {
  test("gives the site's own facts, and the platform that goes with them", async () => {
    const { noticesOf } = await initialised({
      ...site('include "base::${::system}::${::system}_${::edition}"'),
      'modules/base/manifests/centos/65.pp': '',
      'modules/base/manifests/ubuntu/ubuntu_1604.pp':
        "class base::ubuntu::ubuntu_1604 { notify { $facts['os']['distro']['codename']: } }",
    });
    expect(await noticesOf('a')).toEqual(['xenial']);
  });

  test('may get there through a parameter', async () => {
    const { noticesOf } = await initialised({
      ...site('include m'),
      'modules/m/manifests/init.pp': `class m ($file = "conf.\${facts['os']['release']['major']}") {
        notify { template("\${module_name}/\${file}.erb"): } }`,
      'modules/m/templates/conf.5.erb': 'five',
    });
    expect(await noticesOf('a')).toEqual(['five']);
  });

  test('gives a platform that has the template', async () => {
    const { noticesOf } = await initialised({
      ...site(`notify { template("m/conf.\${facts['os']['release']['major']}.erb"): }`),
      'modules/m/templates/conf.5.erb': 'five',
    });
    expect(await noticesOf('a')).toEqual(['five']);
  });
});

test("a fact that only a template of Puppet 3's reads is made up", async () => {
  const { noticesOf } = await initialised({
    ...site("$text = template('m/a.erb') notify { $text: }"),
    'catwalk.yaml': 'puppet: 3',
    'modules/m/templates/a.erb': '<%= bytes.to_i + 1 %>',
  });
  expect(await noticesOf('a')).toEqual(['2']);
});

test('a role that only other node definitions choose is given directly', async () => {
  const { noticesOf } = await initialised({
    'manifests/site.pp': 'node a { include "role::${::role}" } node default { }',
    'modules/role/manifests/web.pp': "class role::web { notify { 'web': } }",
  });
  expect(await noticesOf('web.example.com')).toEqual(['web']);
});

test('a value is made up for a resource that the agent would refuse, but no fault is led round', async () => {
  const { madeUp } = await initialised({
    'manifests/site.pp': `node a { include hooks }
      node b { if !$facts['tier'] and $facts['os']['family'] != 'RedHat' { file { 'relative': } } }`,
    'modules/hooks/manifests/init.pp': "class hooks ($script = '') { file { $script: } }",
  });
  expect(madeUp).toEqual({ nodes: { a: { stubs: { "lookup('hooks::script')": '/made-up/hooks-script' } } } });
});

test('a machine gets the role that its name has in it, and without one counts as empty', async () => {
  const { noticesOf, plan } = await initialised({
    'manifests/site.pp': "lookup('classes', Array, 'unique', []).include package { 'vim': }",
    'hiera.yaml': levels('nodes/%{trusted.certname}.yaml', 'roles/%{facts.role}.yaml'),
    'data/nodes/shop-web01.net.yaml': 'a: 1',
    'data/nodes/zeus.net.yaml': 'a: 1',
    'data/roles/web.yaml': 'classes: [web]',
    'modules/web/manifests/init.pp': "class web { notify { 'web': } }",
  });
  expect(await noticesOf('shop-web01.net')).toEqual(['web']);
  expect(plan.nodes.filter(({ isEmpty }) => isEmpty)).toMatchObject([{ node: 'zeus.net' }]);
});

test('a default that its own type refuses gets a value', async () => {
  const { statuses } = await initialised({
    ...site('include m'),
    'modules/m/manifests/init.pp': "class m (Sensitive[String] $pin = 'set me') { notify { 'm': } }",
  });
  expect(statuses).toEqual({ a: 'incomplete' });
});

test('a role gets no node on a system whose agent would refuse it', async () => {
  const { statuses } = await initialised({
    ...site("package { 'apt': }"),
    'modules/role/manifests/web.pp': `class role::web {
      if $facts['os']['family'] == 'windows' { notify { 'windows': } } file { '/etc/web': } }`,
  });
  expect(Object.keys(statuses)).toEqual(['a', 'web.example.com']);
});

test('a Hiera backend that lacks its gem costs only its own level', async () => {
  const { noticesOf, statuses } = await initialised({
    ...site('include m'),
    'hiera.yaml': 'version: 5\nhierarchy: [{name: safe, lookup_key: safe}, {name: all, path: all.yaml}]',
    'data/all.yaml': 'm::plain: real',
    'modules/m/manifests/init.pp': 'class m ($plain, $token) { notify { [$plain, $token]: } }',
    'modules/m/lib/puppet/functions/safe.rb': `Puppet::Functions.create_function(:safe) do
      begin; require 'vault'; rescue LoadError; raise 'Install the vault gem'; end
      def safe(key, options, context) = Vault.read(key)
    end`,
  });
  expect(await noticesOf('a')).toEqual(['real', 'made-up-m-token']);
  expect(statuses).toEqual({ a: 'incomplete' });
});

test('a made-up path is one for Windows there', async () => {
  const { madeUp } = await initialised({
    ...site('file { "${::tools}/bin": }'),
    'catwalk.yaml': 'facts: windows-2022\npuppet: 8',
  });
  expect(madeUp.nodes.a.factOverrides).toEqual({ tools: String.raw`C:\made-up\tools` });
});

test("a firewall's roles are none, where the site keeps its own with its profiles", async () => {
  const { statuses } = await initialised({
    ...site("package { 'apt': }"),
    'modules/roles_profiles/manifests/roles/web.pp': "class roles_profiles::roles::web { notify { 'web': } }",
    'modules/fw/manifests/roles/ssh.pp': "class fw::roles::ssh { notify { 'ssh': } }",
  });
  expect(Object.keys(statuses)).toEqual(['a', 'web.example.com']);
});

test('an unset fact at the start of a command becomes a path', async () => {
  const { madeUp } = await initialised(site('exec { "${facts[\'tools\']}run": }'));
  expect(madeUp.nodes.a.factOverrides).toEqual({ tools: '/made-up/tools' });
});

test('a role whose only machine fails for another role gets a node of its own', async () => {
  const { statuses } = await initialised({
    'manifests/site.pp': "node a { include role::web, role::db } node b { package { 'apt': } }",
    'modules/role/manifests/web.pp': "class role::web { notify { 'web': } }",
    'modules/role/manifests/db.pp': "class role::db { fail('broken') }",
  });
  expect(statuses).toMatchObject({
    a: 'failed',
    'web.example.com': 'incomplete',
    'db.example.com': 'failed',
  });
});

test('a source in a submodule that was never fetched is not missing', async () => {
  const { reportOf, folder, workbench } = await initialised({
    ...site(
      "file { '/a': source => 'puppet:///modules/m/contrib/bin/a' } file { '/b': source => 'puppet:///modules/m/empty/b' }",
    ),
    '.gitmodules': '[submodule "contrib"]\npath = modules/m/files/contrib',
    'modules/m/files/c': '',
  });
  for (const name of ['contrib', 'empty']) mkdirSync(join(folder, 'modules/m/files', name));
  workbench.codebase.changed('disk');
  const { diagnostics } = await reportOf({ node: 'a' });
  expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringContaining('File[/b]')]);
});
