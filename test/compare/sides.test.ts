import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { catwalk } from '../support/cli';
import { catalogOf } from '../support/compile';
import {
  commit,
  git,
  openWorkbench,
  startWorkbench,
  temporaryFolder,
  temporaryHome,
  temporaryRepository,
  writeFiles,
} from '../support/workbench';
import { compareThrough, SITE, summaries } from './support';

const site = (web: string, db = 'db') =>
  `node web1 { notify { 'role': message => "${web}" } }\n\n\nnode db1 { notify { 'role': message => '${db}' } }\n`;
const FACTS = { 'facts/web1.json': '{"zone": "a"}', 'facts/db1.json': '{"zone": "a"}' };
const repository = () =>
  temporaryRepository(
    { ...FACTS, [SITE]: site('web') },
    { edit: { [SITE]: site('www'), 'README.md': 'Hello' }, broken: { [SITE]: 'notify {' } },
  );
const statuses = ({ nodes }: { nodes: { node: string; status: string }[] }) =>
  Object.fromEntries(nodes.map(({ node, status }) => [node, status]));

describe('sides', () => {
  test('two branches are compared without touching the checkout', async () => {
    const service = await openWorkbench(repository());
    const state = () => [
      git(service.folder, 'for-each-ref'),
      readFileSync(join(service.folder, '.git/index'), 'latin1'),
      readFileSync(join(service.folder, SITE), 'utf8'),
    ];
    const before = state();
    const result = await compareThrough(service, { from: { rev: 'production' }, to: { rev: 'edit' } });
    expect(statuses(result)).toEqual({ db1: 'unchanged', web1: 'changed' });
    expect(result.editedFiles).toEqual([
      {
        file: 'README.md',
        kind: 'added',
        verdict: 'unreached',
        reason: 'No catalog is made from such a file.',
      },
      { file: SITE, kind: 'changed', verdict: 'causes-changes' },
    ]);
    expect(state()).toEqual(before);
  });

  test("the merge base leaves out the old side's own changes", async () => {
    const service = await openWorkbench(repository());
    commit(service.folder, { [SITE]: site('web', 'later') });
    const sides = { from: { rev: 'production' }, to: { rev: 'edit' } };
    expect(statuses(await compareThrough(service, sides)).db1).toBe('changed');
    expect(statuses(await compareThrough(service, { ...sides, mergeBase: true })).db1).toBe('unchanged');
  });

  test('two nodes, and one node with other facts, need no repository', async () => {
    const service = await openWorkbench({ ...FACTS, [SITE]: site('${zone}') });
    const nodes = await compareThrough(service, { from: { node: 'db1' }, to: {}, nodes: ['web1'] });
    expect(summaries(nodes.nodes[0]!)).toContain('Notify[role]: message changed');
    expect(
      statuses(await compareThrough(service, { from: {}, to: { factOverrides: { zone: 'b' } } })),
    ).toEqual({ db1: 'unchanged', web1: 'changed' });
  });

  test('a node that only one side knows is compared with nothing', async () => {
    const service = await openWorkbench({ 'facts/web1.json': '{"zone": "a"}', [SITE]: site('web') });
    const { nodes } = await compareThrough(service, { from: {}, to: { edits: FACTS } });
    expect(summaries(nodes.find(({ node }) => node === 'db1')!)).toContain('Notify[role]: added');
  });

  const catalog = catalogOf(
    `node web1 { file { '/a': } file { '/a/b': mode => '0644', before => File['/c/'] } file { '/c': } }`,
    { node: 'web1' },
  );
  const ends = (ref: string, end: string) => ({
    [`${end}_type`]: ref.split('[')[0],
    [`${end}_title`]: ref.slice(ref.indexOf('[') + 1, -1),
  });
  const edges = catalog.edges.map(({ source, target }) => ({
    ...ends(source, 'source'),
    ...ends(target, 'target'),
    relationship: 'contains',
  }));

  test.each([
    ['Puppet', `Notice: Compiled catalog\n${JSON.stringify(catalog)}`],
    ['Puppet 3', JSON.stringify({ document_type: 'Catalog', data: catalog })],
    [
      'PuppetDB',
      JSON.stringify([{ certname: 'web1', resources: { data: catalog.resources }, edges: { data: edges } }]),
    ],
  ])('a catalog saved from %s differs only where the code does', async (_, text) => {
    const service = await openWorkbench({
      ...FACTS,
      [SITE]: `node web1 { file { '/a': } file { '/a/b': mode => '0600' } file { '/c': require => File['/a/b'] } }`,
    });
    const { nodes } = await compareThrough(service, {
      from: { catalog: { name: 'saved.json', text } },
      to: {},
    });
    expect(nodes.map(summaries)).toEqual([['File[/a/b]: mode changed']]);
  });

  test('the graph of a comparison has what was added and what was removed', async () => {
    const { call } = await openWorkbench({ ...FACTS, [SITE]: `notify { 'old': } -> notify { 'same': }` });
    const graph = await call('diff/graph', {
      from: {},
      to: { edits: { [SITE]: `notify { 'new': } -> notify { 'same': }` } },
      node: 'web1',
    });
    expect(graph.resources.filter(({ change }) => change).map(({ ref, change }) => [ref, change])).toEqual([
      ['Notify[new]', 'added'],
      ['Notify[old]', 'removed'],
    ]);
    expect(graph.edges.map(({ from, change }) => [from, change])).toEqual([
      ['Notify[new]', 'added'],
      ['Notify[old]', 'removed'],
    ]);
  });

  test('so it has where a title holds a secret, with a number in its place', async () => {
    const using = (secret: string) => ({
      [SITE]: `notify { 'use ${secret}': message => Sensitive('${secret}') }`,
    });
    const { call } = await openWorkbench({ ...FACTS, ...using('hunter-1') });
    const graph = await call('diff/graph', { from: {}, to: { edits: using('hunter-2') }, node: 'web1' });
    expect(graph.resources.flatMap(({ change }) => change ?? [])).toEqual(['added', 'removed']);
    expect(JSON.stringify(graph)).not.toContain('hunter');
    expect(JSON.stringify(graph)).toMatch(/‹secret 1›.*‹secret 2›|‹secret 2›.*‹secret 1›/);
  });
});

test('a review is kept across restarts, until the change itself differs', async () => {
  const service = await openWorkbench(repository());
  const keyOf = async (by: Pick<typeof service, 'call'>, text: string) => {
    const { nodes } = await compareThrough(by, {
      from: {},
      to: { edits: { [SITE]: text } },
      nodes: ['web1'],
    });
    return nodes[0]!.findings[0]!.mark!;
  };
  await service.call('diff/review', { keys: [await keyOf(service, site('www'))], reviewed: true });
  const restarted = startWorkbench();
  await restarted.call('codebase/open', { path: service.folder });
  const reviewed = await restarted.call('diff/reviewed', {});
  expect(reviewed).toEqual([await keyOf(restarted, `# Moved down\n${site('www')}`)]);
  expect(reviewed).not.toContain(await keyOf(restarted, site('other')));
});

describe('bad input', () => {
  const failureOf = async (folder: string, request: Parameters<typeof compareThrough>[1]) => {
    const outcome = await (await openWorkbench(folder)).api.request('diff/run', request);
    return outcome.ok ? undefined : `${outcome.failure.code}: ${outcome.failure.message}`;
  };

  test('no repository, an unknown revision, an unknown node, and a file that is no catalog', async () => {
    const folder = repository();
    expect(
      await failureOf(temporaryFolder({ [SITE]: site('web') }), { from: { rev: 'main' }, to: {} }),
    ).toMatch(/^no-repository/);
    expect(await failureOf(folder, { from: { rev: 'nope' }, to: {} })).toMatch(
      /^unknown-revision: .*git fetch/,
    );
    expect(await failureOf(folder, { from: { rev: 'edit' }, to: {}, nodes: ['web2'] })).toMatch(
      /^unknown-node/,
    );
    expect(await failureOf(folder, { from: { catalog: { name: 'a.json', text: '{}' } }, to: {} })).toMatch(
      /^bad-catalog: a.json/,
    );
    expect(await failureOf(folder, { from: {}, to: { facts: '../outside' } })).toMatch(/^bad-request/);
  });

  test('a shallow clone without the merge base', async () => {
    const clone = temporaryFolder();
    git(clone, 'clone', '--quiet', '--depth=1', '--no-single-branch', `file://${repository()}`, '.');
    expect(
      await failureOf(clone, { from: { rev: 'origin/broken' }, to: { rev: 'origin/edit' }, mergeBase: true }),
    ).toMatch(/^no-merge-base: .*git fetch --unshallow/);
  });

  test('a conflict in progress, until it is resolved', async () => {
    const folder = repository();
    commit(folder, { [SITE]: site('other') });
    expect(() => git(folder, 'merge', 'edit')).toThrow();
    expect(await failureOf(folder, { from: { rev: 'HEAD' }, to: {} })).toMatch(
      /^conflict: A merge .* manifests\/site.pp.*git merge --abort/,
    );
    expect(await failureOf(folder, { from: { rev: 'HEAD' }, to: { rev: 'edit' } })).toBeUndefined();
    writeFiles(folder, { [SITE]: site('resolved') });
    expect(await failureOf(folder, { from: { rev: 'HEAD' }, to: {} })).toBeUndefined();
  });
});

describe('catwalk diff', () => {
  function diff(folder: string, ...args: string[]) {
    temporaryHome();
    return catwalk('diff', folder, ...args);
  }

  test.each([
    [['--from', 'production'], 0, 'No changes on 2 nodes.'],
    [['-f', 'production', '-t', 'edit'], 2, `caused by ${SITE}:1`],
    [['-f', 'production', '-t', 'broken'], 1, '2 nodes: 2 broken.'],
    [['-f', 'broken', '-t', '.', '-n', 'web1,db1'], 2, '2 nodes: 2 fixed.'],
    [['-f', 'production', '-t', 'edit', '--ignore-attr', 'message'], 0, '1 change ignored.'],
    [
      ['-f', 'production', '-t', 'edit', '--shard', '1/2'],
      0,
      'No changes on 1 node. 1 other known node was not compared, and may differ.',
    ],
    [['-f', 'production', '-t', 'edit', '-n', 'db1'], 0, 'It may still change the 1 node left out.'],
    [['-f', 'production', '-t', 'edit', '--shard', '2/2'], 2, '1 node: 1 changed.'],
  ])('%j ends with %i', async (args, status, text) => {
    expect(await diff(repository(), ...args)).toMatchObject({
      status,
      stdout: expect.stringContaining(text),
    });
  });

  test('ends with 3 when it found nothing but could not know everything', async () => {
    const folder = temporaryRepository({
      ...FACTS,
      [SITE]: `notify { 'a': message => generate('/bin/date') }`,
    });
    expect(await diff(folder, '--from', 'HEAD')).toMatchObject({
      status: 3,
      stdout: expect.stringContaining('Incomplete on 2 nodes'),
    });
  });

  test('gives JSON for the working tree', async () => {
    const folder = repository();
    writeFileSync(join(folder, SITE), site('www'));
    expect(JSON.parse((await diff(folder, '--from', 'HEAD', '--format', 'json')).stdout)).toMatchObject({
      nodes: [
        {
          node: 'db1',
          status: 'unchanged',
          incomplete: false,
          changes: [],
          relationships: { added: [], removed: [], refreshChanged: [] },
          diagnostics: [],
        },
        {
          changes: [
            {
              kind: 'changed',
              resource: 'Notify[role]',
              parameters: [{ name: 'message', from: 'web', to: 'www' }],
              causes: [{ file: SITE, line: 1 }],
            },
          ],
        },
      ],
      groups: [{ summary: 'Notify[role]: message changed', nodes: ['web1'] }],
    });
  });

  test.each([
    [[]],
    [['-f', 'edit', '--shard', '3/2']],
    [['-f', 'edit', '--ignore', 'File']],
    [['-f', 'edit', '--filters', 'XML']],
  ])('%j is wrong usage', async (args) => {
    expect((await diff(repository(), ...args)).status).toBe(64);
  });
});

test("a Sensitive value inside a parameter is written, read and masked in Puppet 5's form", async () => {
  temporaryHome();
  const code = (password: string) =>
    temporaryFolder({ [SITE]: `notify { 'n': message => [Sensitive('${password}')] }` });
  const as5 = ['--puppet', '5', '-n', 'a'];
  const { stdout: catalog } = await catwalk('compile', code('swordfish'), ...as5, '--show-sensitive');
  expect(catalog).toContain('[{"__pcore_type__":"Sensitive","__pcore_value__":"swordfish"}]');
  const saved = join(temporaryFolder({ 'a.json': catalog }), 'a.json');
  const { stdout, status } = await catwalk('diff', code('marlin'), ...as5, '--from-catalog', saved);
  expect(status).toBe(2);
  expect(stdout).not.toMatch(/swordfish|marlin|pcore/);
});
