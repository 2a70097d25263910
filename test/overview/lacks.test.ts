import { describe, expect, test } from 'vitest';
import { openWorkbench, temporaryFolder, type Files } from '../support/workbench';

const hierarchy = (...paths: string[]) => ({
  'hiera.yaml': `version: 5\nhierarchy: [{name: All, paths: ${JSON.stringify([...paths, 'common.yaml'])}}]`,
});

/** What the problems of the node `a` say that it lacks. */
async function lacksOf(code: string, files: Files = {}) {
  const { reportOf } = await openWorkbench({ 'manifests/site.pp': `node a {\n${code}\n}`, ...files });
  const { diagnostics } = await reportOf({ node: 'a' });
  const lacks = diagnostics.filter(({ severity }) => severity === 'error').flatMap(({ lacks = [] }) => lacks);
  return lacks.map(({ kind, name, choices }) => [kind, name, ...(choices ?? [])].join(' '));
}

describe('an error names', () => {
  test('the fact without which Hiera never reaches a key, and the values that have it', async () => {
    const data = {
      ...hierarchy('%{facts.os.family}/site/%{::site}.yaml', 'rack/%{facts.rack}.yaml'),
      'data/Debian/site/ams.yaml': 'ntp: a',
      'data/Debian/site/fra.yaml': '"ntp": b',
      'data/Debian/site/sin.yaml': 'ntp::other: c',
      'data/RedHat/site/nyc.yaml': 'ntp: d',
      'data/rack/r1.yaml': 'other: 1',
    };
    expect(await lacksOf("notice(lookup('ntp'))", data)).toEqual(['fact site ams fra']);
  });

  test("the same for a class's parameter, a certificate and Hiera 3", async () => {
    const files = {
      'hiera.yaml':
        ':backends: [yaml]\n:yaml:\n  :datadir: data\n:hierarchy: ["%{trusted.extensions.pp_zone}"]',
      'data/dmz.yaml': 'c::p: 1',
      'modules/c/manifests/init.pp': 'class c (Integer $p) {}',
    };
    expect(await lacksOf('include c', files)).toEqual(['extension pp_zone dmz']);
  });

  test.each(['7', '8'])('a fact that a value interpolates, in Puppet %s', async (puppet) => {
    const files = {
      ...hierarchy(),
      'catwalk.yaml': `puppet: ${puppet}`,
      'data/common.yaml': 'c::dirs:\n- "%{ssl_dir}"\nc::motd: "%{facts.owner}"',
      'modules/c/manifests/init.pp': 'class c (Array[String[1]] $dirs, $motd) {}',
    };
    expect(await lacksOf('include c', files)).toEqual(['fact ssl_dir']);
  });

  test('an extension of the certificate, but no fact in a comment', async () => {
    const code = "# $facts['old']\nunless $trusted['extensions']['pp_role'] { fail('no role') }";
    expect(await lacksOf(code)).toEqual(['extension pp_role']);
  });

  test('facts that are read, however the code is laid out, and none that a text only mentions', async () => {
    const code = [
      `notice('$facts["quoted"]') # $::remarked`,
      "/* $facts['old'] */",
      '$a = "${facts[',
      "'zone']}${::site}\"",
    ];
    expect(await lacksOf([...code, "fail('x')"].join('\n'))).toEqual(['fact site', 'fact zone']);
  });

  test('the value that the code compares a missing key with', async () => {
    expect(await lacksOf("if lookup('canary') != 'all well' { fail('x') }")).toEqual(['key canary all well']);
  });

  test('a placeholder that the code has no use for', async () => {
    const files = {
      'hiera.yaml': 'version: 5\nhierarchy: [{name: Secrets, datadir: /srv/private, path: common.yaml}]',
      'modules/c/manifests/init.pp': 'class c (Array $servers, $user) {}',
    };
    const code =
      "$pool = lookup('pool')\n$who = lookup('who')\nclass { 'c':\nservers => $pool,\nuser => $who }";
    expect(await lacksOf(code, files)).toEqual(["answer lookup('pool')"]);
  });

  test("a site's function that cannot find what only the server has, but not one that is wrong", async () => {
    const raising = (name: string, message: string) => ({
      [`modules/m/lib/puppet/functions/${name}.rb`]: `Puppet::Functions.create_function(:${name}) { def ${name}() = raise('${message}') }`,
    });
    const files = { ...raising('vault', 'key not found'), ...raising('broken', 'odd number') };
    expect(await lacksOf('notice(vault())\nnotice(broken())', files)).toEqual(['function vault()']);
  });

  test('no fact for a misspelt variable', async () => {
    expect(await lacksOf('$package = 1\nnotice($pakage)', { 'catwalk.yaml': 'puppet: 8' })).toEqual([]);
  });
});

test('a default fact goes only to the nodes that lack it', async () => {
  const { call } = await openWorkbench({
    'manifests/site.pp': '',
    'facts/a.b.json': '{"rack": {"row": "own"}, "flat": "x"}',
    'facts/c.d.json': '{"rack": {"unit": 4}}',
    'catwalk.yaml': 'factDefaults: {rack.row: r1, flat.part: 1}',
  });
  expect((await call('facts/read', { node: 'a.b' })).facts).toEqual({ rack: { row: 'own' }, flat: 'x' });
  expect((await call('facts/read', { node: 'c.d' })).facts).toEqual({
    rack: { unit: 4, row: 'r1' },
    flat: { part: 1 },
  });
});

test('a folder that only the server has is listed, and a copy then serves its data and its modules', async () => {
  const { call, reportOf } = await openWorkbench({
    'environment.conf': 'modulepath = modules:/etc/puppet/private/modules:/opt/puppetlabs/puppet/modules',
    'hiera.yaml':
      'version: 5\nhierarchy: [{name: S, datadir: /etc/puppet/private/hieradata, path: common.yaml}]',
    'manifests/site.pp': 'node a { include passwords }',
  });
  const copy = temporaryFolder({
    'hieradata/common.yaml': 'passwords::db: dummy',
    'modules/passwords/manifests/init.pp': 'class passwords ($db) { notify { $db: } }',
  });
  expect((await call('settings/read', {})).layout.serverFolders).toEqual(['/etc/puppet/private']);
  await expect(
    call('settings/locate', { folder: '/etc/puppet/private', copy: `${copy}/typo` }),
  ).rejects.toThrow('There is no folder');
  await call('settings/locate', { folder: '/etc/puppet/private', copy });
  const report = await reportOf({ node: 'a' });
  expect([report.catalog?.resources.at(-1)?.title, report.incomplete]).toEqual(['dummy', false]);
  expect((await call('settings/read', {})).layout.serverFolders).toEqual([]);
});
