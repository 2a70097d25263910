import { describe, expect, test, vi } from 'vitest';
import { ExportGatherer } from '../../src-main/engine/exports/gatherer';
import { columnsOf, mapOf, relatedTo } from '../../src-shared/code-map';
import { catwalk } from '../support/cli';
import { openWorkbench, temporaryFolder, temporaryHome } from '../support/workbench';

const FLEET = {
  'manifests/site.pp': `
    node 'web1', 'web2' { include role::web }
    node 'db1' { include role::db }`,
  'hiera.yaml':
    'version: 5\nhierarchy: [{name: Node, path: "nodes/%{trusted.certname}.yaml"}, {name: Common, path: common.yaml}]',
  'data/common.yaml': `profile::db::size: 1
typo: 1
profile::web::password: hunter2
limits: {soft: 1, hard: 2}
lookup_options: {profile::web::password: {convert_to: Sensitive}}`,
  'data/nodes/db1.yaml': 'profile::db::size: 2\nlimits: {soft: 5}',
  'data/roles/old.yaml': 'a: 1',
  'site/role/manifests/web.pp': 'class role::web { include profile::web }',
  'site/role/manifests/db.pp': 'class role::db { include profile::db }',
  'site/profile/manifests/web.pp': `class profile::web ($password) {
    include ssl
    file { '/a': content => $password }
    file { '/b': source => 'puppet:///modules/profile/conf', recurse => true }
  }`,
  'site/profile/manifests/db.pp':
    "class profile::db ($size) { notify { epp('profile/used.epp'): message => lookup('limits', Hash, 'deep') } }",
  'site/profile/manifests/old.pp': 'define profile::old {}',
  'site/profile/templates/used.epp': 'db',
  'site/profile/templates/old.erb': '',
  'site/profile/files/conf/used': '',
  'site/profile/files/old': '',
  'modules/ssl/metadata.json': '{}',
  'modules/ssl/manifests/init.pp': "class ssl { package { 'openssl': } }",
  'modules/ssl/manifests/extra.pp': 'class ssl::extra {}',
  'modules/idle/manifests/init.pp': 'class idle {}',
};

const withSite = (site: string) => ({ 'manifests/site.pp': site });

describe('the survey', () => {
  test('fills in as nodes compile, and maps who uses what', async () => {
    const { call } = await openWorkbench(FLEET);
    const waiting: number[] = [];
    const survey = await call(
      'overview/survey',
      {},
      { onProgress: ({ nodes }) => waiting.push(nodes.filter(({ state }) => state === 'waiting').length) },
    );
    expect(waiting.slice(0, 2)).toEqual([3, 2]);
    expect(survey.nodes.map(({ name, state, classes }) => `${name} ${state} ${classes}`)).toEqual([
      'db1 ok 2',
      'web1 ok 3',
      'web2 ok 3',
    ]);
    expect(survey.uses).toContainEqual({
      user: 'profile::web',
      used: 'ssl',
      place: { file: 'site/profile/manifests/web.pp', line: 2 },
      nodes: [1, 2],
    });
    const items = mapOf(survey);
    expect(columnsOf([...items.values()], 9).map((column) => column.items.map(({ label }) => label))).toEqual(
      [['db1', 'web1 +1'], ['db', 'web'], ['db', 'web'], ['ssl']],
    );
    expect([...relatedTo(items, 'ssl')]).toEqual(['ssl', 'profile::web', 'role::web', 'node web1']);
  });

  test('groups one cause over nodes, and names the fact that they lack', async () => {
    const { call } = await openWorkbench(
      withSite("node a, b {\n notify { $facts['rack']['row']: } } node c {}"),
    );
    const { problems, missing } = await call('overview/survey', {});
    expect(problems).toMatchObject([{ severity: 'error', place: { line: 2 }, nodes: [0, 1] }]);
    expect(missing).toMatchObject([{ kind: 'fact', name: 'rack.row', nodes: [0, 1] }]);
    await call('settings/update', { change: { factOverrides: { 'rack.row': 'r1' } } });
    expect((await call('overview/survey', {})).problems).toEqual([]);
  });

  test('lists what cannot be known, until it has a stub', async () => {
    const { call } = await openWorkbench(withSite("node a { notify { generate('/bin/id'): } } node b {}"));
    const before = await call('overview/survey', {});
    expect(before.unknowns).toMatchObject([{ stubbed: false, nodes: [0] }]);
    await call('settings/update', { change: { stubs: { [before.unknowns[0]!.key]: 'root' } } });
    const after = await call('overview/survey', {});
    expect([before, after].map(({ nodes }) => nodes[0]?.incomplete)).toEqual([true, false]);
  });

  test('names the Hiera keys that a failing node lacks, which stubs then supply', async () => {
    const { call } = await openWorkbench(
      withSite("class c ($secret) {} node a { include c } node b { notice(lookup('token')) }"),
    );
    expect((await call('overview/survey', {})).missing).toMatchObject([
      { kind: 'key', name: 'c::secret', nodes: [0] },
      { kind: 'key', name: 'token', nodes: [1] },
    ]);
    await call('settings/update', {
      change: { stubs: { "lookup('c::secret')": 's', "lookup('token')": 't' } },
    });
    expect((await call('overview/survey', {})).nodes.map(({ state }) => state)).toEqual(['ok', 'ok']);
  });

  test('names a module that is nowhere, and goes on without it when told to', async () => {
    const { call } = await openWorkbench({
      ...withSite(
        'node a { include passwords::db\n notify { after: } } node b { include profile::unheard_of }',
      ),
      'modules/profile/manifests/init.pp': 'class profile {}',
    });
    expect((await call('overview/survey', {})).missing).toMatchObject([
      { kind: 'module', name: 'passwords', nodes: [0] },
    ]);
    await call('settings/update', { change: { absentModules: ['passwords'] } });
    expect((await call('overview/survey', {})).nodes).toMatchObject([
      { state: 'ok', incomplete: true },
      { state: 'errors' },
    ]);
    await call('settings/update', { change: { stubs: { 'module passwords': 'empty' } } });
    expect((await call('overview/survey', {})).nodes[0]).toMatchObject({ state: 'ok', incomplete: false });
  });

  test('shows stages', async () => {
    const { call } = await openWorkbench(
      withSite("stage { 'pre': before => Stage['main'] } class a {} class { 'a': stage => 'pre' }"),
    );
    expect((await call('overview/survey', {})).stages).toMatchObject([
      { name: 'main', after: ['pre'] },
      { name: 'pre', classes: ['a'] },
    ]);
  });

  test('collects exports across nodes unless that is switched off', async () => {
    const { call, reportOf } = await openWorkbench(
      withSite("node a { @@notify { 'from a': } } node b { Notify <<| |>> }"),
    );
    const report = await reportOf({ node: 'b' });
    expect([report.incomplete, report.catalog?.resources.at(-1)?.title]).toEqual([false, 'from a']);
    expect((await call('overview/survey', {})).exports).toMatchObject([
      { exporter: 'a', resource: 'Notify[from a]', nodes: [1] },
    ]);
    await call('settings/update', { change: { collectExports: false } });
    expect((await reportOf({ node: 'b' })).incomplete).toBe(true);
  });

  test('what a node exports because of what it collected is collected in turn', async () => {
    const { reportOf } = await openWorkbench({
      ...withSite(`define relay { @@notify { "via \${trusted['certname']}: \${title}": } }
        node a { Notify <<| |>> } node b { Relay <<| |>> } node c { @@relay { 'c': } }`),
    });
    const report = await reportOf({ node: 'a' });
    expect([report.incomplete, report.catalog?.resources.at(-1)?.title]).toEqual([false, 'via b: c']);
  });

  test('gathering exports reports its progress, and ends when the settings change', async () => {
    const { call, workbench } = await openWorkbench({
      ...withSite(`node ${Array.from({ length: 40 }, (_, at) => `n${at}`).join()} { Notify <<| |>> }`),
    });
    const seen: unknown[] = [];
    await call(
      'overview/survey',
      {},
      { onProgress: ({ collecting }) => collecting && seen.push(collecting) },
    );
    expect(seen[0]).toMatchObject({ total: 40 });

    const { codebase } = workbench;
    codebase.changed('disk');
    const gathering = codebase.run('compile/findProblems', await codebase.target({ node: 'n1' }), {
      onGather: () => codebase.updateSettings(() => ({ collectExports: false })),
    });
    await expect(gathering).rejects.toMatchObject({ code: 'cancelled' });
  });

  test('a request that waits for exports is answered though a file is saved meanwhile', async () => {
    const { workbench } = await openWorkbench(
      withSite(`node a { @@notify { 'x': } } node b { Notify <<| |>> }`),
    );
    const { codebase } = workbench;
    const onGather = vi.fn(() => codebase.changed('disk'));
    const target = await codebase.target({ node: 'b' });
    await codebase.run('compile/findProblems', target, { signal: new AbortController().signal, onGather });
    expect(onGather).toHaveBeenCalled();
  });

  test('gathering exports ends when all who wait for it have cancelled, and can be started again', async () => {
    const { workbench } = await openWorkbench({
      ...withSite(`node ${Array.from({ length: 40 }, (_, at) => `n${at}`).join()} {}`),
    });
    const { codebase } = workbench;
    const snapshot = await codebase.plainSnapshot();
    const gatherer = new ExportGatherer(codebase);
    const giveUp = () => {
      const controller = new AbortController();
      return gatherer.gather(snapshot, {
        signal: controller.signal,
        onProgress: () => controller.abort(),
      });
    };
    await expect(giveUp()).rejects.toMatchObject({ code: 'cancelled' });
    const [, patient] = await Promise.all([giveUp(), gatherer.gather(snapshot)]);
    expect(patient.fleet).toEqual({ exports: [], exportsMissingFrom: [] });
  });

  test('exports that never settle leave their collectors incomplete', async () => {
    const { call } = await openWorkbench({
      ...withSite(`define echo ($to) { @@echo { "\${title}+": to => $::other } }
        $other = $trusted['certname'] ? { a => b, b => a }
        node a { @@echo { 'x': to => b } Echo <<| to == a |>> } node b { Echo <<| to == b |>> }`),
    });
    expect((await call('overview/survey', {})).nodes.map(({ incomplete }) => incomplete)).toEqual([
      true,
      true,
    ]);
  });

  test('a collector is incomplete while a node that might export does not compile', async () => {
    const { reportOf } = await openWorkbench({
      ...withSite("node a { fail('no') } node b { Notify <<| |>> }"),
    });
    expect((await reportOf({ node: 'b' })).incomplete).toBe(true);
  });
});

test('unused lists each kind, and third-party insides only on request', async () => {
  const { call } = await openWorkbench(FLEET);
  const names = async (thirdParty: boolean) =>
    (await call('overview/unused', { thirdParty })).items.map(({ kind, name }) => `${kind} ${name}`);
  expect(await names(false)).toEqual([
    'module idle',
    'define profile::old',
    'template profile/old.erb',
    'file profile/old',
    'hiera-file data/roles/old.yaml',
    'hiera-key typo',
  ]);
  expect((await call('overview/unused', { thirdParty: false })).unreached).toMatchObject([
    { name: 'profile::db::size', overridden: true },
  ]);
  expect(await names(true)).toContain('class ssl::extra');
});

test('query searches, joins, masks and only reads', async () => {
  const { call } = await openWorkbench(FLEET);
  const rows = async (text: string) => (await call('overview/query', { text })).rows;
  expect(await rows('which nodes have Package[openssl]?')).toHaveLength(2);
  await expect(rows('selec * from nodes')).rejects.toThrow('syntax error');
  expect((await rows("package['openssl']")).map(([node]) => node)).toEqual(['web1', 'web2']);
  expect(
    await rows(
      "SELECT p.value FROM parameters p JOIN facts f USING (node) WHERE p.name = 'size' AND f.name = 'os.family'",
    ),
  ).toEqual([[2]]);
  expect(
    await rows("SELECT count(*) FROM edges WHERE source = 'Class[Ssl]' AND cause = 'containment'"),
  ).toEqual([[2]]);
  expect(JSON.stringify(await rows('SELECT * FROM parameters'))).not.toContain('hunter2');
  await expect(rows('DELETE FROM nodes')).rejects.toThrow('queries can only read');
  await expect(rows('SELECT 1; SELECT 2')).rejects.toThrow('one statement');
});

test('a lookup shows each level, what it overrides and what a merge drops, with secrets masked', async () => {
  const { call } = await openWorkbench(FLEET);
  const first = await call('overview/lookup', { node: 'db1', key: 'limits' });
  expect(first.steps.map(({ outcome, place }) => `${outcome} ${place?.file}:${place?.line}`)).toEqual([
    'found data/nodes/db1.yaml:2',
    'shadowed data/common.yaml:4',
  ]);
  const deep = await call('overview/lookup', { node: 'db1', key: 'limits', merge: 'deep' });
  expect([deep.value, deep.steps[1]?.dropped]).toEqual([{ soft: 5, hard: 2 }, [{ path: 'soft', value: 1 }]]);
  expect(
    JSON.stringify(await call('overview/lookup', { node: 'web1', key: 'profile::web::password' })),
  ).not.toContain('hunter2');
});

test('the command line prints all three, and says what they rest on', async () => {
  temporaryHome();
  const folder = temporaryFolder({ ...FLEET, 'manifests/broken.pp': "node 'bad' { fail('no') }" });
  const [lookup, unused, query] = await Promise.all([
    catwalk('lookup', folder, 'limits', '--node', 'db1', '--explain', '--merge', 'deep'),
    catwalk('unused', folder, '--jobs', '1'),
    catwalk('query', folder, 'SELECT count(*) AS n FROM nodes', '--node', 'db1'),
  ]);
  expect(lookup).toMatchObject({ status: 0, stdout: expect.stringContaining('dropped soft: 1') });
  expect(unused).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('This rests on 4 known nodes. 1 did not compile: bad.'),
  });
  expect(query).toMatchObject({ status: 0, stdout: 'n\n1\n' });
});
