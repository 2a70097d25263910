import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { blockersOf } from '../../src-shared/blockers';
import { openWorkbench, writeFiles, type Files } from '../support/workbench';
import { metadata } from '../support/metadata';
import { initialised, site } from './initialised';

describe('a made-up value', () => {
  test('fits its type and its use, in few compiles', async () => {
    const { madeUp, statuses, plan } = await initialised({
      ...site('include app'),
      'modules/app/manifests/init.pp': `
        class app (Enum['blue', 'green'] $colour, Integer[9000, 9099] $listen, Array[Pattern[/^[A-Z]{3}$/], 1] $codes, $base, $db) {
          file { "\${base}/app.conf": content => template('app/a.erb') }
          app::pool { 'main': size => $db['pool']['most'] }
          create_resources('user', lookup('accounts'))
        }`,
      'modules/app/manifests/pool.pp': 'define app::pool (Integer[5] $size) { }',
      'modules/app/templates/a.erb': "<%= @db['replicas'].join(',') %>",
    });
    expect(madeUp.stubs).toEqual({
      "lookup('app::colour')": 'blue',
      "lookup('app::listen')": 9000,
      "lookup('app::codes')": [expect.stringMatching(/^[A-Z]{3}$/)],
      "lookup('app::base')": '/made-up/app-base',
      "lookup('app::db')": { pool: { most: 5 }, replicas: [] },
      "lookup('accounts')": {},
    });
    expect(statuses).toEqual({ a: 'incomplete' });
    expect(plan.compiles).toBe(3);
  });

  test("has the keys that another class's template reads through the scope", async () => {
    const { madeUp, statuses } = await initialised({
      ...site('include inventory, motd'),
      'modules/inventory/manifests/init.pp': "class inventory { $host = lookup('host') }",
      'modules/motd/manifests/init.pp': "class motd { notify { template('motd/motd.erb'): } }",
      'modules/motd/templates/motd.erb':
        "Uses: <%= scope.lookupvar('inventory::host')['ldap']['uses'].join %> <%= scope['::inventory::host']['disks'].keys %>",
    });
    expect(madeUp.stubs).toEqual({ "lookup('host')": { ldap: { uses: [] }, disks: {} } });
    expect(statuses).toEqual({ a: 'incomplete' });
  });

  test('is changed for what only an error shows, and is confirmed by moving it', async () => {
    const { call, folder, madeUp, workbench } = await initialised(
      site(`$all = { 'one' => { 'depth' => lookup('deep') } }
        create_resources('well', $all) }
        define well (Integer[40, 50] $depth) { notify { "depth \${depth}": }`),
    );
    expect(madeUp).toEqual({ stubs: { "lookup('deep')": 40 } });
    writeFiles(folder, { 'catwalk.yaml': JSON.stringify(madeUp) });
    workbench.codebase.changed('disk');
    expect((await call('overview/survey', {})).nodes[0]?.status).toBe('complete');
  });

  test('leaves alone the nodes that do not use it, and faults of the code', async () => {
    const { statuses } = await initialised({
      'manifests/site.pp': `
        node a { notify { lookup('token'): } }
        node b { notify { 'b': } }
        node c { include app::sever }
        node d { notify { template('app/absent.erb'): } }`,
      'modules/app/manifests/server.pp': 'class app::server { }',
    });
    expect(statuses).toEqual({ a: 'incomplete', b: 'complete', c: 'failed', d: 'failed' });
  });
});

describe('facts', () => {
  test('are those that lead to real data, and to a platform that the code supports', async () => {
    const { noticesOf, madeUp } = await initialised({
      'manifests/site.pp': `
        node a { notify { lookup('ntp'): } }
        node b { case $facts['os']['family'] { 'Darwin': { notify { 'mac': } } default: { fail('no') } } }
        node c { package { 'apt': } }`,
      'hiera.yaml': 'version: 5\nhierarchy: [{name: site, path: "site/%{facts.site}.yaml"}]',
      'data/site/ams.yaml': 'ntp: time.ams',
    });
    expect([await noticesOf('a'), await noticesOf('b')]).toEqual([['time.ams'], ['mac']]);
    expect(madeUp).toEqual({ nodes: { a: { factOverrides: { site: 'ams' } }, b: { facts: 'macos-14' } } });
  });

  test("of the site's own agree with the platform", async () => {
    const { madeUp } = await initialised({
      ...site("case $::distro { 'CentOS': { } 'Debian': { } default: { fail('no') } } package { 'apt': }"),
    });
    expect(madeUp.nodes.a).toEqual({ factOverrides: { distro: 'Debian' } });
  });

  test('that a machine reported are never changed', async () => {
    const { statuses } = await initialised({
      'facts/a.example.com.json': JSON.stringify({ os: { family: 'Debian' }, kernel: 'Linux' }),
      'manifests/site.pp': "unless $facts['os']['family'] == 'RedHat' { fail('no') }",
    });
    expect(statuses).toEqual({ 'a.example.com': 'failed' });
  });
});

test('a role that no node has gets one, on each system that it has code for', async () => {
  const { statuses, noticesOf } = await initialised({
    ...site("package { 'apt': }"),
    'catwalk.yaml': '# Ours.\nversion: 1\n',
    'modules/role/manifests/web.pp': `class role::web {
      case $facts['os']['family'] { 'Debian': { notify { 'apache2': } } 'windows': { notify { 'iis': } } }
    }`,
  });
  const [, ...added] = Object.keys(statuses);
  expect(await Promise.all(added.map(noticesOf))).toEqual([['apache2'], ['iis']]);
});

describe('a node for a role', () => {
  const roles = {
    'modules/base/manifests/init.pp': "class base { notify { 'base': } }",
    'modules/extra/manifests/init.pp': "class extra { notify { 'extra': } }",
    'modules/role/manifests/web.pp': "class role::web { notify { 'web': } }",
    'modules/role/manifests/db.pp': "class role::db { notify { 'db': } }",
    'modules/role/manifests/mail.pp': "class role::mail { notify { 'mail': require => Notify['base'] } }",
  };

  test.each([
    'node a { include base, extra, role::web } node b { include ::base include role::db }',
    'node common { include base } node a inherits common { include extra, role::web } node b inherits common { include role::db }',
  ])('gets what goes with every other role: %s', async (code) => {
    const { noticesOf, statuses } = await initialised({ ...roles, 'manifests/site.pp': code });
    expect(await noticesOf('mail.example.com')).toEqual(['base', 'mail']);
    expect(statuses['mail.example.com']).toBe('incomplete');
  });

  test('gets `node default` too if it fails without', async () => {
    const { noticesOf, statuses } = await initialised({
      ...roles,
      'manifests/site.pp': 'node default { include base }',
    });
    expect(await noticesOf('role::mail')).toEqual(['base', 'mail']);
    expect(statuses).toMatchObject({ 'role::mail': 'incomplete', 'role::web': 'complete' });
  });

  test('does not get what goes with one role alone', async () => {
    const { noticesOf } = await initialised({
      ...roles,
      'manifests/site.pp': 'node a { include extra, role::web } node b { include extra, role::web }',
    });
    expect(await noticesOf('db.example.com')).toEqual(['db']);
  });

  test("is not made for a published module's roles, the roles' main class or a size of machine", async () => {
    const { plan } = await initialised({
      'manifests/site.pp': '',
      'hiera.yaml': 'version: 5\nhierarchy: [{name: size, path: "size/%{ec2_metadata.instance-type}.yaml"}]',
      'data/size/large.yaml': 'heap: 8',
      'modules/role/manifests/init.pp': 'class role { }',
      'modules/role/manifests/web.pp': "class role::web { notify { 'web': } }",
      'modules/identity/metadata.json': metadata({ name: 'example-identity' }),
      'modules/identity/manifests/roles/admin.pp': "class identity::roles::admin { notify { 'admin': } }",
    });
    expect(plan.nodes.map(({ node }) => node)).toEqual(['role::web']);
  });
});

test("a Gemfile's lower bound outweighs the old habits of modules", async () => {
  const old = ['a', 'b', 'c'].map((name) => [`modules/${name}/Modulefile`, `name 'example-${name}'`]);
  const { noticesOf } = await initialised({
    ...site("notify { $facts['puppetversion'][0]: }"),
    ...Object.fromEntries(old),
    Gemfile: "gem 'puppet', '>= 4.8'",
  });
  expect(await noticesOf('a')).toEqual(['7']);
});

test.each(['3', '8'])('data without a hiera.yaml gets a guess at one, on Puppet %s', async (puppet) => {
  const { statuses, noticesOf, plan } = await initialised({
    'catwalk.yaml': `puppet: ${puppet}\nfacts: debian-11`,
    'manifests/site.pp': "hiera_include('classes')",
    'modules/app/manifests/init.pp': 'class app ($a, $b) { notify { "${a} ${b}": } }',
    'hieradata/common.yaml': '{ classes: [], app::a: common, app::b: common }',
    'hieradata/os/Debian.yaml': '{ app::a: system, app::b: system }',
    'hieradata/roles/web.yaml': '{ classes: [app], app::a: role }',
  });
  expect(plan.hiera?.path).toBe('catwalk-stand-ins/hiera.yaml');
  expect(statuses['web.example.com']).toBe('incomplete');
  expect(await noticesOf('web.example.com')).toEqual(['role system']);
});

test("Puppet 3 compiles the nodes of every manifest in a directory environment, and knows its server's name", async () => {
  const { noticesOf } = await initialised({
    'catwalk.yaml': 'puppet: 3',
    'environment.conf': '',
    'manifests/site.pp': 'notify { $::servername: }',
    'manifests/nodes.pp': "node a { notify { 'a': } }",
  });
  expect(await noticesOf('a')).toEqual(['puppet', 'a']);
});

test('profiles get nodes where there are no roles, and an empty catalog does not count', async () => {
  const { plan } = await initialised({
    Puppetfile: "mod 'example/gone', '1.0.0'",
    'manifests/site.pp': '',
    'modules/profile/manifests/web.pp': 'class profile::web { include profile::web::parts }',
    'modules/profile/manifests/web/parts.pp': "class profile::web::parts { package { 'nginx': } }",
    'modules/profile/manifests/hollow.pp': 'class profile::hollow { include gone }',
  });
  expect(plan.nodes.filter(({ compiles }) => compiles)).toMatchObject([{ node: 'profile-web.example.com' }]);
  expect(plan.missingModules).toEqual(['gone']);
});

test("a site's function that finds nothing in made-up facts gets a result", async () => {
  const { statuses } = await initialised({
    ...site('notify { local_address().upcase: }'),
    'modules/net/lib/puppet/functions/local_address.rb':
      'Puppet::Functions.create_function(:local_address) { def local_address = nil }',
  });
  expect(statuses).toEqual({ a: 'incomplete' });
});

describe('a Ruby function that is skipped', () => {
  const inRuby = (body: string): Files => ({
    'modules/site/lib/puppet/functions/ask.rb': `Puppet::Functions.create_function(:ask) { def ask(name) = (${body}) }`,
  });

  test.each(["require 'ldap'", "File.read('/etc/site/hosts')"])(
    'gets a result that fits its use: %s',
    async (body) => {
      const { noticesOf, statuses } = await initialised({
        ...site("package { 'apt': } $host = ask('a') notify { $host['rack']: }"),
        ...inRuby(body),
      });
      expect(await noticesOf('a')).toEqual(['made-up-ask-rack']);
      expect(statuses).toEqual({ a: 'incomplete' });
    },
  );

  test('still runs for a node that it can answer, however many others it cannot', async () => {
    const hosts = [...'abcdefghijkl'];
    const { statuses } = await initialised({
      'manifests/site.pp': `node ${hosts.join(', ')} { package { 'apt': } notify { ask($trusted['certname']): } }`,
      ...inRuby("name == 'i' ? 'real' : File.read('/etc/site/hosts')"),
    });
    expect(hosts.filter((host) => statuses[host] === 'complete')).toEqual(['i']);
  });

  test('gets none that would fail the node, or replace a real one', async () => {
    const { noticesOf, statuses, madeUp } = await initialised({
      'manifests/site.pp': `
        node a { notify { ask('near'): } package { ask('far'): } package { "\${ask('far')}-doc": } }
        node b { notify { 'b': } $host = ask('far') if $host { fail('no') } else { fail('neither') } }`,
      ...inRuby("name == 'near' ? 'real' : File.read('/etc/site/hosts')"),
    });
    expect([await noticesOf('a'), await noticesOf('b')]).toEqual([['real'], ['b']]);
    expect(statuses).toEqual({ a: 'incomplete', b: 'incomplete' });
    expect(madeUp).toBeUndefined();
  });
});

test.each(["<% require 'ldap' %>", "<%= File.read('/etc/site/hosts') %>", '<%= @found.upcase %>'])(
  'a template that needs the server costs only its text: %s',
  async (template) => {
    const { noticesOf, statuses } = await initialised({
      ...site("$found = gone::f() notify { 'with': message => template('m/t.erb') } notify { 'after': }"),
      'modules/m/templates/t.erb': template,
    });
    expect(await noticesOf('a')).toEqual(['with', 'after']);
    expect(statuses).toEqual({ a: 'incomplete' });
  },
);

test('a template that no made-up value satisfies gets a made-up text, and one with a fault of its own fails', async () => {
  const { statuses, madeUp } = await initialised({
    'manifests/site.pp': `node a { $keys = lookup('keys') notify { 'a': message => template('m/keys.erb') } }
      node b { notify { 'b': message => template('m/broken.erb') } }`,
    'modules/m/templates/keys.erb': "<% %w[ann].each { |name| raise 'no key' unless @keys[name] } %>",
    'modules/m/templates/broken.erb': '<%= nil.upcase %>',
  });
  expect(madeUp.nodes).toEqual({ a: { stubs: { "template('m/keys.erb')": 'made-up-m-keys-erb' } } });
  expect(statuses).toEqual({ a: 'incomplete', b: 'failed' });
});

test('a node gets the very release that the code asks for', async () => {
  const { noticesOf } = await initialised({
    ...site(`case $::operatingsystem { CentOS: { } default: { fail('no') } }
      case $::operatingsystemrelease { 6.5: { notify { $::operatingsystemrelease: } } default: { fail('no') } }`),
    'catwalk.yaml': 'puppet: 3',
  });
  expect(await noticesOf('a')).toEqual(['6.5']);
});

test('a list that must not be empty gets an entry', async () => {
  const { noticesOf } = await initialised(
    site("$peers = hiera_array('peers', []) if empty($peers) { fail('none') } notify { $peers: }"),
  );
  expect(await noticesOf('a')).toEqual(['made-up-peers']);
});

test('a check that no fact leads to is tried on the other family of systems', async () => {
  const { statuses } = await initialised({
    ...site("include web if !defined(Package['httpd']) { fail('no') }"),
    'catwalk.yaml': 'madeUp: { nodes: { a: { facts: debian-12 } } }',
    'modules/web/manifests/init.pp':
      "class web { package { $facts['os']['family'] ? { 'Debian' => 'apache2', default => 'httpd' }: } }",
  });
  expect(statuses).toEqual({ a: 'incomplete' });
});

test('no guess hides that Puppet 8 has no legacy facts', async () => {
  const { statuses, call } = await initialised({
    'catwalk.yaml': 'puppet: 8',
    'manifests/site.pp': `
      node a { notify { $::hostname: } }
      node b { notify { lookup('shell'): } }
      node c { notify { $::network_zone: } }`,
    'hiera.yaml': 'version: 5\nhierarchy: [{name: os, path: "os/%{facts.osfamily}.yaml"}]',
    'data/os/Debian.yaml': 'shell: dash',
  });
  expect(statuses).toEqual({ a: 'failed', b: 'failed', c: 'incomplete' });
  const failures = blockersOf(await call('overview/survey', {})).filter(({ effect }) => effect === 'fails');
  expect(failures.map(({ summary }) => /legacy fact (\w+)/.exec(summary)?.[1]).sort()).toEqual([
    'hostname',
    'osfamily',
  ]);
});

describe('manifests with a `node default` each', () => {
  const files = {
    'manifests/web.pp': 'node default { include role::web }',
    'manifests/db/main.pp': "node default { notify { 'db': } }",
    'modules/role/manifests/web.pp': "class role::web { notify { 'web': } }",
    'modules/role/manifests/mail.pp': "class role::mail { notify { 'mail': } }",
  };

  test('are compiled one at a time, as `puppet apply` is given them', async () => {
    const { statuses, noticesOf } = await initialised(files);
    const notices = await Promise.all(Object.keys(statuses).map(noticesOf));
    expect(notices.sort()).toEqual([['db'], ['mail'], ['web']]);
    expect(statuses['manifests/web.pp']).toBe('complete');
  });

  test.each([{ 'environment.conf': '' }, { 'manifests/site.pp': '' }, { 'manifests/a.pp': 'node a { }' }])(
    'are a fault in an environment: %o',
    async (sign) => {
      const { statuses } = await initialised({ ...files, ...sign });
      expect(new Set(Object.values(statuses))).toEqual(new Set(['failed']));
    },
  );
});

test('a selector with no default leads to a platform that it names, as Puppet 3 may without quotes', async () => {
  const { noticesOf } = await initialised({
    'catwalk.yaml': 'puppet: 3',
    'manifests/site.pp': `
      node a { $kind = $operatingsystem ? { Fedora => 'new', CentOS => 'old' } notify { $kind: } }
      node b { case $::osfamily { 'Debian': { package { 'apt': } } } if $::operatingsystem == 'Debian' { } }`,
  });
  expect(await noticesOf('a')).toEqual(['old']);
});

test('a role that is read from the host name gets a name that gives it', async () => {
  const { noticesOf } = await initialised({
    'manifests/site.pp': `$role = regsubst($trusted['certname'], '^(\\w+)-\\d+\\..*', '\\1') include "role::\${role}"`,
    'modules/role/manifests/web.pp': "class role::web { notify { 'web': } }",
  });
  expect(await noticesOf('web-1.example.com')).toEqual(['web']);
});

test('a role gets past a node definition that turns strangers away', async () => {
  const { noticesOf } = await initialised({
    'manifests/site.pp': `node default {
      unless $trusted['certname'] in ['real.net'] { fail('Who are you?') }
      include "role::\${facts['role']}"
    }`,
    'modules/role/manifests/web.pp': "class role::web { notify { 'web': } }",
  });
  expect(await noticesOf('web.example.com')).toEqual(['web']);
});

describe("the codebase's own tests", () => {
  test('give facts, data and the Hiera set-up, and nothing in them is run or copied', async () => {
    const { noticesOf, plan, folder } = await initialised({
      ...site(
        `notify { "\${facts['area']} \${facts['tier']} \${lookup('db.password')} \${lookup('api')} \${lookup('motd')}": }`,
      ),
      Vagrantfile: `File.write('ran', '')
        Vagrant.configure('2') { |c| c.vm.provision(:puppet) { |p| p.facter = { 'area' => 'north', 'vagrant' => true } } }`,
      '.kitchen.yml': `provisioner:
        custom_facts: { tier: gold, host: <%= ENV['HOST'] %> }
        hiera_writer_files: [{ secrets.yaml: { db: { password: from-kitchen } } }]`,
      '.octocatalog-diff.cfg.rb':
        "settings[:hiera_config] = 'conf/ci/levels.yaml'\nsettings[:hiera_path] = 'values'",
      'conf/ci/levels.yaml': ':backends: [yaml]\n:hierarchy: [common]\n:yaml: { :datadir: /srv/elsewhere }',
      'values/common.yaml': 'motd: hello',
      'modules/app/manifests/init.pp':
        "class app { if $::area == 'north' { include \"app::${facts['tier']}\" } }",
      'values/private.yaml.example': 'api: from-example',
    });
    expect(await noticesOf('a')).toEqual(['north gold from-kitchen from-example hello']);
    expect(plan.text).not.toMatch(/from-kitchen|from-example|vagrant/);
    expect(existsSync(join(folder, 'ran'))).toBe(false);
  });

  test('give no credential, whatever its name', async () => {
    const { plan, madeUp } = await initialised({
      ...site('notify { "${::database} ${::cloud} ${::area} ${dial()}": }'),
      'catwalk.yaml': 'puppet: 8',
      Vagrantfile: `Vagrant.configure('2') { |c| c.vm.provision(:puppet) { |p| p.facter = {
        'area' => 'eu-west-1a', 'mirror' => 'http://apt.example.org:3142/debian',
        'database' => 'postgres://app:walrus@db/app', 'cloud' => 'AKIA7WALRUS4EXAMPLE2', 'site_auth' => 'walrus',
        'proxy' => { 'login' => 'walrus' }, 'chat' => 'https://chat.example.org/T0/x8Walrus3kQ' } } }`,
      'spec/onceover.yaml': "functions: { dial: { type: rvalue, returns: 'amqp://app:walrus@mq' } }",
    });
    expect(plan.text).not.toMatch(/walrus/i);
    expect(plan.nodes).toMatchObject([{ compiles: true }]);
    expect(Object.keys(madeUp.nodes.a.factOverrides)).toContain('area');
  });

  test('give no word from a mock, since it may be a password', async () => {
    const { plan, noticesOf } = await initialised({
      ...site('notify { "${::mysql} ${dial()}": } notify { hosts()[1]["name"]: }'),
      'catwalk.yaml': 'puppet: 8',
      'spec/spec_helper.rb': "RSpec.configure { |c| c.default_facts = { mysql: 'walrus' } }",
      'spec/onceover.yaml': 'functions: { dial: { returns: narwhal }, hosts: { returns: [narwhal] } }',
    });
    expect(plan.text).not.toMatch(/walrus|narwhal/);
    expect(await noticesOf('a')).toEqual(['made-up-mysql narwhal', 'made-up-hosts-1-name']);
  });

  test("give a machine's fact only if it selects code or data, or cannot be a secret", async () => {
    const { plan, madeUp } = await initialised({
      ...site(`notify { "\${::mysql} \${::door} \${facts['ldap']['bind']}": }
        case $::tier { 'gold': { package { 'gold': } } default: { } }
        if $::mysql == 'none' { package { 'sqlite': } }`),
      'catwalk.yaml': 'puppet: 8',
      'hiera.yaml': 'version: 5\nhierarchy: [{name: area, path: "area/%{facts.area}.yaml"}]',
      'data/area/north.yaml': 'a: 1',
      Vagrantfile: `Vagrant.configure('2') { |c| c.vm.provision(:puppet) { |p| p.facter = {
        'area' => 'north', 'tier' => 'gold', 'backed_up' => true, 'resolver' => '10.0.0.2',
        'mysql' => 'walrus', 'door' => 987654, 'ldap' => { 'bind' => 'walrus' }, 'unread' => 'walrus' } } }`,
      '.kitchen.yml': 'provisioner: { custom_facts: { rabbit: walrus } }',
    });
    expect(plan.text).not.toMatch(/walrus|987654/);
    expect(plan.nodes).toMatchObject([{ compiles: true }]);
    expect(madeUp.nodes.a.factOverrides).toMatchObject({
      area: 'north',
      tier: 'gold',
      backed_up: true,
      resolver: '10.0.0.2',
    });
  });

  test('give a role the platform of its spec, whose other facts are for that role alone', async () => {
    const { noticesOf, statuses } = await initialised({
      ...site("package { 'apt': }"),
      'modules/role/manifests/sql.pp': "class role::sql { notify { $facts['kernel']: } }",
      'spec/classes/sql_spec.rb':
        "describe 'role::sql' do let(:facts) { { osfamily: 'windows', edition: 'x' } } end",
    });
    expect(await noticesOf('sql.example.com')).toEqual(['windows']);
    expect(statuses.a).toBe('complete');
  });

  test("give each role Onceover's platforms and mocks", async () => {
    const { statuses, noticesOf } = await initialised({
      'manifests/site.pp': '',
      'modules/role/manifests/web.pp':
        "class role::web { notify { \"${facts['os']['name']} ${region()}\": } }",
      'spec/onceover.yaml': `
        classes: ['/^role::/']
        nodes: [CentOS-7.0-64, Ubuntu-18.04-64, Windows_Server-2012r2-64]
        node_groups: { linux: { include: all_nodes, exclude: Windows_Server-2012r2-64 } }
        test_matrix: [{ linux: { classes: all_classes, tests: spec } }]
        functions: { region: { type: rvalue, returns: west } }`,
    });
    const roles = Object.keys(statuses).filter((name) => name.startsWith('web.'));
    expect(await Promise.all(roles.map(noticesOf))).toEqual([['CentOS west'], ['Ubuntu west']]);
  });
});

test("another node's secret gives a value its shape, and none of its text", async () => {
  const { plan, statuses } = await initialised({
    'manifests/site.pp':
      "node 'a.net', 'b.net' { notify { 'x': message => inline_template('<%= scope.call_function(\"lookup\", [\"db\"]).fetch(\"login\") %>') } }",
    'hiera.yaml': 'version: 5\nhierarchy: [{name: node, path: "nodes/%{trusted.certname}.yaml"}]',
    'data/nodes/a.net.yaml': 'db: { login: hunter2, pin: 987654 }',
  });
  expect(statuses).toEqual({ 'a.net': 'complete', 'b.net': 'incomplete' });
  expect(plan.text).not.toMatch(/hunter2|987654/);
});

test('planning writes nothing, a second run adds nothing, and a file that changed meanwhile is kept', async () => {
  const { call, folder } = await openWorkbench(site("notify { lookup('token'): }"));
  const file = join(folder, 'catwalk.yaml');
  const plan = await call('init/plan', {});
  expect(existsSync(file)).toBe(false);
  await call('init/save', plan);
  expect(await call('init/plan', {})).toMatchObject({ isChanged: false, compiles: 1 });
  await expect(call('init/save', { ...plan, text: 'version: 1\n' })).rejects.toThrow();
  expect(readFileSync(file, 'utf8')).toBe(plan.text);
});

test('blockers come by how many nodes each holds up', async () => {
  const { call } = await openWorkbench({
    'modules/app/manifests/init.pp': 'class app { }',
    'manifests/site.pp': `
      node a { file { '/a': source => 'puppet:///modules/app/a' } include absent }
      node b, c { notify { lookup('token'): } }
      node d { notify { generate('/bin/id'): } }`,
  });
  expect(blockersOf(await call('overview/survey', {}))).toMatchObject([
    {
      nodes: ['b', 'c'],
      summary: 'No Hiera file has the key token',
      remedy: expect.stringContaining('stubs'),
    },
    { nodes: ['a'], remedy: expect.stringContaining('absentModules') },
    { nodes: ['d'], effect: 'incomplete', remedy: expect.stringContaining("generate('/bin/id')") },
  ]);
});

test("the server's files are one blocker for each folder, and other questions one for each kind", async () => {
  const { call } = await openWorkbench({
    'manifests/site.pp': `
      node a { notify { [file('/srv/ssl/live/a/key'), file('/srv/ssl/live/b/key'), generate('/bin/id')]: } }
      node b { notify { [file('/srv/ssl/live/c'), file('/etc/motd'), generate('/bin/date')]: } }`,
  });
  const blockers = blockersOf(await call('overview/survey', {}));
  expect(blockers.map(({ summary, nodes }) => [nodes.join(), summary]).sort()).toEqual([
    ['a,b', '3 files in /srv/ssl/live are only on the server'],
    ['a,b', expect.stringMatching(/^Commands .* and 1 more$/)],
    ['b', expect.stringMatching(/^\/etc\/motd would be read/)],
  ]);
});
