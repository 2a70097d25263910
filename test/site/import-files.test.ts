import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { FailureError } from '../../src-shared/failure';
import { REDACTED } from '../../src-shared/json';
import { rowsIn } from '../../src-main/site/import/rows';
import { SITE_SIDE } from '../../src-shared/site';
import { compareThrough, SITE, summaries } from '../compare/support';
import { storedFiles } from '../support/stored';
import { openWorkbench, startWorkbench, temporaryFolder, type Files } from '../support/workbench';
import { catalogRow, inventoryRow, recorded, type Resource } from './support';

const json = JSON.stringify;

async function imported(code: Files, saved: Files, classifier?: boolean) {
  const service = await openWorkbench(code);
  const folder = temporaryFolder(saved);
  const paths = Object.keys(saved).map((name) => join(folder, name));
  const site = await service.call('site/import', { from: { paths }, classifier });
  async function messagesOf(node: string) {
    const { catalog } = await service.reportOf({ node });
    return catalog?.resources.flatMap(({ type, parameters }) =>
      type === 'Notify' ? [parameters?.message] : [],
    );
  }
  return { ...service, site, messagesOf };
}

const ZONE = { [SITE]: `class a { notify { 'n': message => $facts['zone'] } } include a` };

test('rows are found wherever the stream is cut', async () => {
  const rows = [json({ a: '}"\\', b: { c: [{}] } }), json({ d: '{' })];
  const text = ` [ ${rows.join(' ,\n')} ]\n`;
  for (let cut = 0; cut <= text.length; cut++) {
    const found: string[] = [];
    const chunks = (async function* () {
      yield* [text.slice(0, cut), text.slice(cut)];
    })();
    for await (const row of rowsIn(chunks)) found.push(row);
    expect(found).toEqual(rows);
  }
});

test("a site's newest agent gives the version, and its release decides on short node names", async () => {
  const rows = Object.entries({ 'a.b': '3.8.7', 'web.b': '5.5.10', 'z.b': '4.10.12' }).map(
    ([name, version]) => inventoryRow(name, { puppetversion: version }),
  );
  const code = { [SITE]: 'node web { notify { n: message => $serverversion } } node default { }' };
  expect(await (await imported(code, { saved: json(rows) })).messagesOf('web.b')).toEqual(['5.5.10']);
});

const INVENTORY = json([inventoryRow('web1', { zone: 'zürich' })]);

test.each<[string, string | Buffer]>([
  ['inventory', INVENTORY],
  ['inventory with a BOM', `\uFEFF${INVENTORY}\r\n`],
  ["inventory from PowerShell's redirection", Buffer.from(`\uFEFF${INVENTORY}`, 'utf16le')],
  ['facts', json([{ certname: 'web1', name: 'zone', value: 'zürich' }])],
  ['cached JSON', json({ name: 'web1', values: { zone: 'zürich' } })],
  [
    'cached YAML',
    '--- !ruby/object:Puppet::Node::Facts\nname: web1\nvalues:\n  zone: zürich\ntimestamp: 2020-01-02 03:04:05.0 +00:00\n',
  ],
  [
    'a cached node alone',
    '--- !ruby/object:Puppet::Node\nname: web1\nclasses: []\nparameters:\n  clientcert: web1\n  zone: zürich\n',
  ],
])('facts are read from %s', async (_, saved) => {
  expect(await (await imported(ZONE, { saved })).messagesOf('web1')).toEqual(['zürich']);
});

test('a list that was saved as Latin-1 is refused, and not garbled', async () => {
  await expect(imported(ZONE, { 'a.json': Buffer.from(INVENTORY, 'latin1') })).rejects.toThrow(
    /a\.json is not valid UTF-8/,
  );
});

test("a cached node gives its classifier's classes and variables, without the facts that were merged in", async () => {
  const { messagesOf, workbench } = await imported(
    { [SITE]: `class web ($port) { notify { 'n': message => "\${port} \${tier} \${zone}" } }` },
    {
      'node/web1.yaml':
        '--- !ruby/object:Puppet::Node\nname: web1\nenvironment: production\nclasses:\n  web: { port: 81 }\nparameters:\n  tier: gold\n  zone: a\n  clientcert: web1\n  serverversion: 7.9.5\n',
      'facts/web1.json': json({ name: 'web1', values: { zone: 'a', clientcert: 'web1' } }),
    },
  );
  expect(await messagesOf('web1')).toEqual(['81 gold a']);
  expect(workbench.codebase.sites.current()?.classesOf('web1')?.parameters).toEqual({ tier: 'gold' });
});

test("a deactivated node's catalog, which PuppetDB still gives, is left out", async () => {
  const { site } = await imported(ZONE, {
    'catalogs.json': json([catalogRow('web1', []), catalogRow('old', [])]),
    'nodes.json': json([{ certname: 'web1', facts_timestamp: null, deactivated: null }]),
  });
  expect(site).toMatchObject({ nodes: 1, catalogs: 1 });
});

test.each([
  [{}, 'debian-12'],
  [{ facts: 'debian-11' }, 'debian-11'],
])(
  'chosen facts are set aside until the snapshot is forgotten, after choosing %j',
  async (since, restored) => {
    const {
      call,
      workbench: { codebase },
    } = await openWorkbench(ZONE);
    const from = { paths: [temporaryFolder({ 'a.json': INVENTORY })] };
    codebase.updateSettings(() => ({ facts: 'debian-12' }));
    expect(await call('site/import', { from })).toMatchObject({ factsSetAside: 'debian-12' });
    expect((await call('codebase/nodes', {})).nodes).toEqual(['web1']);
    expect(await call('site/import', { from })).not.toHaveProperty('factsSetAside');
    codebase.updateSettings(() => since);
    await call('site/forget', {});
    expect(codebase.settings.facts).toBe(restored);
  },
);

test('settings that cannot be stored leave the last snapshot whole', async () => {
  const { call, workbench } = await imported(ZONE, { 'a.json': INVENTORY });
  workbench.codebase.updateSettings(() => ({ facts: 'debian-12' }));
  vi.spyOn(workbench.codebase, 'updateSettings').mockImplementation(() => {
    throw new FailureError('newer-format', 'Upgrade.');
  });
  const paths = [temporaryFolder({ 'b.json': INVENTORY })];
  await expect(call('site/import', { from: { paths } })).rejects.toThrow('Upgrade.');
  expect(await call('site/read', {})).toMatchObject({ source: 'a.json' });
});

test('a deactivated node is left out, and only the latest report is kept', async () => {
  const report = (end_time: string) => ({ certname: 'web1', resource_events: {}, end_time });
  const { site, workbench } = await imported(ZONE, {
    'facts.json': json([inventoryRow('web1'), inventoryRow('old')]),
    'nodes.json': json([{ certname: 'old', facts_timestamp: null, deactivated: '2020-01-01T00:00:00Z' }]),
    'reports.json': json(['2021', '2023', '2022'].map(report)),
  });
  expect(site).toMatchObject({ nodes: 1, source: 'facts.json, nodes.json and reports.json' });
  expect(workbench.codebase.sites.current()?.document('web1', 'report')?.end_time).toBe('2023');
});

test.each<[string, string | Buffer, string]>([
  ['an empty file', '', 'is empty'],
  ['a download that was cut', readFileSync(recorded('catalogs'), 'utf8').slice(0, 9000), 'is cut short'],
  ['a page', '<html>403</html>', "is neither PuppetDB's JSON nor Puppet's YAML"],
  ['an archive', Buffer.from([0x1f, 0x8b, 8, 0, 0, 0xff]), "is neither PuppetDB's JSON nor Puppet's YAML"],
  ["Facter's output", json({ kernel: 'Linux' }), 'does not say which node it is about'],
  [
    'rows of resources',
    json([{ certname: 'a', type: 'File', parameters: {} }]),
    'holds neither a node, facts',
  ],
  ["a module's metadata", json({ name: 'example-ntp', version: '1.0.0' }), 'holds neither a node, facts'],
])('%s is named, and the last snapshot stays', async (_, text, message) => {
  const { call, site } = await imported(ZONE, { 'good.json': INVENTORY });
  const folder = temporaryFolder({ 'a.json': json([inventoryRow('other')]), 'b.json': text });
  await expect(call('site/import', { from: { paths: [folder] } })).rejects.toThrow(
    `${join(folder, 'b.json')} ${message}`,
  );
  expect(await call('site/read', {})).toEqual(site);
});

describe('a stored snapshot', () => {
  test('gives way to the next, and to the codebase once it is forgotten', async () => {
    const { call, messagesOf, home } = await imported(
      { ...ZONE, 'facts/web1.json': '{"zone": "own"}' },
      { 'a.json': INVENTORY },
    );
    expect(await messagesOf('web1')).toEqual(['zürich']);
    const paths = [temporaryFolder({ 'a.json': json([inventoryRow('web1', { zone: 'next' })]) })];
    await call('site/import', { from: { paths } });
    expect(await messagesOf('web1')).toEqual(['next']);
    expect(storedFiles(home).filter((file) => file.endsWith('manifest.json'))).toHaveLength(1);
    await call('site/forget', {});
    expect(await messagesOf('web1')).toEqual(['own']);
    expect(storedFiles(home).filter((file) => file.includes('snapshots'))).toEqual([]);
  });

  test.each([
    ['{"format": 2}', 'a newer Catwalk'],
    ['{"form', 'is damaged'],
  ])('with the manifest %s is refused, and can be replaced', async (text, message) => {
    const { home, folder } = await imported(ZONE, { 'a.json': INVENTORY });
    writeFileSync(
      storedFiles(home).find((file) => file.endsWith('manifest.json'))!,
      text,
    );
    const { call } = startWorkbench();
    await call('codebase/open', { path: folder });
    await expect(call('codebase/nodes', {})).rejects.toThrow(message);
    await call('site/import', { from: { paths: [temporaryFolder({ 'a.json': INVENTORY })] } });
    expect((await call('codebase/nodes', {})).nodes).toEqual(['web1']);
  });
});

describe('a classifier', () => {
  const CODE = {
    [SITE]: '',
    'hiera.yaml': 'version: 5\nhierarchy:\n  - { name: common, path: common.yaml }\n',
    'data/common.yaml': 'web::root: /srv\n',
    'modules/web/manifests/init.pp': 'class web ($port, $root, $tls = true) { include base }',
    'modules/base/manifests/init.pp': 'class base {}',
  };
  const RESOURCES: Resource[] = [
    ['Class', 'Web', { port: 81, root: '/srv', tls: true }, { tags: ['class', 'web'] }],
    ['Class', 'Base', {}, { tags: ['class', 'base', 'web'] }],
  ];
  const SAVED = { 'site.json': json([inventoryRow('web1'), catalogRow('web1', RESOURCES)]) };
  const driftIn = async (service: Parameters<typeof compareThrough>[0], edits?: Record<string, string>) =>
    (await compareThrough(service, { from: { catalog: SITE_SIDE }, to: { edits } })).nodes.flatMap(summaries);

  test.each(['String', 'Integer'])(
    'gives a password that stays masked, where a %s is wanted',
    async (type) => {
      const db = `class db (${type} $password, $port) { notify { 'n': message => "\${port} \${password}" } }`;
      const given: Resource = [
        'Class',
        'Db',
        { password: 'swordfish', port: 5433 },
        { tags: ['class', 'db'] },
      ];
      const { reportOf } = await imported(
        { [SITE]: '', 'modules/db/manifests/init.pp': db },
        { 'site.json': json([inventoryRow('db1'), catalogRow('db1', [given])]) },
        true,
      );
      const report = json(await reportOf({ node: 'db1' }));
      expect(report).toContain(type === 'String' ? '5433 Sensitive [value redacted]' : 'Integer');
      expect(report).not.toContain('swordfish');
    },
  );

  test('is recovered from catalogs and marked, with only the parameters that the code does not explain', async () => {
    const service = await imported(CODE, SAVED);
    const { codebase } = service.workbench;
    expect(service.site.recovered).toBe(1);
    expect(codebase.sites.current()?.classesOf('web1')?.classes).toEqual({ web: { port: 81 } });
    expect(await driftIn(service)).toEqual([]);
    expect((await service.call('overview/survey', {})).basis.gaps).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining('web1 are recovered from catalogs') }),
    );
    expect(await driftIn(service, { 'data/common.yaml': 'web::root: /var\n' })).toEqual([
      'Class[Web]: root changed',
    ]);
  });

  test('is not assumed where the code classifies, so that a class which it lacks is drift', async () => {
    const code = { ...CODE, [SITE]: 'include base' };
    expect(await driftIn(await imported(code, SAVED))).toEqual(['Class[Web]: removed']);
    expect(await driftIn(await imported(code, SAVED, true))).toEqual([]);
  });
});

describe("what looks like a secret in a snapshot's facts and variables", () => {
  const SAVED = {
    'node/web1.json': json({
      name: 'web1',
      classes: {},
      parameters: { root_pw: 'swordfish', tier: 'gold', odd: { __ptype: 'Timestamp', __pvalue: 'never' } },
    }),
    'facts/web1.json': json({
      name: 'web1',
      values: {
        db: { user: 'app', password: 'marlin' },
        ssh: { rsa: { key: 'AAAAB3Nza' } },
        passenger_version: '6.0.1',
      },
    }),
    'facts/lb1.json': json({ name: 'lb1', values: { zone: 'a' } }),
  };
  const notifying = (node: string, ...messages: string[]) => ({
    [SITE]: `node default {} node ${node} { ${messages.map((each, n) => `notify { 'n${n}': message => ${each} }`).join(' ')} }`,
    'hiera.yaml': 'version: 5',
    'data/common.yaml': 'url: "x:%{root_pw}@%{facts.db.password}"',
  });

  test('is masked wherever it goes, and the rest is not', async () => {
    const { messagesOf, call } = await imported(
      notifying(
        'web1',
        '"${tier}:${root_pw}"',
        "$facts['db']",
        "$db['password'].upcase",
        "inline_template('<%= @root_pw %>')",
        "lookup('url')",
        "[$ssh['rsa']['key'], $passenger_version, $odd['__pvalue']]",
      ),
      SAVED,
    );
    expect(await messagesOf('web1')).toEqual([
      `gold:${REDACTED}`,
      { user: 'app', password: REDACTED },
      REDACTED,
      REDACTED,
      `x:${REDACTED}@${REDACTED}`,
      ['AAAAB3Nza', '6.0.1', 'never'],
    ]);
    expect((await call('facts/read', { node: 'web1' })).facts.db).toEqual({
      user: 'app',
      password: REDACTED,
    });
    const text = "SELECT value FROM facts WHERE name LIKE 'db.%' ORDER BY name";
    expect((await call('overview/query', { text })).rows).toEqual([[REDACTED], ['app']]);
  });

  test('is masked on a node that asks PuppetDB for it', async () => {
    const query = `puppetdb_query('facts[value] { name = "db" }')[0]['value']`;
    const { messagesOf } = await imported(notifying('lb1', query), SAVED);
    expect(await messagesOf('lb1')).toEqual([{ user: 'app', password: REDACTED }]);
  });
});
