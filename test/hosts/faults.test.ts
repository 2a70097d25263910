/** The built Catwalk, as its own process, meeting a kill, a full disk and damaged files. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, watch, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import type { NodeDiff } from '../../src-shared/diff/change';
import { CLI } from '../support/cli';
import { connectTo } from '../support/socket';
import {
  openWorkbench,
  startWorkbench,
  temporaryFolder,
  temporaryHome,
  temporaryRepository,
} from '../support/workbench';

const SITE = { 'manifests/site.pp': '# old' };
const PATH = 'manifests/site.pp';

const filesBelow = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));

const contentsOf = (folder: string) => filesBelow(folder).map((file) => [file, readFileSync(file, 'hex')]);

async function serve(folder: string, wrapper: string[] = []) {
  const [program, ...args] = [...wrapper, process.execPath, CLI, folder, '--browser', '--no-launch'];
  const child = spawn(program!, args);
  onTestFinished(() => void child.kill('SIGKILL'));
  const [address] = await once(createInterface(child.stdout), 'line');
  return { child, ...(await connectTo(`${address}api`)) };
}

test('a kill during a save leaves the old file or the new, and the text is never lost', async () => {
  temporaryHome();
  const folder = temporaryFolder(SITE);
  const { child, api } = await serve(folder);
  const draft = { path: PATH, text: '# new\n'.repeat(500_000), baseId: null };
  await api.request('drafts/set', draft);
  const watcher = watch(join(folder, 'manifests'), () => child.kill('SIGKILL'));
  void api.request('files/save', { ...draft, overwrite: true });
  await once(child, 'exit');
  watcher.close();

  const { call } = startWorkbench();
  await call('codebase/open', { path: folder });
  const [saved, [kept]] = [readFileSync(join(folder, PATH), 'utf8'), await call('drafts/list', {})];
  expect(saved === draft.text || (saved === SITE[PATH] && kept?.text === draft.text)).toBe(true);
});

/** The branch `next` adds one resource to each of many nodes. */
const NODES = Array.from({ length: 100 }, (_, index) => `n${index}`);
const siteWith = (code: string) => ({ [PATH]: `node ${NODES} { ${code} }` });
const reviewable = () => temporaryRepository(siteWith(''), { next: siteWith('notify { added: }') });
const BRANCHES = { from: { rev: 'production' }, to: { rev: 'next' } };

async function review({ call }: ReturnType<typeof startWorkbench>) {
  const diffs: NodeDiff[] = [];
  await call('diff/run', BRANCHES, {
    onProgress: (step) => step.kind === 'node' && diffs.push(step.diff),
  });
  const keys = new Set(diffs.flatMap(({ findings }) => findings.flatMap(({ mark }) => mark ?? [])));
  return { changed: diffs.filter(({ status }) => status === 'changed').length, keys: [...keys] };
}

test('a kill during a review keeps the marks, touches no file of git, and leaves no half of a result', async () => {
  temporaryHome();
  const folder = reviewable();
  const before = contentsOf(folder);
  const { child, api } = await serve(folder);
  const keys = await new Promise<string[]>((done) => {
    void api.request('diff/run', BRANCHES, {
      onProgress: (step) =>
        step.kind === 'node' && done(step.diff.findings.flatMap(({ mark }) => mark ?? [])),
    });
  });
  await api.request('diff/review', { keys, reviewed: true });
  child.kill('SIGKILL');
  await once(child, 'exit');

  expect(contentsOf(folder)).toEqual(before);
  const next = startWorkbench();
  await next.call('codebase/open', { path: folder });
  expect(keys).toHaveLength(1);
  expect(await review(next)).toEqual({ changed: NODES.length, keys: expect.arrayContaining(keys) });
  expect(await next.call('diff/reviewed', {})).toEqual(keys);
});

test.skipIf(process.platform === 'win32')(
  'a save that the disk cannot take says so, and changes nothing',
  async () => {
    temporaryHome();
    const folder = temporaryFolder(SITE);
    const { api } = await serve(folder, ['sh', '-c', 'ulimit -f 8; exec "$@"', 'sh']);
    const draft = { id: 'one', path: PATH, text: 'x'.repeat(100_000), baseId: null };
    const failing = (message: RegExp) => ({
      failure: { code: 'write-failed', message: expect.stringMatching(message) },
    });
    expect(await api.request('drafts/set', draft)).toMatchObject(
      failing(/^Could not write .*: the file would be larger/),
    );
    expect(await api.request('files/save', { ...draft, overwrite: true })).toMatchObject(
      failing(/^Could not save manifests\/site\.pp: the file would be larger/),
    );
    expect([readdirSync(join(folder, 'manifests')), readFileSync(join(folder, PATH), 'utf8')]).toEqual([
      ['site.pp'],
      '# old',
    ]);
    expect(await api.request('codebase/close', {})).toMatchObject({
      failure: { message: expect.stringContaining('Save or discard your edits first') },
    });
    expect(await api.request('drafts/list', {})).toEqual({ ok: true, value: [draft] });
    await api.request('drafts/discard', { ids: [draft.id] });
    expect(await api.request('codebase/close', {})).toMatchObject({ ok: true });
  },
);

test('with every stored file damaged, the next start works', async () => {
  const first = await openWorkbench(reviewable());
  const { call, workbench, folder, home } = first;
  await call('diff/review', { keys: (await review(first)).keys, reviewed: true });
  await call('drafts/set', { path: PATH, text: '# new', baseId: null });
  await call('state/write', { scope: 'user', key: 'theme', value: 'dark' });
  workbench.codebase.updateSettings(() => ({ puppet: '8' }));
  const stored = filesBelow(home);
  expect(new Set(stored.map((file) => basename(dirname(file))))).toEqual(
    new Set(['drafts', 'recent', 'reviews', 'settings', 'state']),
  );
  for (const file of stored) writeFileSync(file, '{"format":1,"val');

  const next = startWorkbench();
  expect((await next.call('welcome/list', {})).recent).toEqual([]);
  await next.call('codebase/open', { path: folder });
  expect(await next.call('state/read', { scope: 'user', key: 'theme' })).toBeNull();
  expect((await next.reportOf({ node: 'n0' })).catalog).not.toBeNull();
  expect((await review(next)).changed).toBe(NODES.length);
});

test("two instances keep each other's drafts, and neither saves over the other", async () => {
  const first = await openWorkbench(SITE);
  const second = startWorkbench();
  await second.call('codebase/open', { path: first.folder });
  const { contentId: baseId } = await first.call('files/read', { path: PATH });
  await second.call('drafts/set', { id: 'a', path: PATH, text: '# second', baseId });
  await first.call('drafts/set', { id: 'b', path: PATH, text: '# first', baseId });
  await second.call('drafts/set', { id: 'c', path: PATH, text: '# second, later', baseId, replaces: ['a'] });
  await first.call('files/save', { path: PATH, text: '# first', baseId });
  await expect(
    second.call('files/save', { path: PATH, text: '# second, later', baseId }),
  ).rejects.toMatchObject({ code: 'changed-on-disk' });

  const third = startWorkbench();
  await third.call('codebase/open', { path: first.folder });
  expect(await third.call('drafts/list', {})).toMatchObject([{ text: '# second, later' }]);
});
