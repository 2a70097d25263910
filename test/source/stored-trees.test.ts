import { chmodSync, existsSync, mkdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { MAX_FILE_BYTES } from '../../src-main/source/content';
import { folderTree, realPathOf } from '../../src-main/source/folder-tree';
import { Repository } from '../../src-main/source/git/repository';
import { revisionTree } from '../../src-main/source/git/revision-tree';
import { filesBelow } from '../../src-main/source/walk';
import {
  commit,
  git,
  temporaryFolder,
  temporaryRepository,
  writeFiles,
  type Files,
} from '../support/workbench';

function link(folder: string, links: Record<string, string>) {
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    symlinkSync(target, join(folder, path));
  }
}

const atRevision = (top: string, revision: string, folder = top, allowed: string[] = []) =>
  revisionTree(folder, { top, commit: git(top, 'rev-parse', revision) }, allowed);

describe.each(['folder', 'revision'])('a %s', (kind) => {
  function treeWith(files: Files, links: Record<string, string> = {}, allowed: string[] = []) {
    const folder = temporaryRepository(files);
    link(folder, links);
    commit(folder);
    return kind === 'folder' ? folderTree(folder, allowed) : atRevision(folder, 'HEAD', folder, allowed);
  }

  test('lists and reads, with exact names and without .git', () => {
    const tree = treeWith({ 'b/é x.pp': '\uFEFFtext\r\n', 'a.bin': Uint8Array.of(0, 10, 255), empty: '' });
    expect(filesBelow(tree, '')).toEqual(['a.bin', 'b/é x.pp', 'empty']);
    expect([tree.readText('b/é x.pp'), tree.readText('empty')]).toEqual(['\uFEFFtext\r\n', '']);
    expect([...tree.readBytes('a.bin')!]).toEqual([0, 10, 255]);
    expect(['B', 'a.bin/x', '.git/config', 'a\0'].map((path) => tree.kind(path))).toEqual(
      Array(4).fill(undefined),
    );
    expect([tree.readText('b'), tree.list('a.bin'), tree.obstacle('absent')]).toEqual(
      Array(3).fill(undefined),
    );
  });

  test('follows links inside the codebase', () => {
    const tree = treeWith(
      { 'site/web/a.pp': 'x' },
      { 'modules/web': '../site/web', 'b.pp': 'modules/web/../web/a.pp' },
    );
    expect([tree.readText('modules/web/a.pp'), tree.readText('b.pp')]).toEqual(['x', 'x']);
    expect(tree.contentId('b.pp')).toBe(tree.contentId('site/web/a.pp'));
  });

  test('stays finite when links loop', () => {
    const tree = treeWith({ 'a.pp': 'x' }, { one: 'two', two: 'one', 'd/up': '..', dangling: 'nowhere' });
    expect(tree.obstacle('one')?.reason).toBe('link-loop');
    expect(filesBelow(tree, '')).toEqual(['a.pp', 'd/up/a.pp']);
  });

  test('reads outside only where that is allowed', () => {
    const outside = temporaryFolder({ 'shared/a.pp': 'x', 'shared-not/b.pp': 'y' });
    const links = { shared: join(outside, 'shared') };
    const closed = treeWith({}, links);
    expect([closed.readText('shared/a.pp'), closed.list('shared'), closed.kind(outside)]).toEqual(
      Array(3).fill(undefined),
    );
    for (const path of ['shared', 'shared/a.pp', 'shared/absent.pp']) {
      expect(closed.obstacle(path)).toMatchObject({ reason: 'outside', folder: realPathOf(links.shared) });
    }
    const open = treeWith({}, links, [links.shared]);
    expect([open.readText('shared/a.pp'), open.readText(`${realPathOf(outside)}/shared/a.pp`)]).toEqual([
      'x',
      'x',
    ]);
    expect(open.readText(`${realPathOf(outside)}/shared-not/b.pp`)).toBeUndefined();
  });
});

test('a file above the size limit is an obstacle', () => {
  const folder = temporaryFolder({ big: '' });
  truncateSync(join(folder, 'big'), MAX_FILE_BYTES + 1);
  const tree = folderTree(folder);
  expect(tree.readBytes('big')).toBeUndefined();
  expect(tree.obstacle('big')?.message).toBe('big is larger than 64 MB, the most that Catwalk reads.');
});

describe('git', () => {
  test('a branch is read without touching the checkout', () => {
    const folder = temporaryRepository({ 'a.pp': 'old', same: 's' }, { change: { 'a.pp': 'new' } });
    writeFiles(folder, { 'a.pp': 'unsaved', untracked: '' });
    const before = git(folder, 'status', '--porcelain', '--branch');
    const tree = atRevision(folder, 'change');
    expect([tree.readText('a.pp'), tree.kind('untracked')]).toEqual(['new', undefined]);
    expect(tree.contentId('same')).toBe(folderTree(folder).contentId('same'));
    expect(git(folder, 'status', '--porcelain', '--branch')).toBe(before);
  });

  test('a codebase inside a larger repository sees the rest only if allowed, and as committed', () => {
    const top = temporaryRepository({ 'puppet/a.pp': 'x', 'other/b': 'committed' });
    writeFiles(top, { 'other/b': 'on disk' });
    expect(atRevision(top, 'HEAD', join(top, 'puppet')).readText('../other/b')).toBeUndefined();
    expect(atRevision(top, 'HEAD', join(top, 'puppet'), [top]).readText('../other/b')).toBe('committed');
  });

  test('a submodule is read at the commit that each revision names', () => {
    const module = temporaryRepository({ 'init.pp': 'one' });
    const top = temporaryRepository({});
    git(
      top,
      '-c',
      'protocol.file.allow=always',
      'submodule',
      'add',
      '--name',
      'named',
      module,
      'modules/ntp',
    );
    const first = commit(top);
    commit(join(top, 'modules/ntp'), { 'init.pp': 'two' });
    commit(top);
    const texts = () => [first, 'HEAD'].map((rev) => atRevision(top, rev).readText('modules/ntp/init.pp'));
    expect(texts()).toEqual(['one', 'two']);
    git(top, 'submodule', 'deinit', '--force', 'modules/ntp');
    expect(texts()).toEqual(['one', 'two']);

    const clone = temporaryFolder();
    git(clone, 'clone', top, '.');
    expect(atRevision(clone, 'HEAD').obstacle('modules/ntp/init.pp')?.reason).toBe('missing-submodule');
  });

  test('revisions are listed and resolved', async () => {
    const folder = temporaryRepository({}, { 'feature/x': { a: '' } });
    git(folder, 'tag', '--annotate', '--message', 'First', 'v1');
    git(folder, 'update-ref', 'refs/remotes/origin/fix', 'HEAD');
    const repository = await Repository.holding(folder);
    const head = git(folder, 'rev-parse', 'HEAD');
    expect((await repository.revisions()).map(({ kind, name }) => `${kind} ${name}`).sort()).toEqual([
      'branch feature/x',
      'branch production',
      'remote origin/fix',
      'tag v1',
    ]);
    expect(await repository.resolve('v1')).toEqual({ commit: head, branch: null });
    expect(await repository.resolve('origin/fix')).toEqual({ commit: head, branch: 'fix' });
    await expect(repository.resolve('fix')).rejects.toThrow("Did you mean 'origin/fix'?");
    await expect(repository.resolve('--all')).rejects.toMatchObject({ code: 'unknown-revision' });
    await expect(Repository.holding(temporaryFolder())).rejects.toMatchObject({ code: 'no-repository' });
  });

  test.skipIf(process.platform === 'win32')("a repository's configuration runs nothing", async () => {
    const folder = temporaryRepository({ 'a.pp': 'x', '.gitattributes': '* filter=f diff=d' });
    const scratch = temporaryFolder();
    const [program, marker] = [join(scratch, 'program'), join(scratch, 'ran')];
    writeFileSync(program, `#!/bin/sh\ntouch '${marker}'\n`);
    chmodSync(program, 0o755);
    const head = git(folder, 'rev-parse', 'HEAD');
    const keys = ['core.fsmonitor', 'core.pager', 'filter.f.smudge', 'filter.f.clean', 'diff.d.textconv'];
    for (const key of [...keys, 'remote.origin.uploadpack']) git(folder, 'config', key, program);
    // A partial clone asks its remote for any object that it lacks.
    git(folder, 'config', 'remote.origin.url', scratch);
    git(folder, 'config', 'remote.origin.promisor', 'true');
    git(folder, 'config', 'protocol.file.allow', 'always');

    const repository = await Repository.holding(folder);
    await Promise.all([repository.head(), repository.revisions()]);
    expect(revisionTree(folder, { top: folder, commit: head }).readText('a.pp')).toBe('x');
    expect(() => revisionTree(folder, { top: folder, commit: '1'.repeat(40) })).toThrow('partial clone');
    expect(existsSync(marker)).toBe(false);
  });
});
