import { describe, expect, test } from 'vitest';
import { type Cause, STEPS, withRulesOf } from '../../src-main/analysis/upgrade/causes';
import { scanFiles } from '../../src-main/analysis/upgrade';
import { DEFAULT_SETTINGS, DIALECTS } from '../../src-main/compiler/settings';
import { MemoryTree } from '../../src-main/source/memory-tree';
import type { PuppetVersion } from '../../src-shared/catalog';
import { editedTexts } from '../../src-shared/edits';
import { editsOf, findingsOf } from '../../src-shared/upgrade';
import { catwalk } from '../support/cli';
import { resourcesOf } from '../support/compile';
import { openWorkbench, temporaryFolder, temporaryHome } from '../support/workbench';
import { metadata } from '../support/metadata';

type Files = Record<string, string>;

const SITE = 'manifests/site.pp';
const CLASS = 'modules/m/manifests/init.pp';
const ERB = 'modules/m/templates/t.erb';
const FACT = 'modules/m/lib/facter/f.rb';

function scan(files: Files, from: PuppetVersion = '7', to: PuppetVersion = '8') {
  const tree = new MemoryTree({ [SITE]: '', ...files });
  const { findings } = scanFiles(tree, { ...DEFAULT_SETTINGS, puppet: from }, to);
  return {
    findings,
    lines: findings.map(({ impact, cause, line }) => `${line} ${impact}: ${cause}`),
    fixed: editedTexts(editsOf(findings), (file) => files[file]),
  };
}

describe('legacy facts, where no node goes', () => {
  test.each([
    [
      CLASS,
      `class m { notice("on \${::fqdn}") }`,
      `class m { notice("on \${facts['networking']['fqdn']}") }`,
    ],
    [CLASS, `class m { notice($facts['osfamily']) }`, `class m { notice($facts['os']['family']) }`],
    [
      CLASS,
      `class m($id) { notice($id, $::id) }`,
      `class m($id) { notice($id, $facts['identity']['user']) }`,
    ],
    ['modules/m/templates/t.epp', '<%= $::domain %>', "<%= $facts['networking']['domain'] %>"],
    [ERB, '\ufeffé <%= @fqdn %>', "\ufeffé <%= @facts['networking']['fqdn'] %>"],
    [ERB, `<%= scope['::osfamily'] %>`, `<%= @facts['os']['family'] %>`],
    [ERB, `<%= @facts["mtu_lo"] %>`, `<%= @facts['networking']['interfaces']['lo']['mtu'] %>`],
    [
      'hiera.yaml',
      'version: 5\nhierarchy:\n  # was %{::fqdn}\n  - {name: a, path: "%{::osfamily}/%{facts.domain}.yaml"}',
      'version: 5\nhierarchy:\n  # was %{::fqdn}\n  - {name: a, path: "%{facts.os.family}/%{facts.networking.domain}.yaml"}',
    ],
  ])('%s: %s is fixed', (file, code, fixed) => {
    expect(scan({ [file]: code }).fixed).toEqual({ [file]: fixed });
  });

  test.each<Files>([
    { [CLASS]: 'class m { $domain = a [1].each |$id| { notice($domain, $id) } }' },
    { [CLASS]: 'class m inherits m::p { notice($hostname) } class m::p { $hostname = a }' },
    { [CLASS]: 'class m { notice($domain) }', [SITE]: 'node default { $domain = a }' },
    { [CLASS]: 'class m { notice($::network_zone, $::zone) }' },
    {
      [CLASS]: 'class m { notice($::uuid) }',
      [FACT]: 'Facter.add(:uuid) { setcode { Facter.value(:fqdn) } }',
    },
    { [CLASS]: `class m { if defined('$::fqdn') { notice($::fqdn) } } # $::osfamily` },
    { [CLASS]: 'class m($hostname) { }', [ERB]: '<%= @hostname %> @fqdn <%# @fqdn %>' },
    { 'modules/m/examples/a.pp': 'notice($::fqdn)' },
  ])('%j reads none', (files) => {
    expect(scan(files).lines).toEqual([]);
  });

  test('Puppet 3 could not run the fix', () => {
    expect(scan({ [CLASS]: 'class m { notice($::fqdn) }' }, '3').findings).toMatchObject([
      { impact: 'fails', withheldFix: { reason: 'Puppet 3 has no $facts' } },
    ]);
  });
});

describe('Ruby', () => {
  test('what the newer one has dropped is found, and renamed where that is all', () => {
    const code = `File.exists?('/é') && 1.is_a?(Fixnum)\nURI.escape('a')`;
    const { lines, fixed } = scan({ [FACT]: code });
    expect(lines).toEqual(['1 fails: ruby', '1 fails: ruby', '2 fails: ruby']);
    expect(fixed[FACT]).toBe(`File.exist?('/é') && 1.is_a?(Integer)\nURI.escape('a')`);
    expect(scan({ [FACT]: code }, '5', '7').lines).toEqual([]);
  });

  test.each([
    `# File.exists?('a')\nputs 'File.exists?'`,
    `provider.exists? && Puppet::FileSystem.exists?('a')`,
    `defined?(Fixnum) ? Fixnum : Integer`,
    `File.exists?('a') if RUBY_VERSION < '3'`,
  ])('%s is sound', (code) => {
    expect(scan({ [FACT]: code }).lines).toEqual([]);
  });

  test("a third party's provider only may fail, and is not edited", () => {
    const { findings } = scan({
      'modules/m/metadata.json': '{}',
      'modules/m/lib/puppet/provider/a/b.rb': `Dir.exists?('a')`,
    });
    expect(findings).toEqual([expect.objectContaining({ impact: 'risk', module: 'm' })]);
    expect(findings[0].fix).toBeUndefined();
  });
});

test('from Puppet 3, a class that no node has is searched past its first error', () => {
  const { lines, fixed } = scan(
    {
      [CLASS]: `class m($port) {\n  $a += 1\n  $b = extlookup('b')\n  file { '/a': mode => 644, owner => Shop }\n  nosuch()\n}`,
      [ERB]: '<%= port %><% puts %>',
    },
    '3',
    '7',
  );
  expect(lines.toSorted()).toEqual([
    '1 fails: bare-names',
    '2 fails: syntax',
    '3 fails: functions',
    '4 fails: capitalised-words',
    '4 fails: types',
  ]);
  expect(fixed[CLASS]).toContain("mode => '644', owner => 'Shop'");
});

async function fixesFor(files: Files) {
  const { call } = await openWorkbench({
    ...files,
    'catwalk.yaml': 'puppet: 3',
    'facts/web1.json': '{"osfamily": "Debian"}',
  });
  const findings = findingsOf(await call('upgrade/report', { to: '7' })).filter(
    ({ cause }) => cause === 'syntax',
  );
  const fixed = { ...files, ...editedTexts(editsOf(findings), (file) => files[file]) };
  const managed = (codebase: Files, puppet: PuppetVersion) =>
    Object.entries(resourcesOf(codebase, { puppet, node: 'web1' })).filter(([ref]) =>
      ref.startsWith('Notify'),
    );
  const reasons = findings.flatMap(({ withheldFix }) => withheldFix?.reason ?? []);
  if (reasons.length === 0) {
    expect(managed(fixed, '3')).toEqual(managed(files, '3'));
    expect(managed(fixed, '7')).toEqual(managed(files, '3'));
  }
  return { site: fixed[SITE], reasons };
}

describe('import', () => {
  test('goes where the autoloader does its work, and is left to Puppet 3 where the folder does', async () => {
    const { site } = await fixesFor({
      [SITE]: `import 'm'\nimport 'nodes/*.pp'\n$tier = 'gold'\n`,
      'manifests/nodes/web.pp': 'node web1 { include m }',
      [CLASS]: 'class m { notify { $::tier: } }',
    });
    expect(site).toMatch(/^if false \{ import 'nodes\/\*.pp' \} \/\*.*\n\$tier/);
  });

  test.each([
    ['../extra.pp', 'extra.pp', "extra.pp is neither in the main manifest's folder"],
    [
      'vars.pp',
      'manifests/vars.pp',
      'the code in manifests/vars.pp would run after that in manifests/site.pp',
    ],
  ])('of %s has no fix', async (pattern, file, reason) => {
    const { reasons } = await fixesFor({
      [SITE]: `import '${pattern}'\nnotify { "a$a": }`,
      [file]: `$a = 'b'`,
    });
    expect(reasons).toEqual([expect.stringContaining(reason)]);
  });
});

describe('node inheritance', () => {
  test('a parent becomes a class', async () => {
    const { site } = await fixesFor({
      [SITE]: `node base {\n  notify { a: }\n}\nnode web inherits base {\n  notify { b: }\n}\nnode web1 inherits web {\n  notify { c: }\n}\n`,
    });
    expect(site).toContain(
      'node web {\n  include node_web\n}\n\nclass node_web {\n  include node_base\n  notify { b: }',
    );
  });

  test('a parent that sets variables is copied', async () => {
    const { site } = await fixesFor({
      [SITE]: `node base {\n  $tier = 'gold'\n}\nnode web1 inherits base {\n  include m\n}\n`,
      [CLASS]: 'class m { notify { $tier: } }',
    });
    expect(site).toContain("node web1 {\n  $tier = 'gold'\n  include m\n}");
  });

  test('a child that sets the same variable is left to a person', async () => {
    const { reasons } = await fixesFor({
      [SITE]: `node base { $a = 'x' }\nnode web1 inherits base { $a = 'y' notify { $a: } }`,
    });
    expect(reasons).toEqual(['$a would be set twice']);
  });
});

test('one report spans several versions, names the modules that stop short, and says what it rests on', async () => {
  temporaryHome();
  const folder = temporaryFolder({
    [SITE]: `node web1 { notify { 'mine': } }\nnode default { }\nclass unused { nagios_host { 'a': } }`,
    Puppetfile: `mod 'acme-old', '1.2.0'\nmod 'acme-away', '1.0.0'`,
    'modules/old/metadata.json': metadata({
      name: 'acme-old',
      version: '1.2.0',
      requirements: [{ name: 'puppet', version_requirement: '>= 4.7.0 < 6.0.0' }],
    }),
    'facts/web1.example.com.json': '{"puppetversion": "4.10.12", "osfamily": "Debian"}',
  });
  const { stdout } = await catwalk('upgrade', folder, '--to', '9', '--node', 'web1.example.com');
  for (const line of [
    'Notify[mine] leaves the catalog',
    'Puppetfile:1',
    'old 1.2.0 asks for >= 4.7.0 < 6.0.0, which leaves out OpenVox 9.',
    'Not at hand, and so not checked: away.',
    'This rests on 1 known node.',
    'Puppet 4 was detected. Fairly sure',
    'Puppet 4 to OpenVox 9',
  ])
    expect(stdout).toContain(line);
});

test('every rule that differs between versions has a cause, or is dealt with after them', () => {
  const [oldest, newest] = [{ ...DIALECTS[3], dataTypes: DIALECTS[4].dataTypes }, DIALECTS[9]];
  const climbed = STEPS.reduce((rules, cause: Cause) => withRulesOf(rules, newest, cause) ?? rules, oldest);
  const left = Object.keys(newest).filter((rule) => rule !== 'operators' && climbed[rule] !== newest[rule]);
  expect(climbed.operators).toEqual(newest.operators);
  expect(left.sort()).toEqual([
    'copiesSourceModes',
    'legacyFacts',
    'ruby',
    'strict',
    'strictVariables',
    'unrelatedOrder',
  ]);
});

test('a fix in code that does not run is offered even though a node is incomplete', async () => {
  const { call } = await openWorkbench({
    [SITE]: "notify { a: message => generate('/bin/date') }\nif false {\n  notice($::fqdn)\n}",
    'catwalk.yaml': 'puppet: 7',
    'facts/web1.json': '{"osfamily": "Debian"}',
  });
  const report = await call('upgrade/report', { to: '8' });
  expect(report.basis.incomplete).toEqual(['web1']);
  expect(findingsOf(report)).toMatchObject([
    { line: 3, nodes: [], fix: { title: 'Use the structured fact' } },
  ]);
});

test('a fact in quotes is found in Hiera', () => {
  const config = (name: string) => `version: 5\nhierarchy:\n  - {name: a, path: "%{${name}}.yaml"}`;
  expect(scan({ 'hiera.yaml': config("facts.'fqdn'") }).fixed).toEqual(
    scan({ 'hiera.yaml': config('fqdn') }).fixed,
  );
});

describe('node inheritance that no known node runs', () => {
  test.each([
    ['$a = 1', '$a = 2', '$a would be set twice'],
    [
      "file { '/a': }",
      "File { mode => '0600' }",
      "an heir's resource defaults would reach its parent's resources",
    ],
    ["file { '/a': }", "File['/a'] { mode => '0600' }", "an heir overrides its parent's resources"],
    ['notify { $name: }', '', 'the parent reads its own name'],
  ])('has no fix with %j in the parent and %j in the heir', (parent, heir, reason) => {
    const { findings } = scan(
      { [SITE]: `node base { ${parent} }\nnode /x/ inherits base { ${heir} }` },
      '3',
      '4',
    );
    expect(findings.flatMap(({ fix, withheldFix }) => fix ?? withheldFix?.reason ?? [])).toEqual([reason]);
  });

  test('gives parents with like names a class each', () => {
    const site = `class node_a_b { } node 'a-b' { } node 'a.b' { } node x inherits 'a-b' { } node y inherits 'a.b' { }`;
    const { findings } = scan({ [SITE]: site }, '3', '4');
    const written = editsOf(findings).flatMap(({ text }) => /class (\w+)/.exec(text)?.[1] ?? []);
    expect(written).toEqual(['node_a_b_2', 'node_a_b_3']);
  });
});
