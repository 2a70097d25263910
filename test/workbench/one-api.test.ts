import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { RequestName } from '../../src-shared/api';
import type { LocalRequests } from '../../src-shared/api/local';
import { problemMarks } from '../../src-shared/problem-marks';
import { catwalk } from '../support/cli';
import { openWorkbench, temporaryFolder, temporaryHome } from '../support/workbench';

const SITE = 'manifests/site.pp';
const SAVED = { [SITE]: "node a { notify { 'saved': } }" };

const LOCAL: Record<keyof LocalRequests, null> = {
  'compile/run': null,
  'check/run': null,
  'codebase/info': null,
  'codebase/location': null,
  'codebase/stored-settings': null,
  'codebase/commit': null,
  'explain/quote': null,
  'graph/resolve': null,
  'upgrade/fix': null,
  'modules/add': null,
};

test('a page cannot make a local request', async () => {
  const { call } = await openWorkbench(SAVED);
  for (const name of Object.keys(LOCAL))
    await expect(call(name as RequestName, {})).rejects.toThrow(`There is no request '${name}'.`);
});

test('a command sees the saved file, whatever drafts the window has', async () => {
  const { call, folder } = await openWorkbench(SAVED);
  await call('drafts/set', { path: SITE, text: "node a { notify { 'draft': } }", baseId: null });
  const { stdout } = await catwalk('compile', folder);
  expect(JSON.parse(stdout).resources.at(-1).title).toBe('saved');
  expect(readFileSync(join(folder, SITE), 'utf8')).toBe(SAVED[SITE]);
});

test("a command says which of the window's settings it uses, and which facts they change", async () => {
  const { call, folder } = await openWorkbench(SAVED);
  const nodes = { a: { factOverrides: { token: 'hunter2' } } };
  await call('settings/update', {
    change: { puppet: '7', stubs: {}, factOverrides: { tier: 'dev' }, nodes },
  });
  expect((await catwalk('check', folder, '--puppet', '8')).stderr).toBe(
    'note: your settings from the window apply: factOverrides and nodes. Changed facts: tier on all nodes and token on a.\n',
  );
  await call('settings/update', { change: { puppet: null, factOverrides: {}, nodes: { a: {} } } });
  expect((await catwalk('check', folder)).stderr).toBe('');
});

test('a command records no visit and no review marks', async () => {
  const home = temporaryHome();
  const args = ['--to-fact-override', 'a=b', '--no-cache'];
  expect((await catwalk('diff', temporaryFolder(SAVED), ...args)).status).toBe(0);
  expect(readdirSync(home)).toEqual([]);
});

test('each key is announced at once, and the pause after them once', async () => {
  const { api, call } = await openWorkbench(SAVED);
  const heard: string[] = [];
  api.on('inputs/changed', ({ cause }) => heard.push(cause));
  api.on('inputs/settled', () => heard.push('settled'));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  for (const text of ['n', 'no', 'nod']) {
    await call('drafts/set', { path: SITE, text, baseId: null });
    vi.advanceTimersByTime(100);
  }
  expect(heard).toEqual(['buffer', 'buffer', 'buffer']);
  vi.advanceTimersByTime(100);
  expect(heard).toEqual(['buffer', 'buffer', 'buffer', 'settled']);
});

test('a problem that the node and the file both have is marked once, and a duplicate at both ends', async () => {
  const { call } = await openWorkbench({ [SITE]: "node a {\nnotify { 'x': }\nnotify { 'x': }\n}" });
  const { diagnostics } = await call('node/problems', { node: 'a' });
  const linesIn = (...given: Parameters<typeof problemMarks>) =>
    problemMarks(...given).map(({ place }) => place.line);
  expect(linesIn(SITE, diagnostics, diagnostics)).toEqual([3, 2]);
  expect(linesIn(SITE, [], diagnostics)).toEqual([3, 2]);
  expect(linesIn('other.pp', diagnostics, [])).toEqual([]);
});
