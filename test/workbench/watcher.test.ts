import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { FolderWatcher } from '../../src-main/workbench/codebase/watcher';
import { openWorkbench, temporaryFolder, writeFiles } from '../support/workbench';

const PATIENTLY = { timeout: 15_000 };

/** A folder whose watches are set: a first edit, made before they were, has been reported. */
async function watched(files: Record<string, string>) {
  const root = temporaryFolder({ ...files, first: '' });
  // File times are coarse.
  await setTimeout(30);
  writeFiles(root, { first: 'edited' });
  const reported: string[] = [];
  const since = fs.statSync(join(root, 'first')).ctimeMs;
  const watcher = new FolderWatcher(root, (paths) => reported.push(...paths), 'deep', since);
  onTestFinished(() => watcher.close());
  const hears = async (path: string) => {
    await expect.poll(() => reported, PATIENTLY).toContain(path);
    return reported.splice(0);
  };
  return { root, watcher, hears, firstReport: await hears('first') };
}

function exhaustWatches() {
  const spy = vi.spyOn(fs, 'watch').mockImplementation(() => {
    throw Object.assign(new Error('no watches left'), { code: 'ENOSPC' });
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
}

test('a change in a large tree is reported, though its folder was not watched yet', async () => {
  const files = Array.from({ length: 120 }, (_, index) => [`m${index}/manifests/init.pp`, '']);
  expect((await watched(Object.fromEntries(files))).firstReport).toEqual(['first']);
});

test.each(['a', ''])(
  "the folder '%s' is still watched after it was deleted and made again",
  async (folder) => {
    const { root, hears } = await watched({ 'a/b/c.pp': '' });
    fs.rmSync(join(root, folder), { recursive: true });
    writeFiles(root, { 'a/b/c.pp': 'new' });
    await hears('a/b/c.pp');
    await setTimeout(500);
    writeFiles(root, { 'a/b/d.pp': '' });
    await hears('a/b/d.pp');
  },
);

test('a deleted root is a failure', async () => {
  const { root, watcher } = await watched({});
  fs.rmSync(root, { recursive: true });
  expect(await watcher.failure).toBe('the folder was moved or deleted');
});

test('without watches, edits and deletions are still found', async () => {
  exhaustWatches();
  const { root, hears } = await watched({ 'a/old.pp': '', 'a/edited.pp': '1' });
  fs.rmSync(join(root, 'a/old.pp'));
  writeFiles(root, { 'a/edited.pp': '2' });
  expect(await hears('a/old.pp')).toContain('a/edited.pp');
});

test('the window is told of a failed watch, and compiles what then changes', async () => {
  exhaustWatches();
  const { call, folder, reportOf } = await openWorkbench({ 'manifests/site.pp': "notify { 'old': }" });
  const failure = async () => (await call('codebase/current', {}))?.watchFailure;
  const title = async () => (await reportOf({ node: 'a' })).catalog?.resources.at(-1)?.title;
  await expect.poll(failure, PATIENTLY).toBe("the system's limit on watches is reached");
  expect(await title()).toBe('old');
  writeFiles(folder, { 'manifests/site.pp': "notify { 'new': }" });
  await expect.poll(title, PATIENTLY).toBe('new');
});
