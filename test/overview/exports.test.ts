import { expect, test, vi } from 'vitest';
import type { NodeDiff } from '../../src-shared/diff/change';
import { InlineRunner, openWorkbench, temporaryRepository, type Files } from '../support/workbench';

const site = (code: string): Files => ({ 'manifests/site.pp': code });

const monitored = (port: number) =>
  site(`node web { @@file { '/check': content => 'port ${port}' } } node mon { File <<| |>> } node db {}`);

async function collected(files: Files, node: string) {
  const { reportOf } = await openWorkbench(files);
  const { catalog, incomplete } = await reportOf({ node });
  const titles = catalog?.resources.filter(({ type }) => type === 'File').map(({ title }) => title);
  return { titles, incomplete };
}

test('only a node that runs an exported collector has the other nodes compiled', async () => {
  const { call, reportOf } = await openWorkbench(monitored(80));
  const run = vi.spyOn(InlineRunner.prototype, 'run');
  const gatherings = () => run.mock.calls.filter(([name]) => name === 'settings/exportingNodes').length;
  await reportOf({ node: 'web' });
  expect(gatherings()).toBe(0);
  await Promise.all([reportOf({ node: 'mon' }), call('graph/read', { node: 'mon' })]);
  expect(gatherings()).toBe(1);
  run.mockRestore();
});

test('the window is given a collecting node at once, and is told when it can have all of it', async () => {
  const { call, workbench } = await openWorkbench(monitored(80));
  const told = new Promise((resolve) => workbench.listen((_, payload) => resolve(payload)));
  expect((await call('node/outline', { node: 'mon' })).incomplete).toBe(true);
  expect(await told).toEqual({ cause: 'exports' });
  expect((await call('node/outline', { node: 'mon' })).incomplete).toBe(false);
});

test.each([
  ['a branch', { rev: 'topic' }],
  ['an edit that is not saved', { edits: monitored(8080) as Record<string, string> }],
])('a changed export reaches its collector from %s', async (_, to) => {
  const { call } = await openWorkbench(temporaryRepository(monitored(80), { topic: monitored(8080) }));
  const diffs: NodeDiff[] = [];
  await call(
    'diff/run',
    { from: { rev: 'production' }, to, nodes: ['mon'] },
    { onProgress: (progress) => progress.kind === 'node' && diffs.push(progress.diff) },
  );
  expect(diffs).toMatchObject([
    { incomplete: false, findings: [{ parameters: [{ from: 'port 80', to: 'port 8080' }] }] },
  ]);
});

test('a node that is only made up leaves a collector incomplete', async () => {
  const collector = 'node mon { File <<| |>> }';
  expect(await collected(site(`node default { @@file { '/a': } } ${collector}`), 'mon')).toEqual({
    titles: [],
    incomplete: true,
  });
  expect(await collected(site(`node /^web\\d/ { @@file { '/a': } } ${collector}`), 'mon')).toEqual({
    titles: ['/a'],
    incomplete: true,
  });
  expect(await collected(site('File <<| |>>'), 'default')).toEqual({ titles: [], incomplete: true });
});

test('an exporter that is incomplete leaves a collector incomplete', async () => {
  const files = site("node web { @@file { '/a': content => generate('/bin/x') } } node mon { File <<| |>> }");
  expect((await collected(files, 'mon')).incomplete).toBe(true);
});

test('a machine does not collect from itself under another name', async () => {
  const code = 'node a, b { @@file { "/${::hostname}": } File <<| |>> }';
  expect((await collected({ ...site(code), 'catwalk.yaml': 'puppet: 3' }, 'a.example.com')).titles).toEqual([
    '/a',
    '/b',
  ]);
  const shared = {
    ...site(code),
    'catwalk.yaml': 'facts: a.json',
    'a.json': '{"hostname": "a"}',
  };
  expect(await collected(shared, 'a')).toEqual({ titles: ['/a'], incomplete: true });
});
