import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeSetUp } from '../../src-shared/diff/set-up';
import { verdictOf } from '../../src-shared/diff/wording';
import { ageOf, SITE_SIDE } from '../../src-shared/site';
import { compareThrough, SITE, summaries } from '../compare/support';
import { catwalk } from '../support/cli';
import { catalogOf } from '../support/compile';
import { isResult, storedFiles, storedText } from '../support/stored';
import { openWorkbench, temporaryFolder, temporaryHome, writeFiles, type Files } from '../support/workbench';
import { catalogRow, inventoryRow, type Resource } from './support';

const saving = (...rows: object[]) => temporaryFolder({ 'site.json': JSON.stringify(rows) });
const node = (name: string, resources: Resource[], environment?: string) => [
  inventoryRow(name),
  catalogRow(name, resources, environment),
];

async function driftOf(code: Files, ...rows: object[]) {
  const service = await openWorkbench(code);
  await service.call('site/import', { from: { paths: [saving(...rows)] } });
  return { ...service, ...(await compareThrough(service, { from: { catalog: SITE_SIDE }, to: {} })) };
}

test('drift counts identical nodes, and lists those that only one side knows', async () => {
  const ntp = (ensure: string): Resource[] => [['Package', 'ntp', { ensure }]];
  const { nodes, setUp } = await driftOf(
    { [SITE]: "package { 'ntp': ensure => latest }", 'facts/planned.json': '{"kernel": "Linux"}' },
    ...node('same', ntp('latest')),
    ...node('behind', ntp('installed')),
    ...node('trial', [], 'staging'),
    inventoryRow('new'),
  );
  expect(nodes.map((each) => [each.node, ...summaries(each)])).toEqual([
    ['behind', 'Package[ntp]: ensure changed'],
    ['same'],
  ]);
  expect(setUp.drift).toMatchObject({
    onlyInCode: ['planned'],
    withoutCatalog: ['new'],
    inOtherEnvironments: ['trial'],
  });
  expect(verdictOf(nodes, [], setUp)).toBe('1 of 2 nodes identical, 1 changed.');
});

test('drift names the nodes whose facts are made up', async () => {
  const { setUp } = await driftOf(
    { [SITE]: '', 'facts/saved.json': '{"kernel": "Linux"}' },
    ...node('whole', []),
    catalogRow('saved', []),
    catalogRow('bare', []),
  );
  expect(describeSetUp(setUp)).toContain('Compiled with made-up facts: bare.');
});

test.each([null, { href: '/resources' }, { data: [] }])(
  'a catalog with the resources %j does not stop the drift of the other nodes',
  async (resources) => {
    const hollow = [inventoryRow('hollow'), { certname: 'hollow', resources }];
    const { nodes, setUp } = await driftOf({ [SITE]: '' }, ...node('whole', []), ...hollow);
    expect(nodes.map((each) => each.node)).toEqual(['whole']);
    expect(setUp.drift?.withoutCatalog).toEqual(['hollow']);
  },
);

test('a live node that no node definition matches is never called identical', async () => {
  const { nodes, setUp } = await driftOf(
    { [SITE]: 'node web1 {}' },
    ...node('web1', []),
    ...node('stray', []),
  );
  expect(verdictOf(nodes, [], setUp)).toMatch(/^0 of 2 nodes identical/);
  expect(nodes.find((each) => each.node === 'stray')?.status).toBe('broken');
});

test("PuppetDB's sorting is undone only where it sorts", async () => {
  const { nodes } = await driftOf(
    { [SITE]: "exec { 'a': command => '/a', tag => [z, b], path => ['/z', '/b'] }" },
    ...node('web1', [['Exec', 'a', { command: '/a', alias: ['/a'], tag: ['b', 'z'], path: ['/b', '/z'] }]]),
  );
  expect(nodes.flatMap(summaries)).toEqual(['Exec[a]: path changed']);
});

test("a server's catalog may have rich values as text, and exports that its node does not collect", async () => {
  const served = catalogOf("notify { 'a': message => '/a/' } notify { 'b': message => 1 }", { node: 'web1' });
  const resources = served.resources.map((each) => ({ ...each, exported: each.title === 'b' }));
  const changes = async (code: string) =>
    (
      await driftOf({ [SITE]: code }, inventoryRow('web1'), { catalog: { ...served, resources } })
    ).nodes.flatMap(summaries);
  expect(await changes("notify { 'a': message => /a/ } @@notify { 'b': message => 1 }")).toEqual([]);
  expect(await changes("notify { 'a': message => /b/ } @@notify { 'b': message => 2 }")).toEqual([
    'Notify[a]: message changed',
    '@@Notify[b]: message changed',
  ]);
});

test("a server's catalog keeps a Sensitive among the rich values that it makes text of", async () => {
  const code = (secret: string, pattern: string, binary: string) =>
    `define d ($v, $w) {} d { 'a': v => [Sensitive(['${secret}', /b/]), ${pattern}], w => Sensitive(${binary}) }`;
  // As Puppet 7 writes it without rich data.
  const parameters = { v: [{ __ptype: 'Sensitive', __pvalue: ['xK9vQ2mZ7pLw', '/b/'] }, '/a/'], w: 'YWJj' };
  const served = catalogOf(code('', '1', '1'), { node: 'web1' });
  const resources = served.resources.map((each) => (each.type === 'D' ? { ...each, parameters } : each));
  const changes = async (site: string) => {
    const { nodes } = await driftOf({ [SITE]: site }, inventoryRow('web1'), { ...served, resources });
    expect(JSON.stringify(nodes)).not.toMatch(/xK9vQ2mZ7pLw|n3wT7yUq81|YWJ/);
    return nodes.flatMap(summaries);
  };
  expect(await changes(code('xK9vQ2mZ7pLw', '/a/', "Binary('YWJj')"))).toEqual([]);
  expect(await changes(code('n3wT7yUq81', '/a/', "Binary('YWJj')"))).toEqual(['D[a]: v changed']);
  expect(await changes(code('xK9vQ2mZ7pLw', '/a/', "Binary('YWJk')"))).toEqual(['D[a]: w changed']);
});

describe("a snapshot's secrets", () => {
  const OLD = 'xK9vQ2mZ7pLw';

  test.each<[string, string, Resource]>([
    [
      'one that the code has rotated',
      `notify { 'a': message => "use \${Sensitive('n3wT7yUq81').unwrap}" }`,
      ['Notify', 'a', { message: `use ${OLD}` }],
    ],
    [
      'one that the code now marks',
      "notify { 'a': message => Sensitive('n3wT7yUq81') }",
      ['Notify', 'a', { message: OLD }],
    ],
    ['one in a file that the code has dropped', '', ['File', '/a', { content: OLD }]],
    ['one in a setting that the code has dropped', '', ['Ini_setting', 'a', { value: OLD }]],
    [
      'a password that the code has blanked',
      "user { 'a': password => '*' }",
      ['User', 'a', { password: OLD }],
    ],
    [
      'one in a line of a file',
      'file { \'/a\': content => "port = 1\\n" }',
      ['File', '/a', { content: `port = 1\ndb_password = "${OLD}"\n` }],
    ],
    ['one in an address', '', ['Vcsrepo', '/a', { source: `https://me:${OLD}@git.example/a` }]],
    [
      'a private key',
      "file { '/a': content => '' }",
      ['File', '/a', { content: `-----BEGIN PRIVATE KEY-----\n${OLD}\n-----END PRIVATE KEY-----\n` }],
    ],
  ])('%s is masked', async (_, code, resource) => {
    const { nodes } = await driftOf({ [SITE]: code }, ...node('web1', [resource]));
    expect(nodes[0]?.status).toBe('changed');
    expect(JSON.stringify(nodes)).not.toMatch(new RegExp(`${OLD}|n3wT7yUq81`));
  });

  test('ordinary settings that only sound secret stay readable', async () => {
    const content = (answer: string) =>
      `PasswordAuthentication ${answer}\nproxy_pass http://backend:8080/;\n`;
    const { nodes } = await driftOf(
      { [SITE]: `file { '/a': content => '${content('no')}' }` },
      ...node('web1', [['File', '/a', { content: content('yes') }]]),
    );
    expect(nodes[0]?.findings).toMatchObject([{ parameters: [{ from: content('yes'), to: content('no') }] }]);
  });

  test('those of a catalog that stands in are masked where a query or a collector takes them, and not stored', async () => {
    const service = await openWorkbench({
      [SITE]: `node db { fail('broken') }
        node app {
          File <<| |>>
          $db = puppetdb_query('resources[parameters] { type = "Class" and title = "Db" }')[0]['parameters']
          notify { 'dsn': message => "\${db['port']} \${db['password']}" }
        }`,
    });
    const stored: Resource[] = [
      ['Class', 'Db', { port: 5432, password: OLD }],
      ['File', '/token', { content: 'token: j4Hq8sWd02nB' }, { exported: true }],
    ];
    await service.call('site/import', {
      from: { paths: [saving(...node('db', stored), inventoryRow('app'))] },
    });
    const report = JSON.stringify(await service.reportOf({ node: 'app' }));
    expect(report).toContain('5432 Sensitive [value redacted]');
    expect(report).toContain('token: Sensitive [value redacted]');
    await catwalk('check', service.folder, '--jobs', '1');
    const results = storedFiles(service.home).filter(isResult).map(storedText);
    expect(results).not.toEqual([]);
    expect([report, ...results].join()).not.toMatch(new RegExp(`${OLD}|j4Hq8sWd02nB`));
  });
});

test.each([
  [0, 'just now'],
  [90, '90 minutes ago'],
  [5 * 60, '5 hours ago'],
  [72 * 60, '3 days ago'],
])('an age of %i minutes reads %s', (minutes, text) => {
  expect(ageOf({ takenAt: new Date(0).toISOString() }, minutes * 60_000)).toBe(text);
});

test('the command line imports, says that it uses a snapshot, and exits as diff does', async () => {
  temporaryHome();
  const code = temporaryFolder({ [SITE]: "notify { 'a': }" });
  expect((await catwalk('import', code)).stdout).toContain(
    'curl -sSf http://localhost:8080/pdb/query/v4/catalogs',
  );
  const files = node('web1', [['Notify', 'a']]).map((row) => join(saving(row), 'site.json'));
  const taken = await catwalk('import', code, ...files, '--format', 'json');
  expect(JSON.parse(taken.stdout).snapshot).toMatchObject({ nodes: 1, facts: 1, catalogs: 1 });
  expect((await catwalk('nodes', code)).stderr).toMatch(/the nodes are those of the site's snapshot, taken/);
  expect(await catwalk('drift', code)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('1 of 1 node identical.'),
  });
  writeFiles(code, { [SITE]: "notify { 'b': }" });
  expect((await catwalk('drift', code)).status).toBe(2);
});

test('a folder of catalogs needs no snapshot, and a node that the code does not know makes it inconclusive', async () => {
  temporaryHome();
  const code = "notify { 'a': }";
  const served = (name: string) => JSON.stringify(catalogOf(code, { node: name }));
  const catalogs = temporaryFolder({ 'web1.json': served('web1'), 'web2.json': served('web2') });
  const folder = temporaryFolder({ [SITE]: code, 'facts/web1.json': '{"kernel": "Linux"}' });
  const { status, stdout } = await catwalk('drift', folder, '--catalogs', catalogs);
  expect(stdout).toContain('1 of 2 nodes identical, 1 not known to the code.');
  expect(status).toBe(3);
});
