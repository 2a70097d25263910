import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { describeSetUp } from '../../src-shared/diff/set-up';
import type { ComparisonRequest } from '../../src-shared/api/diff';
import { catwalk } from '../support/cli';
import { git, openWorkbench, temporaryHome, temporaryRepository, writeFiles } from '../support/workbench';
import { compareThrough, SITE } from './support';

const BRANCHES = { from: { rev: 'production' }, to: { rev: 'topic' } };
const AGAINST_DISK = { from: { rev: 'production' }, to: {} };
const ZONED = { [SITE]: `node web1 { notify { 'n': message => "in \${facts['zone']}" } }` };
const SETTINGS = { 'catwalk.yaml': 'factOverrides: {zone: fra}' };
const FACTS = { 'facts/web1.json': '{"zone": "fra"}' };

async function compared(folder: string, request: ComparisonRequest) {
  const { nodes, editedFiles, setUp } = await compareThrough(await openWorkbench(folder), request);
  return {
    statuses: nodes.map(({ status }) => status),
    files: Object.fromEntries(editedFiles.map(({ file, verdict }) => [file, verdict])),
    said: describeSetUp(setUp).join(' '),
  };
}

describe('borrowing from the working tree', () => {
  test.each([SETTINGS, FACTS])('a checked-out branch that adds %j does not lend it', async (added) => {
    const folder = temporaryRepository(ZONED, { topic: added });
    git(folder, 'checkout', 'topic');
    for (const request of [BRANCHES, AGAINST_DISK, { from: BRANCHES.to, to: BRANCHES.from }]) {
      const { statuses, files, said } = await compared(folder, request);
      expect([statuses, Object.keys(files)]).toEqual([['changed'], Object.keys(added)]);
      expect(said).not.toContain('borrow');
    }
  });

  test('what neither commit has is lent to both, and that is said', async () => {
    const folder = temporaryRepository(ZONED, { topic: { 'README.md': '' } });
    writeFiles(folder, { ...SETTINGS, ...FACTS });
    expect(await compared(folder, BRANCHES)).toMatchObject({
      statuses: ['unchanged'],
      said: expect.stringMatching(/Both sides borrow catwalk.yaml\W+(and )?facts from the working tree/),
    });
  });

  test('untracked settings are an edit of unknown effect, until git has them or ignores them', async () => {
    const folder = temporaryRepository(ZONED);
    writeFiles(folder, SETTINGS);
    expect(await compared(folder, AGAINST_DISK)).toMatchObject({
      files: { 'catwalk.yaml': 'not-evaluated' },
      said: expect.stringContaining('The old side borrows catwalk.yaml'),
    });
    writeFiles(folder, { '.git/info/exclude': 'catwalk.yaml' });
    expect((await compared(folder, AGAINST_DISK)).files).toEqual({});
    git(folder, 'add', '--force', 'catwalk.yaml');
    expect((await compared(folder, AGAINST_DISK)).statuses).toEqual(['changed']);
  });
});

test.each([
  ['deleted', null],
  ['left without its module path', 'environment_timeout = 0'],
])("a side whose environment.conf is %s has Puppet's default", async (_, text) => {
  const folder = temporaryRepository({
    [SITE]: 'node web1 { include app }',
    'environment.conf': 'modulepath = site:modules',
    'site/app/manifests/init.pp': `class app { notify { 'app': } }`,
  });
  if (text === null) rmSync(join(folder, 'environment.conf'));
  else writeFiles(folder, { 'environment.conf': text });
  expect((await compared(folder, AGAINST_DISK)).statuses).toEqual(['broken']);
});

test('an edit to environment.conf that a setting replaces is not evaluated', async () => {
  const folder = temporaryRepository(
    { ...ZONED, 'catwalk.yaml': 'manifest: manifests', 'environment.conf': '' },
    { topic: { 'environment.conf': 'manifest = elsewhere' } },
  );
  expect((await compared(folder, BRANCHES)).files).toEqual({ 'environment.conf': 'not-evaluated' });
});

describe('the Puppet version', () => {
  const site = (more = '') => ({ [SITE]: `${more}\nnode web1 { if '' { notify { 'taken': } } }` });

  test('is that of the old side, so a branch cannot choose its own rules', async () => {
    const folder = temporaryRepository(site(), { topic: site('node base {} node db1 inherits base {}') });
    expect(await compared(folder, { ...BRANCHES, nodes: ['web1'] })).toMatchObject({
      statuses: ['broken'],
      said: expect.stringMatching(/^Compiled as Puppet 7 .* Alone, the new side would be taken for Puppet 3/),
    });
  });

  test('is explained by a sign of 8, where that is chosen', async () => {
    const typed = Object.fromEntries(
      ['a', 'b', 'c'].map((name) => [`manifests/${name}.pp`, `class ${name} (String $a) {}`]),
    );
    const folder = temporaryRepository(
      { ...site(), ...typed, Gemfile: "gem 'puppet', '8.1.0'" },
      { topic: site('# A') },
    );
    expect((await compared(folder, BRANCHES)).said).toContain('Puppet 8 (The Gemfile asks');
  });

  test('follows an edit to catwalk.yaml', async () => {
    const folder = temporaryRepository(site(), { topic: { 'catwalk.yaml': "puppet: '3'" } });
    expect(await compared(folder, BRANCHES)).toMatchObject({
      statuses: ['changed'],
      said: expect.stringContaining('The new side is compiled as Puppet 3 (set in catwalk.yaml).'),
    });
  });

  test.each(['text', 'markdown', 'html', 'json', 'octocatalog'])(
    'is given with its reason in %s',
    async (format) => {
      temporaryHome();
      const folder = temporaryRepository({ ...site(), Gemfile: "gem 'puppet', '8.1.0'" });
      const { stdout, stderr } = await catwalk('diff', folder, '--from', 'HEAD', '--format', format);
      expect(stdout + stderr).toContain('The Gemfile asks for Puppet 8; see Gemfile line 1');
    },
  );
});

test('made-up facts are the same on both sides', async () => {
  const site = { [SITE]: `node web1 { notify { $facts['os']['family']: } }` };
  const folder = temporaryRepository(site, { topic: { 'modules/yum/manifests/init.pp': 'class yum {}' } });
  expect((await compared(folder, BRANCHES)).statuses).toEqual(['unchanged']);
});

test('a step back from the merge base says why it is empty', async () => {
  const folder = temporaryRepository(ZONED, { topic: SETTINGS });
  const { said } = await compared(folder, { from: BRANCHES.to, to: BRANCHES.from, mergeBase: true });
  expect(said).toContain('The merge base is production itself.');
});

test('a stand-in on the new side is compared with every node', async () => {
  const folder = temporaryRepository({
    [SITE]: `node db1 { notify { 'a': } } node web1 { notify { 'b': } }`,
  });
  expect((await compared(folder, { from: {}, to: { node: 'db1' } })).statuses).toEqual([
    'unchanged',
    'changed',
  ]);
});

test('a branch that moves without a checkout is noticed', async () => {
  const folder = temporaryRepository(ZONED, { 'team/topic': SETTINGS });
  const { workbench } = await openWorkbench(folder);
  const events: unknown[] = [];
  workbench.listen((name, payload) => name === 'inputs/changed' && events.push(payload));
  git(folder, 'update-ref', 'refs/heads/team/topic', 'production');
  await vi.waitFor(() => expect(events).toEqual([{ cause: 'revisions' }]), 20_000);
});
