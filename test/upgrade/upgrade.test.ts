import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { caveatsOf, describeEffect, editsOf, findingsOf } from '../../src-shared/upgrade';
import { editedText } from '../../src-shared/edits';
import { catwalk } from '../support/cli';
import { openWorkbench, temporaryFolder, temporaryHome } from '../support/workbench';

const FACTS = { osfamily: 'Debian', os: { family: 'Debian' }, is_virtual: true };
const SITE = 'manifests/site.pp';

const codebaseOf = (files, puppet) => ({
  'catwalk.yaml': `version: 1\npuppet: '${puppet}'\n`,
  'facts/web1.json': JSON.stringify(FACTS),
  ...(typeof files === 'string' ? { [SITE]: files } : files),
});

async function upgrade(files, from = '3', to: '7' | '8' = '7') {
  const { call } = await openWorkbench(codebaseOf(files, from));
  const report = await call('upgrade/report', { to });
  expect(report.nodes).toEqual([{ node: 'web1', errors: [], incomplete: false }]);
  const findings = findingsOf(report).filter(
    ({ impact, cause }) => impact !== 'representation' && cause !== 'run-order',
  );
  return {
    report,
    findings,
    lines: findings.map(({ impact, cause, line }) => `${line} ${impact}: ${cause}`),
  };
}

test('a limit that is met only under the newer rules is no failure of the upgrade', async () => {
  const code = `notify { a: } if !$facts['osfamily'] { 100.reduce(x) |$x, $_| { "\${x}\${x}" } }`;
  const { call } = await openWorkbench(codebaseOf(code, '7'));
  expect(await call('upgrade/report', { to: '8' })).toMatchObject({
    basis: { notEvaluated: ['web1'], failed: [] },
    nodes: [{ errors: [{ code: 'limit', message: expect.stringContaining(`${SITE}:1`) }] }],
    groups: [{ cause: 'legacy-facts', impact: 'changes' }],
  });
});

test('nor is Ruby that Catwalk has no stand-in for, and the other findings stay', async () => {
  const code = `notify { "a\${unset}": }
    if !$facts['osfamily'] { notice(inline_template('<%= Puppet::Network %>')) }`;
  const { call } = await openWorkbench(codebaseOf(code, '7'));
  const report = await call('upgrade/report', { to: '8' });
  expect(report.basis).toMatchObject({ notEvaluated: ['web1'], failed: [] });
  expect(findingsOf(report).flatMap(({ impact, line }) => (impact === 'fails' ? line : []))).toEqual([1]);
  expect(caveatsOf(report)).toEqual([
    expect.stringMatching(/^Not evaluated: manifests.site.pp:2: .*Network/),
  ]);
});

describe('from Puppet 3', () => {
  test('every failure is listed, not only the first', async () => {
    const { lines } = await upgrade(`node base { }
      node default inherits base {
        $a = [RedHat, CentOS]
        if '10' > 5 { notify { 'n': } } }`);
    expect(lines).toEqual([
      '4 fails: comparison',
      '3 fails: capitalised-words',
      '3 fails: capitalised-words',
      '2 fails: syntax',
    ]);
  });

  test('a changed value is traced to the line where it starts to differ', async () => {
    const { findings } = await upgrade(
      `$version = 5.10\n$name_of = "app-\${version}"\npackage { 'p': ensure => $name_of }`,
    );
    expect(findings).toMatchObject([{ cause: 'numbers', impact: 'changes', line: 1 }]);
    expect(findings[0].effects.map(describeEffect)).toEqual(["Package[p] ensure: 'app-5.10' → 'app-5.1'"]);
  });

  test.each([
    ['empty-string', `$a = ''\nif $a { notify { 'n': } }`],
    ['typed-facts', `\nif $is_virtual == 'true' { notify { 'n': } }`],
    ['equality', `\nif $unset == '' { notify { 'n': } }`],
    ['in-operator', `\nif 'a' in ['A'] { notify { 'n': } }`],
  ])('a resource that comes or goes is blamed on its condition: %s', async (cause, code) => {
    expect((await upgrade(code)).lines).toEqual([`2 changes: ${cause}`]);
  });

  test('what is only written differently is kept apart', async () => {
    const { report, lines } = await upgrade(`user { 'u': uid => 1001, groups => ['adm'] }`);
    expect(lines).toEqual([]);
    expect(report.groups.map(({ impact, cause }) => `${impact}: ${cause}`)).toEqual([
      'representation: numbers',
      'representation: catalog-format',
    ]);
  });

  test('the change of order is reported where there is anything to order', async () => {
    const { report } = await upgrade(`notify { ['a', 'b']: }`);
    expect(report.groups).toMatchObject([{ cause: 'run-order', impact: 'changes' }]);
  });

  test.each([
    [`file { '/a': mode => 0644 }`, `file { '/a': mode => '0644' }`],
    [`notify { 'n': message => RedHat }`, `notify { 'n': message => 'RedHat' }`],
    [`$a = '' if $a { notify { 'n': } }`, `$a = '' if $a and $a != '' { notify { 'n': } }`],
    [`class a::b { } class a { include b } include a`, `class a::b { } class a { include a::b } include a`],
  ])('%s is fixed', async (code, fixed) => {
    expect(editedText(code, editsOf((await upgrade(code)).findings))).toBe(fixed);
  });

  test("a template's bare names are all found, and fixed", async () => {
    const template = 'port <%= port %>\n<% if osfamily == "Debian" %>port<% end %>';
    const { findings } = await upgrade({
      [SITE]: `$port = '80' notify { 'n': message => template('m/t.erb') }`,
      'modules/m/templates/t.erb': template,
    });
    expect(editedText(template, editsOf(findings))).toBe(
      'port <%= @port %>\n<% if @osfamily == "Debian" %>port<% end %>',
    );
  });

  test("no fix is offered in a third party's module", async () => {
    const { findings } = await upgrade({
      [SITE]: 'include m',
      'modules/m/Modulefile': "name 'someone-m'",
      'modules/m/manifests/init.pp': `class m { notify { 'n': message => 010 } }`,
    });
    expect(findings).toMatchObject([{ cause: 'numbers' }]);
    expect(findings[0].fix).toBeUndefined();
  });
});

describe('from Puppet 7 to 8', () => {
  test('a legacy fact fails in a manifest, and goes missing in silence elsewhere', async () => {
    const code = `notify { 'a': message => "$osfamily \${::osfamily}" }\nnotify { 'b': message => $facts['osfamily'] }\n$x = $unset`;
    const { lines, findings } = await upgrade(code, '7', '8');
    expect(lines).toEqual([
      '1 fails: legacy-facts',
      '1 fails: legacy-facts',
      '3 fails: strict-mode',
      '2 changes: legacy-facts',
    ]);
    expect(editedText(code, editsOf(findings))).toContain(
      `"\${facts['os']['family']} \${facts['os']['family']}"`,
    );
  });

  test('a Sensitive value that changes stays masked', async () => {
    const { report } = await upgrade(
      `notify { 'n': message => Sensitive("hunter2\${facts['osfamily']}") }`,
      '7',
      '8',
    );
    expect(report.groups).toHaveLength(1);
    expect(JSON.stringify(report)).not.toContain('hunter2');
  });

  test('the same version is refused', async () => {
    await expect(upgrade('notify { "n": }', '7', '7')).rejects.toThrow('read as Puppet 7 already');
  });
});

test('the command exits with 1 while something would fail, and --fix mends it on disk', async () => {
  temporaryHome();
  const folder = temporaryFolder(codebaseOf(`file { '/a': mode => 0644 }\n`, '3'));
  expect(await catwalk('upgrade', folder, '--to', '7')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("'0644' → 420"),
  });
  expect(await catwalk('upgrade', folder, '--to', '7', '--fix')).toMatchObject({ status: 0 });
  expect(readFileSync(join(folder, SITE), 'utf8')).toBe(`file { '/a': mode => '0644' }\n`);
});

test('--fix leaves a rewrite that would change a node which was not named, and makes the others', async () => {
  temporaryHome();
  const folder = temporaryFolder({
    ...codebaseOf(`notify { 'a': message => $osfamily }\nnotify { 'b': message => $hostname }\n`, '7'),
    'facts/web1.json': JSON.stringify({ ...FACTS, hostname: 'web1', networking: { hostname: 'web1' } }),
    'facts/web2.json': JSON.stringify({ ...FACTS, hostname: 'old', networking: { hostname: 'new' } }),
  });
  const { status, stdout } = await catwalk('upgrade', folder, '--to', '8', '--fix', '--node', 'web1');
  expect(stdout).toContain(
    'no fix: Use the structured fact: it would change web2 (Notify[b]: message changed).',
  );
  expect([status, readFileSync(join(folder, SITE), 'utf8')]).toEqual([
    1,
    `notify { 'a': message => $facts['os']['family'] }\nnotify { 'b': message => $hostname }\n`,
  ]);
});

test('a guessed starting version is kept when its signs go, until another is named', async () => {
  temporaryHome();
  const site = (mode: string) =>
    `file { '/a': mode => ${mode} }\n$wipe = ''\nif $wipe { exec { '/bin/wipe': } }\nnode web1 { }\n`;
  const folder = temporaryFolder({ [SITE]: site('0644') });
  const run = async (...options: string[]) =>
    JSON.parse((await catwalk('upgrade', folder, '--to', '8', '--format', 'json', ...options)).stdout);
  expect(await run()).toMatchObject({ from: '3', guess: { detected: '3' } });

  writeFileSync(join(folder, SITE), site("'0644'"));
  const { stdout } = await catwalk('upgrade', folder, '--to', '8');
  expect(stdout).toContain('Exec[/bin/wipe] enters the catalog');
  expect(stdout).toContain('Puppet 3 is a guess, kept from the start of this upgrade.');

  expect(await run('--puppet', '7')).not.toHaveProperty('guess');
  expect(await run()).toMatchObject({ from: '7', guess: { detected: '7' } });
});
