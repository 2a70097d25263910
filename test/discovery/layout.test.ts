import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compile } from '../../src-main/compiler';
import { MemoryTree } from '../../src-main/source/memory-tree';
import { discover } from '../../src-main/project/discovery';
import { sampleNamesFor } from '../../src-main/project/discovery/sample-name';
import type { CodebaseSettings } from '../../src-shared/settings';
import { metadata } from '../support/metadata';

type Files = Record<string, string>;

const open = (files: Files, settings: CodebaseSettings = {}) => discover(new MemoryTree(files), settings);

/** What a new user gets: the layout, and the notices of its first node. */
function firstCompile(files: Files, settings?: CodebaseSettings, name?: string) {
  const discovery = open(files, settings);
  const target = discovery.target(name ?? discovery.nodeNames()[0]!);
  const { problems, resources } = compile(discovery.tree, target.node, target.settings);
  expect(problems.filter(({ severity }) => severity === 'error').map(({ message }) => message)).toEqual([]);
  return [
    discovery.layout.kind,
    ...resources.filter(({ type }) => type === 'Notify').map(({ title }) => title),
  ];
}

const module = (folder: string, text = folder) => ({
  [`${folder}/m/manifests/init.pp`]: `class m ($p = '${text}') { notify { $p: } }`,
});

describe('layouts', () => {
  test('a control repository follows its environment.conf', () => {
    const files = {
      'environment.conf': 'modulepath = own:modules:$basemodulepath',
      'manifests/site.pp': 'include m',
      ...module('own'),
      ...module('modules'),
    };
    expect(firstCompile(files)).toEqual(['control-repo', 'own']);
    expect(firstCompile(files, { modulePath: ['modules'] })).toEqual(['control-repo', 'modules']);
  });

  test.each(['site', 'site-modules', 'services'])('%s/ is found without one', (folder) => {
    expect(firstCompile({ 'manifests/site.pp': 'include m', ...module(folder) })).toEqual(['plain', folder]);
  });

  test('an old /etc/puppet, with its paths mapped into the folder', () => {
    const files = {
      'puppet.conf':
        '[main]\nmodulepath = $confdir/local:/usr/share/puppet/modules\n[master]\nmanifest = /etc/puppet/manifests/main.pp',
      'hiera.yaml': ':backends: yaml\n:yaml:\n  :datadir: /etc/puppet/hieradata',
      'hieradata/common.yaml': 'm::p: data',
      'manifests/main.pp': "import 'nodes'",
      'manifests/nodes.pp': 'node base { include m } node web inherits base {}',
      ...module('local'),
    };
    expect(firstCompile(files)).toEqual(['confdir', 'data']);
    expect(open(files).nodeNames()).toEqual(['web']);
  });

  test('a folder of environments, with shared modules', () => {
    const files = {
      'environments/dev/manifests/site.pp': "notify { 'dev': }",
      'environments/production/manifests/site.pp': 'include m',
      ...module('modules'),
    };
    expect(firstCompile(files)).toEqual(['environments', 'modules']);
    expect(firstCompile(files, { environment: 'dev' })).toEqual(['environments', 'dev']);
  });

  test('an environment that only points at the repository', () => {
    const files = {
      'environments/production/environment.conf': 'modulepath = /srv/current/own',
      'manifests/site.pp': 'include m',
      ...module('own'),
      ...module('modules'),
    };
    expect(firstCompile(files)).toEqual(['plain', 'own']);
  });

  test('a Puppet folder inside a larger repository', () => {
    const files = {
      'src/app.js': '',
      'ops/puppet/manifests/default.pp': 'include m',
      ...module('ops/puppet/modules', 'inner'),
    };
    expect(firstCompile(files)).toEqual(['plain', 'inner']);
  });

  test('a single module offers its classes and examples', () => {
    const files = {
      'metadata.json': metadata({ name: 'acme-m', dependencies: [{ name: 'puppetlabs/stdlib' }] }),
      'hiera.yaml': 'version: 5',
      'data/common.yaml': 'm::p: data',
      'manifests/init.pp': 'class m ($p) { notify { $p: } }',
      'examples/basic.pp': "class { 'm': p => 'example' }",
    };
    expect(open(files).nodeNames()).toEqual(['m', 'examples/basic.pp']);
    expect(open(files).layout.missingModules).toEqual(['stdlib']);
    expect(firstCompile(files)).toEqual(['module', 'data']);
    expect(firstCompile(files, {}, 'examples/basic.pp')).toEqual(['module', 'example']);
  });

  test('loose manifests are compiled one by one', () => {
    const files = { 'a é.pp': "notify { 'a': }", 'b.pp': "notify { 'b': }" };
    expect(firstCompile(files)).toEqual(['manifests', 'a']);
    expect(firstCompile(files, { manifest: 'b.pp' })).toEqual(['manifests', 'b']);
  });

  test("the server's hiera.yaml is found in the module that deploys it, and private data is not taken for public", () => {
    const files = {
      'manifests/site.pp': 'include m',
      ...module('modules'),
      'modules/puppetserver/files/hiera/production.yaml':
        'version: 5\nhierarchy:\n- {name: a, datadir: /srv/private/hieradata, path: c.yaml}\n- {name: b, datadir: /etc/puppet/hieradata, path: c.yaml}',
      'hieradata/c.yaml': 'm::p: data',
    };
    expect(firstCompile(files)).toEqual(['plain', 'data']);
    expect(open(files).layout.serverPaths).toEqual({ '/etc/puppet/hieradata': 'hieradata' });
  });

  test("a relative data folder in the deployed copy starts from the server's configuration folder", () => {
    const files = {
      ...module('dist'),
      'manifests/site.pp': 'include m',
      'dist/profile/files/hiera.yaml': `version: 5\ndefaults: {datadir: "environments/%{environment}/hieradata", data_hash: yaml_data}\nhierarchy: [{name: c, path: common.yaml}]`,
      'hieradata/common.yaml': 'm::p: found',
    };
    expect(firstCompile(files)).toEqual(['plain', 'found']);
  });

  test.each([
    ['etc/puppet/manifests/site.pp', 'etc/puppet/modules', 'etc/hiera.yaml', 'var/lib/hiera'],
    ['code/environments/production/manifests/site.pp', 'code/modules', 'puppet/hiera.yaml', 'code/hieradata'],
  ])('a copy of a server has its hiera.yaml beside %s', (site, modules, config, data) => {
    const datadir = data.replace(/^code/, 'etc/puppetlabs/code');
    const files = {
      [site]: 'include m',
      ...module(modules),
      [config]: `:backends: [yaml]\n:yaml:\n  :datadir: /${datadir}\n:hierarchy: [common]`,
      [`${data}/common.yaml`]: 'm::p: found',
    };
    expect(firstCompile(files).at(-1)).toBe('found');
  });

  test('a module with neither metadata nor init.pp is known by the names of its classes', () => {
    const files = { 'manifests/server.pp': 'class web::server { notify { s: } }', 'examples/tls/a.pp': '' };
    expect(open(files).nodeNames()).toEqual(['web::server', 'examples/tls/a.pp']);
    expect(firstCompile(files)).toEqual(['module', 's']);
    expect(open({ ...files, 'manifests/nodes.pp': 'node a {}' }).nodeNames()).toEqual(['a']);
  });

  test("the server's classifier is named, and not run", () => {
    const conf = '[master]\nnode_terminus = exec\nexternal_nodes = /usr/bin/enc';
    expect(open({ 'puppet.conf': conf, 'manifests/site.pp': '' }).layout.classifier).toBe('/usr/bin/enc');
  });

  test.each([
    [{ root: 'nope' }, 'The setting root cannot be used. There is no nope.'],
    [{ enc: 'nope' }, 'The setting enc cannot be used.'],
    [{ hieraConfig: 'nope.yaml' }, 'The setting hieraConfig cannot be used.'],
    [{ environment: 'stagng' }, "There is no environment 'stagng'. Did you mean 'staging'?"],
  ])('the setting %j names nothing, and is refused', (settings, message) => {
    const discovery = open({ 'environments/staging/manifests/site.pp': 'node a {}' }, settings);
    expect(() => discovery.nodes()).toThrow(message);
    expect(() => discovery.target('a')).toThrow(message);
  });

  test('a folder without Puppet code says so', () =>
    expect(open({ 'README.md': '' }).hasPuppetCode).toBe(false));
});

describe('nodes', () => {
  test.each([
    ['^web\\d+\\.', 'web1.example.com'],
    ['^(db|cache)[0-9]{2}\\.(ams|fra)\\.corp$', 'db01.ams.corp'],
    ['^lb(-old)?.*', 'lb.example.com'],
    ['\\.dmz\\.example\\.org$', 'node.dmz.example.org'],
    ['^(?!x)x', undefined],
  ])('/%s/ gets the sample name %s', (pattern, name) => expect(sampleNamesFor(pattern)[0]).toBe(name));

  test('come from definitions, Hiera data and saved classifier output', () => {
    const files = {
      'manifests/site.pp': "node 'a.example.com', /^b\\d/ {} node default {}",
      'hiera.yaml': 'version: 5\nhierarchy: [{name: n, path: "nodes/%{trusted.certname}.yaml"}]',
      'data/nodes/c.example.com.yaml': '',
      'enc/d.example.com.yaml': 'classes:\n  m: {p: classified}\nparameters: {tier: gold}',
      ...module('modules'),
    };
    expect(
      open(files)
        .nodes()
        .map(({ name, origin }) => `${name.split('.')[0]} ${origin}`),
    ).toEqual(['a definition', 'b1 pattern', 'c hiera', 'd enc', 'default default']);
    expect(firstCompile(files, {}, 'd.example.com')).toEqual(['plain', 'classified']);
  });

  test("a class's parameters that are no hash fail their node", () => {
    const discovery = open({ 'manifests/site.pp': '', 'enc/a.b.yaml': 'classes:\n  m:\n    p:1' });
    expect(() => discovery.target('a.b')).toThrow(`enc/a.b.yaml: 'm' should hold a hash, not "p:1".`);
  });

  const roleData = (variable: string) => ({
    'hiera.yaml': `version: 5\nhierarchy: [{name: r, path: "role/%{${variable}}.yaml"}, {name: o, path: "os/%{facts.os.name}.yaml"}]`,
    'data/role/mail_relay.yaml': 'm::p: relay',
    'data/os/Debian.yaml': '',
    ...module('modules'),
  });

  test.each([
    ['facts.role', ''],
    ['::server_type', ''],
    ['trusted.extensions.pp_role', ''],
    ['role', "$role = $trusted['extensions']['pp_role']"],
    ['role', "$role = pick_one($facts['tags']['role'])\nfunction pick_one($x) { $x }"],
    ['::role', "$role = regsubst($trusted['hostname'], '-', '_')"],
  ])('where Hiera has a level for %s, each role is a sample node (%s)', (variable, code) => {
    const files = { ...roleData(variable), 'manifests/site.pp': `${code}\nnode default { include m }` };
    expect(open(files).nodeNames()).toEqual(['mail-relay.example.com', 'default.example.com']);
    expect(firstCompile(files)).toEqual(['plain', 'relay']);
  });

  test('so is each role class that the main manifest picks by a fact', () => {
    const files = {
      'manifests/site.pp': 'include "role::${facts[\'purpose\']}"',
      'site/role/manifests/web.pp': 'class role::web { notify { web: } }',
    };
    expect(open(files).nodeNames()).toEqual(['web.example.com', 'default.example.com']);
    expect(firstCompile(files)).toEqual(['plain', 'web']);
  });

  test('but not where node definitions name the machines', () => {
    const files = { ...roleData('role'), 'manifests/site.pp': 'node a {} node default {}' };
    expect(open(files).nodeNames()).toEqual(['a', 'default.example.com']);
  });

  test('Puppet 3 reads the whole folder if site.pp has no way to the nodes beside it', () => {
    const files = {
      Gemfile: "gem 'puppet', '3.8.7'",
      'manifests/site.pp': "Exec { path => '/bin' }",
      'manifests/nodes.pp': 'node a { }',
    };
    expect(open(files).nodeNames()).toEqual(['a']);
  });

  test('Puppet 3 knows only the nodes that site.pp imports', () => {
    const files = {
      'manifests/site.pp': "import 'a'",
      'manifests/a.pp': 'node a {}',
      'manifests/b.pp': 'node b {}',
    };
    expect(open(files).nodeNames()).toEqual(['a']);
  });

  test('with facts/, its files are the nodes, and another name is refused', () => {
    const discovery = open({
      'manifests/site.pp': 'node default {}',
      'facts/web1.example.com.json': '{}',
      'facts/README.txt': '',
    });
    expect(discovery.nodeNames()).toEqual(['web1.example.com']);
    expect(() => discovery.target('web1')).toThrow("Did you mean 'web1.example.com'?");
  });

  test('a class picked by hand, with trusted data and changed facts', () => {
    const files = {
      'manifests/site.pp': 'node other {}',
      'modules/m/manifests/init.pp': `class m { notify { "\${trusted['extensions']['pp_role']} \${facts['os']['name']}": } }`,
    };
    const node = {
      classes: { m: {} },
      ignoreNodeDefinitions: true,
      trusted: { extensions: { pp_role: 'web' } },
      factOverrides: { 'os.name': 'Plan9' },
    };
    expect(firstCompile(files, { nodes: { mine: node } }, 'mine')).toEqual(['plain', 'web Plan9']);
  });
});

test('Puppet 3 has $trusted where puppet.conf turns it on', () => {
  const files = {
    'puppet.conf': '[master]\ntrusted_node_data = true',
    'manifests/site.pp': "node a { notify { $::trusted['certname']: } }",
  };
  expect(firstCompile(files, { puppet: '3' })).toEqual(['confdir', 'a']);
});

test('or where the puppet.conf that the codebase deploys does', () => {
  const files = {
    'modules/puppet/templates/puppet.conf.erb': '[master]\n  trusted_node_data = true',
    'manifests/site.pp': "node a { notify { $::trusted['certname']: } }",
  };
  expect(firstCompile(files, { puppet: '3' })).toEqual(['plain', 'a']);
});

describe('made-up facts', () => {
  test('lie in the first network that the code knows', () => {
    const site = String.raw`$site = $facts['ipaddress'] ? { /^10\.6[48]\./ => east, /^10\.80\./ => west }
      notify { $site: }`;
    expect(firstCompile({ 'manifests/site.pp': site })).toEqual(['plain', 'east']);
  });

  test("take the site's own facts from its tests, but no standard fact and no variable of the code", () => {
    const files = {
      'manifests/site.pp': "if true { $site = 'ams' }",
      'spec/default_facts.yml': 'rack: r1\nsite: test\nipaddress: 10.0.0.1\nkernel: Plan9',
      'spec/default_module_facts.yml': '{damaged',
    };
    const { rack, site, ipaddress, kernel } = open(files, { puppet: '8' }).target('a.b').node.facts;
    expect([rack, site, ipaddress, kernel]).toEqual(['r1', undefined, undefined, 'Linux']);
    expect(open({ ...files, 'facts/a.b.json': '{"a": 1}' }).target('a.b').node.facts).toEqual({ a: 1 });
  });

  test.each([
    ['common.%{::lsbdistcodename}', 'common.trusty', 'ubuntu-14.04'],
    ['%{facts.os.name}/%{facts.os.release.major}', 'Rocky/8', 'rocky-8'],
  ])('are of the platform that Hiera has data for, under %s', (path, file, preset) => {
    const files = {
      'manifests/site.pp': 'include apt',
      'hiera.yaml': `version: 5\nhierarchy: [{name: o, path: "${path}.yaml"}]`,
      [`data/${file}.yaml`]: '',
    };
    expect(open(files).preset()).toBe(preset);
  });

  test('give way to a variable of the same name, unless every agent reports them', () => {
    const files = {
      'manifests/site.pp': "import 'realm'",
      'manifests/realm.pp': '$gid = 500\nnotify { "g${gid}": }',
    };
    expect(firstCompile(files)).toEqual(['plain', 'g500']);
    const site = '$hostname = a\nclass a {\n$gid = 1\n}';
    const { facts } = open({ 'manifests/site.pp': site }).target('a.example.com').node;
    expect(facts).toMatchObject({ hostname: 'a', gid: 'root' });
  });
});

describe('the dialect', () => {
  const site = 'manifests/site.pp';
  test.each([
    [{ [site]: "# old\nimport 'nodes.pp'" }, '3', `${site}:2`],
    [{ [site]: "# import 'nodes.pp'\nclass a (\n  String $b) {}" }, '7', `${site}:2`],
    [{ [site]: '', 'modules/m/templates/t.erb': 'deb\n<%= location %>' }, '3', 'modules/m/templates/t.erb:2'],
    [{ [site]: '\nnode a inherits b {}' }, '3', `${site}:2`],
    [{ [site]: "if true { $a += ['x'] }" }, '3', `${site}:1`],
    [{ [site]: '', Gemfile: "gem 'rake'\ngem('puppet',\n ENV['V'] || '3.8.7')" }, '3', 'Gemfile:2'],
    [{ [site]: '', 'Gemfile.lock': 'GEM\n  specs:\n    puppet (8.1.0)\n' }, '8', 'Gemfile.lock:3'],
    [{ [site]: '', 'hiera.yaml': '---\n:backends: [yaml]' }, '3', 'hiera.yaml:2'],
    [
      {
        [site]: '',
        'modules/m/metadata.json':
          '{"requirements": [{"version_requirement": ">= 8.0.0", "name": "puppet"}]}',
      },
      '8',
      'modules/m/metadata.json',
    ],
    [{ [site]: '', Gemfile: "gem 'puppet', '~> 8.4'" }, '8', 'Gemfile:1'],
    [{ [site]: '', 'facts/a.b.json': '{"puppetversion": "3.8.7"}' }, '3', 'facts/a.b.json'],
    [{ [site]: 'file { a: mode => 644 }', 'hiera.yaml': 'version: 5' }, '7', 'hiera.yaml:1'],
    [{ [site]: "file { a: mode => 644,\n content => Sensitive('x') }" }, '7', `${site}:2`],
  ] as [Files, string, string][])('%j is Puppet %s', (files, version, place) => {
    const { reasons, ...detected } = open(files).detectedDialect();
    expect([detected.version, [reasons[0]?.file, reasons[0]?.line].filter(Boolean).join(':')]).toEqual([
      version,
      place,
    ]);
  });

  const needing = (range: string): Files => ({
    'modules/m/manifests/init.pp': 'class m { }',
    'modules/m/metadata.json': JSON.stringify({
      requirements: [{ name: 'puppet', version_requirement: range }],
    }),
  });

  test.each([
    [{ 'facts/a.b.json': '{"puppetversion": "5.5.10"}' }, '5', 'reported'],
    [
      { 'facts/a.b.json': '{"puppetversion": "4.8.2"}', 'facts/c.d.json': '{"puppetversion": "6.4.0"}' },
      '6',
      'reported',
    ],
    [{ 'facts/a.b.json': '{"puppetversion": "7.1.0"}', Gemfile: "gem 'puppet', '~> 5.5'" }, '7', 'reported'],
    [{ Gemfile: "gem 'puppet', '~> 4.10'" }, '4', 'declared'],
    [{ Gemfile: "gem 'puppet', '>= 5.5', '< 6'" }, '5', 'declared'],
    [{ Gemfile: "gem 'puppet', '< 6.20'" }, '6', 'declared'],
    [{ Gemfile: "gem 'puppet', '>= 4', '< 9.0'" }, '7', 'inferred'],
    [{ 'Gemfile.lock': 'GEM\n  specs:\n    openvox (9.0.0)\n' }, '9', 'declared'],
    [{ Gemfile: "gem 'puppet', '~> 5.5'", [site]: "notice(Deferred('f'))" }, '7', 'inferred'],
    [needing('>= 4.7.0 < 6.0.0'), '5', 'inferred'],
    [needing('>= 4.7.0'), '7', 'inferred'],
  ] as [Files, string, string][])('%j is version %s, %s', (files, version, certainty) => {
    expect(open({ [site]: '', ...files }).detectedDialect()).toMatchObject({ version, certainty });
  });

  test('that nodes report is found early just as the whole sample would find it', () => {
    const statements = fc.constantFrom(
      "import 'a.pp'",
      "import('a.pp')",
      'node a inherits b {}',
      "extlookup('a')",
      "$a += ['b']",
      'file { a: mode => 644 }',
      "lookup('a')",
      'notice($osfamily)',
    );
    const codebases = fc.record({
      manifests: fc.array(statements, { maxLength: 10, size: 'max' }),
      templates: fc.array(fc.constant('<%= bare %>'), { maxLength: 5 }),
      hiera: fc.constantFrom('version: 5', ':backends: [yaml]'),
      release: fc.constantFrom('3.8.7', '5.5.10', '8.1.0'),
    });
    const versions = fc.sample(codebases, { seed: 1, numRuns: 200 }).map((each) => {
      const found = open({
        'hiera.yaml': each.hiera,
        'facts/a.b.json': JSON.stringify({ puppetversion: each.release }),
        ...Object.fromEntries(each.manifests.map((text, index) => [`manifests/m${index}.pp`, text])),
        ...Object.fromEntries(
          each.templates.map((text, index) => [`modules/m/templates/${index}.erb`, text]),
        ),
        [site]: '',
      });
      const [brief, whole] = [found.briefDialect(), found.detectedDialect()];
      expect([brief.version, brief.reasons[0]]).toEqual([whole.version, whole.reasons[0]]);
      return `${each.release} ${whole.version}`;
    });
    expect(versions).toEqual(expect.arrayContaining(['8.1.0 8', '8.1.0 3']));
  });

  test.each([
    { [site]: `$go = 'package main\nimport "fmt"\n'` },
    { [site]: '$py = @(END)\nimport "os"\n$n += 1\nnode a inherits b {\nEND\n' },
    { [site]: "notify { 'a': } # extlookup('x'), mode => 644\n$a = 1 /*\nimport 'x'\n*/" },
    { [site]: '', 'modules/m/templates/t.erb': '<% fqdn = @a %><%= fqdn %> <%%= hostname %> <%# <%= b %>' },
    { [site]: '', 'modules/m/templates/t.erb': '<% a, b = 1, 2 %><%= a %>' },
    { [site]: '', Gemfile: "=begin\ngem 'puppet', '3.8.7'\n=end\n" },
    { [site]: '', 'facts/a.b.json': '{"motd": "puppetversion: 3.8.7"}' },
  ] as Files[])('%j holds no sign', (files) => {
    expect(open(files).detectedDialect()).toEqual({
      version: '7',
      certainty: 'inferred',
      reasons: [{ message: 'Nothing in the code points to one version' }],
    });
  });
});

test('text in strings and comments makes no class, role or module', () => {
  const found = open({
    'manifests/site.pp': `notify { 'a': message => 'include "role::\${role}"' }`,
    'modules/role/manifests/web.pp': `class role::web { notice('assert_private') }`,
    'modules/role/manifests/gone.pp': '/*\nclass role::gone {}\n*/',
    Puppetfile: "=begin\nmod 'a/old'\n=end\nmod 'a/new' if true\n",
  });
  expect(found.nodeNames()).toEqual(['default.example.com', 'role::web']);
  expect(found.layout.missingModules).toEqual(['new']);
});
