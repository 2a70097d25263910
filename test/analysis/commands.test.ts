import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { catwalk } from '../support/cli';
import { openWorkbench, temporaryFolder, temporaryHome } from '../support/workbench';
import { lines, SITE, vendored } from './support';

const LOOP = {
  [SITE]: lines(
    "notify { ['a', 'b']: message => Sensitive('hunter2'), }",
    "Notify['a'] ~> Notify['b']",
    "Notify['b'] -> Notify['a']",
    "node 'one', 'two' { }",
  ),
};

const HEALTHY = {
  [SITE]: lines(
    "exec { '/restart': refreshonly => true }",
    "file { '/conf': mode => '0600', notify => Exec['/restart'] }",
  ),
};

beforeEach(() => void temporaryHome());

const siteIn = (folder: string) => readFileSync(join(folder, SITE), 'utf8');

describe('check', () => {
  test('tells a problem once for all nodes, with its source and its fix', async () => {
    const { status, stdout } = await catwalk('check', temporaryFolder(LOOP));
    expect(status).toBe(1);
    expect(stdout).toContain(
      lines(
        '    --> manifests/site.pp:3:13',
        "   3 | Notify['b'] -> Notify['a']",
        '     |             ^^ your code',
      ),
    );
    expect(stdout).toContain(
      lines(
        'fix: Drop the arrow from Notify[b] to Notify[a]',
        '    --> manifests/site.pp:3',
        "   3 - Notify['b'] -> Notify['a']",
      ),
    );
    expect(stdout).toMatch(/on all 2 nodes[^]*\n1 error in 2 nodes\.\n$/);
  });

  test('does not quote a secret from the source', async () => {
    const { stdout } = await catwalk(
      'check',
      temporaryFolder({ [SITE]: "file { 'f': content => Sensitive('hunter2') }" }),
      '-n',
      'one',
    );
    expect(stdout).toContain("Sensitive('*******')");
    expect(stdout).not.toContain('hunter2');
  });

  test('writes JSON, SARIF and GitHub annotations', async () => {
    const folder = temporaryFolder(LOOP);
    const [json, sarif, github] = await Promise.all(
      ['json', 'sarif', 'github'].map((format) => catwalk('check', folder, '--format', format)),
    );
    expect(JSON.parse(json!.stdout).diagnostics).toMatchObject([
      { code: 'dependency-cycle', nodes: ['one', 'two'] },
    ]);
    const [result] = JSON.parse(sarif!.stdout).runs[0].results;
    expect(result).toMatchObject({ ruleId: 'dependency-cycle', level: 'error' });
    expect(result.codeFlows[0].threadFlows[0].locations).toHaveLength(2);
    expect(result.fixes[0].artifactChanges[0].replacements[0].deletedRegion).toMatchObject({
      startLine: 3,
      endLine: 4,
    });
    expect(github!.stdout).toMatch(
      /^::error file=manifests\/site\.pp,line=\d.*title=dependency-cycle::Found a dependency cycle.*%0A1\. .*\n$/,
    );
  });

  test('a warning leaves the status at 0, and a collector is idle only if it is so on every node', async () => {
    const site = lines(
      "Package <| tag == 'used' |>",
      "Package <| tag == 'idle' |>",
      "node 'one' { package { 'p': tag => used } } node 'two' { package { 'q': } }",
    );
    const { status, stdout } = await catwalk('check', temporaryFolder({ [SITE]: site }), '--format', 'json');
    expect(status).toBe(0);
    expect(JSON.parse(stdout).diagnostics).toMatchObject([{ code: 'empty-collector', line: 2 }]);
  });

  test('--fix repairs one problem after another', async () => {
    const folder = temporaryFolder({ [SITE]: `${LOOP[SITE]}file { '/f': mode => 0644 }\n` });
    const { status, stdout } = await catwalk('check', folder, '--fix', '--puppet', '7');
    expect([status, stdout]).toEqual([0, 'No problems in 2 nodes.\n']);
    expect(siteIn(folder)).toBe(
      `${LOOP[SITE].replace("Notify['b'] -> Notify['a']\n", '')}file { '/f': mode => '0644' }\n`,
    );
  });

  test('--fix passes over a fix that would cost another node a resource', async () => {
    const folder = temporaryFolder({
      [SITE]: lines("package { 'p': }", "node 'one' { include m } node 'two' { }"),
      ...vendored('m', { init: "class m { package { 'p': } }" }),
    });
    const { stderr } = await catwalk('check', folder, '--fix', '--node', 'one');
    expect(stderr).toContain('Leave Package[p] to Class[M]: it would change two (Package[p]: removed).');
    expect(siteIn(folder)).toContain("package { 'p': }");
  });

  const APP = "class app { service { 'app': subscribe => File['/etc/app.conf'] } }";

  test.each([
    [
      'that a healthy node needs',
      "include app file { '/etc/app.conf': }",
      'it would change two (File[/etc/app.conf] ~> Service[app]: removed)',
    ],
    [
      'that a node may need behind a placeholder',
      "if generate('/bin/role') == 'app' { include app file { '/etc/app.conf': } }",
      'its effect on two was not evaluated',
    ],
    [
      'that a node may need once it compiles',
      "if lookup('role') == 'app' { include app file { '/etc/app.conf': } }",
      'its effect on two was not evaluated',
    ],
  ])('--fix keeps a relationship %s, and says why', async (_, code, reason) => {
    const site = lines(APP, "node 'one' { include app }", `node 'two' { ${code} }`);
    const folder = temporaryFolder({ [SITE]: site });
    const { status, stderr } = await catwalk('check', folder, '--fix');
    expect(stderr).toContain(reason);
    expect([status, siteIn(folder)]).toEqual([1, site]);
  });

  test('--fix mends two nodes that fail for different reasons in one file', async () => {
    const site = (first: string, second: string) =>
      lines(`node 'one' { include ${first} }`, `node 'two' { include ${second} }`);
    const folder = temporaryFolder({
      [SITE]: site('apachee', 'postfixx'),
      'modules/apache/manifests/init.pp': "class apache { notify { 'a': } }",
      'modules/postfix/manifests/init.pp': "class postfix { notify { 'p': } }",
    });
    const { status, stderr } = await catwalk('check', folder, '--fix');
    expect(stderr).not.toContain('not applied');
    expect([status, siteIn(folder)]).toEqual([0, site('apache', 'postfix')]);
  });

  test('offers first the fix that leaves the other nodes alone', async () => {
    const site = lines(
      "notify { ['a', 'b']: }",
      "Notify['b'] -> Notify['a']",
      "node 'one' { Notify['a'] ~> Notify['b'] }",
      "node 'two' { }",
    );
    const { stdout } = await catwalk('check', temporaryFolder({ [SITE]: site }), '--format', 'json');
    expect(JSON.parse(stdout).diagnostics[0].fixes).toMatchObject([
      { edits: [{ start: { line: 3 } }], effect: 'It changes no node but one, which has the problem.' },
      { edits: [{ start: { line: 2 } }], effect: 'It would change two (Notify[b] -> Notify[a]: removed).' },
      { title: expect.stringContaining('round'), effect: expect.stringContaining('It would change two') },
    ]);
  });

  test('--fix refuses a revision', async () => {
    expect((await catwalk('check', temporaryFolder(LOOP), '--fix', '--rev', 'HEAD')).status).toBe(64);
  });
});

test('why explains a resource or an order, and names a reference that it cannot find', async () => {
  const folder = temporaryFolder(HEALTHY);
  const why = (...refs: string[]) => catwalk('why', folder, ...refs, '--node', 'one');
  const [resource, order, unknown] = await Promise.all([
    why('File[/conf]'),
    why('Exec[/restart]', 'File[/conf]'),
    why('File[/cnof]'),
  ]);
  expect(resource.stdout).toContain(
    lines("  mode => '0600'", '    given where the main manifest declares it  manifests/site.pp:2:17'),
  );
  expect(order.stdout).toMatch(/^File\[\/conf\] runs before Exec\[\/restart\]\.\n +1\. /);
  expect([unknown.status, unknown.stderr]).toEqual([
    1,
    expect.stringContaining('The nearest is File[/conf]'),
  ]);
});

test('why lists what the collectors of a type did', async () => {
  const site = lines("@file { '/f': mode => '0600' }", "File <| |> { mode => '0644' }", 'Package <| |>');
  const { stdout } = await catwalk('why', temporaryFolder({ [SITE]: site }), 'File <| |>', '--node', 'one');
  expect(stdout).toBe(
    lines(
      'File <| |> in Class[main] matches 1 resource  manifests/site.pp:2:1',
      '  File[/f], which it realizes',
      "    mode => '0644', was '0600'",
    ),
  );
});

test('simulate lists the run', async () => {
  const { stdout } = await catwalk(
    'simulate',
    temporaryFolder(HEALTHY),
    '--node',
    'one',
    '--change',
    'File[/conf]',
  );
  expect(stdout).toContain(
    lines('1  changed    File[/conf]', '2  refreshed  Exec[/restart]  by File[/conf]'),
  );
});

test('the window gets the fixes of a diagnostic when it asks', async () => {
  const { call } = await openWorkbench(LOOP);
  const [diagnostic] = (await call('node/problems', { node: 'one' })).diagnostics;
  expect(diagnostic).not.toHaveProperty('fixable');
  expect(await call('explain/fixable', { node: 'one', diagnostic: diagnostic! })).toBe(true);
  expect(await call('explain/fixable', { node: 'one', diagnostic: { ...diagnostic!, line: 99 } })).toBe(
    false,
  );
  const [fix] = await call('explain/fixes', { node: 'one', diagnostic: diagnostic! });
  expect(fix!.title).toBe('Drop the arrow from Notify[b] to Notify[a]');
  expect(await call('explain/fixes', { node: 'one', diagnostic: { ...diagnostic!, line: 99 } })).toEqual([]);
});
