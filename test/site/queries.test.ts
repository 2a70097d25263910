import { describe, expect, test } from 'vitest';
import { causes, compareThrough, SITE, summaries } from '../compare/support';
import { openWorkbench, temporaryFolder, type Files } from '../support/workbench';
import { catalogRow, inventoryRow } from './support';

const FLEET = {
  ...Object.fromEntries(
    Object.entries({ lb: 'a', web1: 'a', web2: 'b', web3: 'a' }).map(([name, zone]) => [
      `facts/${name}.json`,
      JSON.stringify({ zone, kernel: 'Linux' }),
    ]),
  ),
  'modules/web/manifests/init.pp': "class web (\n  $port = 80,\n) { notify { 'web': } }",
};
const PORTS = `puppetdb_query('resources[certname, parameters.port] { type = "Class" and title = "Web" order by certname }').map |$row| { "\${row['certname']}:\${row['parameters.port']}" }`;

const open = (lb: string, more: Files = {}, web = 'include web') =>
  openWorkbench({ ...FLEET, [SITE]: `node lb { ${lb} }\nnode /^web/ { ${web} }`, ...more });

async function answerIn(service: Awaited<ReturnType<typeof open>>) {
  const { catalog, diagnostics, incomplete } = await service.reportOf({ node: 'lb' });
  const value = catalog?.resources.find(({ title }) => title === 'answer')?.parameters?.message;
  return { value, incomplete, codes: diagnostics.map(({ code }) => code) };
}

const asking = (expression: string) => `notify { 'answer': message => ${expression} }`;
const answerTo = async (expression: string, more?: Files, web?: string) =>
  answerIn(await open(asking(expression), more, web));

test('a query is answered from the other nodes as they compile', async () => {
  expect(await answerTo(PORTS)).toEqual({
    value: ['web1:80', 'web2:80', 'web3:80'],
    incomplete: false,
    codes: [],
  });
});

test("puppetdbquery's functions are too, and query_resources groups only when it is told to", async () => {
  const module = Object.fromEntries(
    ['query_nodes', 'query_facts', 'query_resources'].map((name) => [
      `modules/puppetdbquery/lib/puppet/parser/functions/${name}.rb`,
      "raise 'It needs a server'",
    ]),
  );
  const calls = [
    "query_nodes('Class[web] and zone=a').sort",
    "query_facts('zone=b', ['kernel'])",
    "query_resources('zone=b', 'Class[web]').map |$row| { $row['title'] }",
    "query_resources('zone=b', 'Class[web]', true).keys",
  ];
  expect(await answerTo(`[${calls.join(', ')}]`, module)).toEqual({
    value: [['web1', 'web3'], { web2: { kernel: 'Linux' } }, ['Web'], ['web2']],
    incomplete: false,
    codes: [],
  });
});

test("a changed port shows the balancer's new backends, their cause and its restart", async () => {
  const service = await open(
    `file { '/backends': content => ${PORTS}.join(' ') } ~> service { 'lb': ensure => running }`,
  );
  const file = 'modules/web/manifests/init.pp';
  const { nodes } = await compareThrough(service, {
    from: {},
    to: { edits: { [file]: FLEET[file].replace('80', '81') } },
  });
  const lb = nodes.find(({ node }) => node === 'lb')!;
  expect(summaries(lb)).toEqual([
    'File[/backends]: content changed',
    expect.stringMatching(/^Service\[lb\]: would restart/),
  ]);
  expect(causes(lb)['File[/backends]: content changed']).toBe(`${file}:2`);
});

test('a collector gets an export as PuppetDB stores it', async () => {
  const web =
    "if $zone == 'b' { @@peer { 'a': options => { weight => /a/, tls => 1, port => 2 }, tag => [z, b] } }";
  const define = `define peer ($options) { ${asking('[$options.keys, $options[weight], $tag]')} }`;
  const service = await open('Peer <<| |>>', { 'modules/peer/manifests/init.pp': define }, web);
  expect((await answerIn(service)).value).toEqual([['tls', 'port', 'weight'], '/a/', ['b', 'z']]);
});

describe('rounds', () => {
  const count = (title: string) =>
    `puppetdb_query('resources[count()] { type = "Notify" and title = "${title}" }')[0]['count']`;

  test('go on until answers that rest on answers settle', async () => {
    const web = `include web if ${count('web')} == 3 { notify { 'quorum': } }`;
    expect(await answerTo(count('quorum'), {}, web)).toMatchObject({ value: 3, incomplete: false });
  });

  test('that never settle leave the node incomplete', async () => {
    const web = `if ${count('first')} == 0 { notify { 'first': } }`;
    expect(await answerTo(count('first'), {}, web)).toMatchObject({ incomplete: true });
  });
});

test('a node that fails leaves the answer in doubt, until a snapshot stands in for it', async () => {
  const service = await open(asking(PORTS), {}, "if $zone == 'b' { fail('no') } include web");
  expect(await answerIn(service)).toMatchObject({ value: ['web1:80', 'web3:80'], incomplete: true });
  const rows = [
    ...['lb', 'web1', 'web2'].map((name) => inventoryRow(name, { zone: name === 'web2' ? 'b' : 'a' })),
    ...['web1', 'web2'].map((name) => catalogRow(name, [['Class', 'Web', { port: 70 }]])),
  ];
  await service.call('site/import', {
    from: { paths: [temporaryFolder({ 'a.json': JSON.stringify(rows) })] },
  });
  expect(await answerIn(service)).toMatchObject({ value: ['web1:80', 'web2:70'], incomplete: false });
});

test.each([
  ['an entity that is not covered', "puppetdb_query('reports { }')"],
  ['a time that only PuppetDB knows', "puppetdb_query('nodes[report_timestamp] { order by certname }')"],
  ['a condition on one', `puppetdb_query('nodes[count()] { latest_report_status = "failed" }')`],
])('%s stays an unknown', async (_, expression) => {
  expect(await answerTo(expression)).toMatchObject({ incomplete: true, codes: ['unknown-offline'] });
});

test('nodes with made-up names leave an answer in doubt', async () => {
  const service = await openWorkbench({ [SITE]: `node lb { ${asking(PORTS)} } node /^web\\d/ { }` });
  expect(await answerIn(service)).toMatchObject({ incomplete: true });
});

test('a query that PuppetDB would refuse is an error at its call', async () => {
  const { reportOf } = await open("\npuppetdb_query('nodes[certnme] { }')");
  expect((await reportOf({ node: 'lb' })).diagnostics).toMatchObject([
    {
      severity: 'error',
      code: 'invalid-query',
      line: 2,
      message: expect.stringMatching(/no field 'certnme'.*certname/),
    },
  ]);
});

describe('a warning about the order of rows', () => {
  const zones = (modifiers = '') =>
    `puppetdb_query('inventory[facts.zone] { certname ~ "web" ${modifiers} }').map |$row| { $row['facts.zone'] }`;

  // The zones read a, b, a: the same backwards.
  test.each([`${zones()}.join(',')`, `${zones()}[0]`, zones('limit 1')])(
    'is given for %s',
    async (expression) => {
      expect(await answerTo(expression)).toMatchObject({ incomplete: false, codes: ['unordered-query'] });
    },
  );

  test.each([`${zones()}.sort`, `${zones()}.length`, zones('order by certname')])(
    'is not given for %s',
    async (expression) => {
      expect((await answerTo(expression)).codes).toEqual([]);
    },
  );
});

test("another node's secret stays masked in an answer", async () => {
  const web = "class { 'web': port => Sensitive('xK9vQ2mZ7pLw').unwrap }";
  expect((await answerTo(`${PORTS}[0]`, {}, web)).value).toBe('web1:Sensitive [value redacted]');
});
