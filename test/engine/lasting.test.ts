import { randomBytes } from 'node:crypto';
import { chmodSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { planComparison, queryOver, runComparison, surveyNodes, unusedIn } from '../../src-main/engine';
import { Engine } from '../../src-main/engine/engine';
import { ResultStore } from '../../src-main/engine/lasting/result-store';
import { CatalogDatabase, runQuery } from '../../src-main/engine/query/database';
import { Home } from '../../src-main/storage/home';
import { storedFiles } from '../support/stored';
import { git, InlineRunner, temporaryFolder, temporaryRepository, writeFiles } from '../support/workbench';

const NODES = ['db1', 'lb1', 'web1'];

const FACTS = '{ "kernel": "Linux", "os": { "family": "Debian" } }';

const SITE = {
  ...Object.fromEntries(NODES.map((node) => [`facts/${node}.json`, FACTS])),
  'manifests/site.pp': 'node web1 { include web } node db1 { include db } node lb1 { Host <<| |>> }',
  'hiera.yaml': 'version: 5\nhierarchy: [{ name: all, paths: ["%{trusted.certname}.yaml", common.yaml] }]',
  'data/common.yaml': 'web::port: 80\n',
  'modules/web/manifests/init.pp': `class web ($port) {
    file { '/etc/web': content => epp('web/conf.epp', { port => $port }) }
    file { '/srv': source => 'puppet:///modules/web/site', recurse => true, source_permissions => use }
    @@host { "web-\${port}": ip => '10.0.0.1' }
  }`,
  'modules/web/templates/conf.epp': 'listen <%= $port %>',
  'modules/web/files/site/index.html': 'hello',
  'modules/db/manifests/init.pp': "class db { notify { db: message => file('db/extra', 'db/usual') } }",
  'modules/db/files/usual': 'usual',
};

/** A new process each time, as far as its memory goes. `worked` names the nodes that it had to compile. */
function start(folder, store, { build = 'one', ...options } = {}) {
  const [worked, read] = [new Set(), []];
  class Watched extends ResultStore {
    set(key, value) {
      const [recipe, , node] = JSON.parse(key);
      if (node) worked.add(node[1].name);
      else read.push(recipe);
      super.set(key, value);
    }
  }
  const results = store && new Watched(store, build);
  const engine = new Engine({
    home: new Home(temporaryFolder()),
    runner: (state) => new InlineRunner({ ...state, results }),
  });
  const codebase = engine.open(folder, options);
  const fleet = async () => ({ codebase, snapshot: await codebase.snapshot(), nodes: NODES });
  return {
    worked: () => [...worked].sort(),
    /** The answers that needed no node, and were not stored. */
    read,
    validate: async () => codebase.run('validate/validateFiles', await codebase.snapshot()),
    check: async () => surveyNodes(codebase, await codebase.snapshot(), NODES),
    unused: async () => unusedIn(await fleet(), false),
    query: async (sql = 'select * from parameters') => queryOver(await fleet(), sql, 1000),
    async diff(to?: string) {
      const plan = await planComparison(codebase, { from: { rev: 'production' }, to: { rev: to } });
      const { nodes, ...rest } = await runComparison(codebase, plan, NODES, { onNode() {} });
      return { ...rest, nodes: nodes.map(({ recompiled, ...node }) => node) };
    },
  };
}

async function workedBy(question, ...where) {
  const run = start(...where);
  await run[question]();
  return run.worked();
}

test.each(['check', 'unused', 'query'])(
  '%s again compiles only the nodes that a change reaches',
  async (ask) => {
    const [folder, store] = [temporaryFolder(SITE), temporaryFolder()];
    expect(await workedBy(ask, folder, store)).toEqual(NODES);
    expect(await workedBy(ask, folder, store)).toEqual([]);
    writeFiles(folder, { 'modules/db/files/extra': 'looked for, and now there' });
    expect(await workedBy(ask, folder, store)).toEqual(['db1']);
    writeFiles(folder, { 'data/web1.yaml': 'web::port: 81' });
    expect(await workedBy(ask, folder, store)).toEqual(['lb1', 'web1']);
  },
);

test.each([
  ['validate', 'validation'],
  ['unused', 'referrers'],
])('%s goes through the files again only once one has changed', async (ask, recipe) => {
  const [folder, store] = [temporaryFolder(SITE), temporaryFolder()];
  async function readAfter(files) {
    writeFiles(folder, files);
    const run = start(folder, store);
    await run[ask]();
    return run.read;
  }
  const idle = (body) => ({ 'modules/db/manifests/idle.pp': `class db::idle { ${body} }` });
  expect(await readAfter(idle(''))).toEqual([recipe]);
  expect(await readAfter({})).toEqual([]);
  expect(await readAfter(idle('include web'))).toEqual([recipe]);
});

test('a later query finds the tables that an earlier one did without', async () => {
  const run = start(temporaryFolder(SITE));
  const count = async (from) => (await run.query(`select count(*) from ${from}`)).rows[0][0];
  expect(await count('nodes')).toBe(3);
  expect(await count(`"TAGS" join nodes using (node) where ref = 'Notify[db]' and tag = 'db'`)).toBe(1);
  expect(await count('nodes')).toBe(3);
});

test('filled tables are stored for the same rows alone', async () => {
  const folder = temporaryFolder();
  async function compiledIn(nodes) {
    const rows = new Map(Object.entries(nodes).map(([node, count]) => [node, { nodes: [[1, 0, count]] }]));
    const text = 'select * from nodes';
    const database = await new CatalogDatabase(rows, new ResultStore(folder, 'one')).fileFor(text);
    return [(await runQuery({ database, text, maxRows: 9 })).rows, storedFiles(folder).length];
  }
  expect(await compiledIn({ a: 5 })).toEqual([[['a', 1, 0, 5]], 1]);
  expect(await compiledIn({ a: 5 })).toEqual([[['a', 1, 0, 5]], 1]);
  expect(await compiledIn({ a: 6 })).toEqual([[['a', 1, 0, 6]], 2]);
  expect(await compiledIn({ b: 6 })).toEqual([[['b', 1, 0, 6]], 3]);
});

test('one branch leaves the base stored for the next', async () => {
  const folder = temporaryRepository(SITE, {
    one: { 'modules/web/files/site/index.html': 'other' },
    two: { 'modules/db/files/usual': 'other' },
  });
  const store = temporaryFolder();
  await start(folder, store).diff('one');
  const run = start(folder, store);
  expect((await run.diff('two')).nodes.map(({ status }) => status)).toEqual([
    'changed',
    'unchanged',
    'unchanged',
  ]);
  expect(run.worked()).toEqual(['db1']);
});

test('a comparison of two commits is reused, unless the uncommitted facts that they borrow have changed', async () => {
  const site = (message) => ({ 'manifests/site.pp': `notify { a: message => "${message}" }` });
  const [folder, store] = [temporaryRepository(site('Linux'), { edit: site('$kernel') }), temporaryFolder()];
  writeFiles(folder, Object.fromEntries(NODES.map((node) => [`facts/${node}.json`, FACTS])));
  const first = await start(folder, store).diff('edit');
  const again = start(folder, store);
  expect([await again.diff('edit'), again.worked()]).toEqual([first, []]);
  writeFiles(folder, { 'facts/web1.json': '{ "kernel": "Darwin" }' });
  const { nodes } = await start(folder, store).diff('edit');
  expect(nodes.map(({ status }) => status)).toEqual(['unchanged', 'unchanged', 'changed']);
});

test('results serve a copy of the codebase elsewhere, and no other Catwalk', async () => {
  const store = temporaryFolder();
  await workedBy('check', temporaryFolder(SITE), store);
  expect(await workedBy('check', temporaryFolder(SITE), store)).toEqual([]);
  expect(await workedBy('check', temporaryFolder(SITE), store, { build: 'two' })).toEqual(NODES);
});

test.each([
  'notify { t: message => String(Timestamp()) }',
  "$t = Integer(Timestamp().strftime('%s')) - 60 if $t > 0 { notify { t: } }",
  "$t = Timestamp() notify { t: message => inline_template('<%= @t %>') }",
  "$month = Integer(Timestamp().strftime('%m')) notify { t: }",
  '$t = if true { $u = Timestamp() } notify { t: message => String($t) }',
  "notify { t: message => inline_template('<%= Time.now.to_i %>') }",
  "notify { t: message => inline_template('<%= rand(1000000) %>') }",
  "notify { t: message => inline_template('<%= [1, 2, 3].shuffle %>') }",
  'notify { t: message => inline_template(\'<%= require "securerandom"; SecureRandom.hex %>\') }',
])('a node with %s is never stored', async (code) => {
  const idle = "if true { $due = (Integer(Timestamp().strftime('%s')) - 60) $now = Timestamp.new() $x = 1 }";
  const plain = "notify { t: message => inline_template('<%= GC.start; Random.new(1).rand(9) %>') }";
  const folder = temporaryFolder({
    'manifests/site.pp': `node db1 { ${code} } node lb1, web1 { ${idle} ${plain} }`,
  });
  expect(await workedBy('query', folder, temporaryFolder())).toEqual(['lb1', 'web1']);
});

test('nor is one whose hint comes from a trial compile that read the clock', async () => {
  const folder = temporaryFolder({
    'catwalk.yaml': 'version: 1\npuppet: 7\n',
    'manifests/site.pp': 'node db1 { include timed } node lb1 { include plain } node web1 {}',
    'modules/timed/manifests/init.pp': "class timed { $a = 09 $t = inline_template('<%= Time.now.to_i %>') }",
    'modules/plain/manifests/init.pp': 'class plain { $a = 09 }',
  });
  expect(await workedBy('check', folder, temporaryFolder())).toEqual(['lb1', 'web1']);
});

test.each([{ fresh: true }, { showSensitive: true }])('with %o nothing is stored', async (options) => {
  expect(await workedBy('diff', temporaryRepository(SITE), temporaryFolder(), options)).toEqual([]);
});

const CHANGES = [
  { 'data/common.yaml': 'web::port: 81\n' },
  { 'data/web1.yaml': 'web::port: 82\n' },
  { 'data/db1.yaml': 'idle: true\n' },
  { 'modules/web/templates/conf.epp': 'port <%= $port %>' },
  { 'modules/web/files/site/index.html': 'other' },
  { 'modules/web/files/site/new.html': 'new' },
  { 'modules/db/files/extra': 'extra' },
  { 'modules/db/manifests/init.pp': 'class db { fail(no) }' },
  { 'modules/db/lib/facter/size.rb': 'Facter.add(:size) { setcode { 1 } }' },
  { 'modules/idle/manifests/init.pp': 'class idle {}' },
  {
    'modules/idle/manifests/init.pp': 'class idle {}',
    'modules/db/manifests/spare.pp': 'class db::spare { include idle, gone }',
  },
  { 'catwalk.yaml': 'version: 1\nenvironment: staging\n' },
  { 'facts/db1.json': '{ "kernel": "Linux", "os": { "family": "RedHat" } }' },
  { 'environment.conf': 'modulepath = modules\n' },
].map((files) => (folder) => writeFiles(folder, files));

const served = (folder, name) => join(folder, 'modules/web/files/site', name);
CHANGES.push(
  (folder) => chmodSync(served(folder, 'index.html'), 0o755),
  (folder) => symlinkSync('nowhere', served(folder, 'link')),
);

test('whatever is stored, each answer is that of a run without a store', async () => {
  const [folder, store] = [temporaryRepository(SITE), temporaryFolder()];
  const pairs = fc.sample(fc.shuffledSubarray(CHANGES, { minLength: 2, maxLength: 2 }), {
    seed: 1,
    numRuns: 3,
  });
  for (const changes of [[], ...CHANGES.map((change) => [change]), ...pairs]) {
    git(folder, 'reset', '--hard', '--quiet');
    git(folder, 'clean', '-fdq');
    for (const change of changes) change(folder);
    const [stored, bare] = [start(folder, store), start(folder)];
    for (const ask of ['diff', 'check', 'unused', 'query', 'validate'])
      expect(await stored[ask]()).toEqual(await bare[ask]());
  }
});

describe('the store', () => {
  test('takes a damaged entry for none', () => {
    const folder = temporaryFolder();
    const store = new ResultStore(folder, 'one');
    store.set('key', 'a value');
    const [file] = storedFiles(folder);
    const whole = readFileSync(file);
    for (let at = 0; at < whole.length; at++) {
      writeFileSync(file, whole.with(at, whole[at] ^ 1));
      expect([undefined, 'a value']).toContain(store.get('key'));
      writeFileSync(file, whole.subarray(0, at));
      expect(store.get('key')).toBeUndefined();
    }
  });

  test('stays within its bound', () => {
    const folder = temporaryFolder();
    const store = new ResultStore(folder, 'one', 6400);
    for (let key = 0; key < 500; key++) store.set(String(key), key);
    const sizes = storedFiles(folder).map((file) => statSync(file).size);
    expect(sizes.length).toBeGreaterThan(64);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(6400);
  });

  test('loses nothing to an entry that is too large for it', () => {
    const store = new ResultStore(temporaryFolder(), 'one', 6400);
    store.set('key', 'small');
    store.set('key', randomBytes(1000));
    expect(store.get('key')).toBe('small');
  });

  test('that cannot be written changes no answer', async () => {
    const folder = temporaryFolder(SITE);
    const blocked = join(folder, 'hiera.yaml');
    expect(await start(folder, blocked).check()).toEqual(await start(folder).check());
  });
});

test("an exporter's stored content is masked once its collector hides it", async () => {
  const folder = temporaryFolder({
    ...SITE,
    'manifests/site.pp': "node web1 { @@file { '/f': content => 'swordfish' } } node default { include db }",
    'modules/db/manifests/init.pp': 'class db { File <<| |>> }',
  });
  const store = temporaryFolder();
  expect(JSON.stringify(await start(folder, store).query())).toContain('swordfish');
  writeFiles(folder, { 'modules/db/manifests/init.pp': 'class db { File <<| |>> { show_diff => false } }' });
  expect(JSON.stringify(await start(folder, store).query())).not.toContain('swordfish');
});
