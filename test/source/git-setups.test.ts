import { chmodSync, existsSync, readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { MAX_FILE_BYTES } from '../../src-main/source/content';
import { Repository, revisionTree } from '../../src-main/source/git';
import { exampleFolder, listExamples } from '../../src-main/workbench/codebase/examples';
import { Home } from '../../src-main/storage/home';
import { compareThrough } from '../compare/support';
import { openWithForge, pinning } from '../modules/support';
import { moduleFiles, sha256 } from '../support/forge';
import {
  commit,
  git,
  openWorkbench,
  temporaryFolder,
  temporaryHome,
  temporaryRepository,
  writeFiles,
} from '../support/workbench';

const SERVED = 'modules/app/files/a';
const SITE = {
  'manifests/site.pp': "node 'a.example.com' {\n  file { '/a': source => 'puppet:///modules/app/a' }\n}\n",
};

function stubEnvironment(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

const EXPLICIT_BARE = {
  GIT_CONFIG_COUNT: '1',
  GIT_CONFIG_KEY_0: 'safe.bareRepository',
  GIT_CONFIG_VALUE_0: 'explicit',
};

function cloneOf(origin: string, ...options: string[]) {
  const folder = temporaryFolder();
  git(folder, 'clone', '--quiet', ...options, pathToFileURL(origin).href, '.');
  return folder;
}

/** The edited files and the number of findings. */
async function changesIn(
  folder: string,
  from = 'HEAD',
  to: { rev?: string; edits?: Record<string, string> } = {},
) {
  const { editedFiles, nodes } = await compareThrough(await openWorkbench(folder), {
    from: { rev: from },
    to,
  });
  return [editedFiles.map(({ file }) => file), nodes.flatMap(({ findings }) => findings).length];
}

test('what a sparse checkout leaves out has not been deleted', async () => {
  const folder = temporaryRepository({
    ...SITE,
    [SERVED]: 'one\n',
    'modules/app/.gitattributes': 'files/a eol=crlf\n',
    'notes/a.txt': '',
  });
  git(folder, 'sparse-checkout', 'set', 'manifests', 'notes');
  expect(existsSync(join(folder, 'modules'))).toBe(false);
  expect(await changesIn(folder)).toEqual([[], 0]);
  writeFiles(folder, { [SERVED]: 'two\n' });
  expect(await changesIn(folder)).toEqual([[SERVED], 1]);
});

test('under core.autocrlf only real edits show, saved or not, and the editor keeps the bytes on disk', async () => {
  const clone = cloneOf(
    temporaryRepository({ ...SITE, [SERVED]: 'one\n' }),
    '--config',
    'core.autocrlf=true',
  );
  expect(await changesIn(clone)).toEqual([[], 0]);
  expect(await changesIn(clone, 'HEAD', { edits: { [SERVED]: 'one\r\n' } })).toEqual([[], 0]);
  writeFiles(clone, { [SERVED]: 'two\r\n' });
  expect(await changesIn(clone)).toEqual([[SERVED], 1]);
  const { call } = await openWorkbench(clone);
  expect(await call('files/read', { path: SERVED })).toMatchObject({ text: 'two\r\n' });
});

test('an edit to .gitattributes changes the files that it converts', async () => {
  const folder = temporaryRepository({ ...SITE, [SERVED]: 'one\n' });
  writeFiles(folder, { '.gitattributes': 'a eol=crlf\n' });
  expect(await changesIn(folder)).toEqual([['.gitattributes', SERVED], 1]);
});

test('no program that the repository names is run', async () => {
  const folder = temporaryRepository({
    ...SITE,
    [SERVED]: 'one\n',
    b: '',
    '.gitattributes': 'a filter=x diff=x\nb filter=lfs',
  });
  const markers = temporaryFolder();
  const filters = ['x', 'lfs'].flatMap((name) =>
    ['clean', 'smudge', 'process'].map((step) => `filter.${name}.${step}`),
  );
  for (const key of [...filters, 'diff.x.textconv', 'core.fsmonitor'])
    git(folder, 'config', key, `touch ${markers}/${key}`);
  writeFiles(folder, { [SERVED]: 'two\n', b: 'new' });
  expect([await changesIn(folder), readdirSync(markers)]).toEqual([[['b', SERVED], 1], []]);
});

describe('Git LFS', () => {
  const ATTRIBUTES = { '.gitattributes': '**/files/* filter=lfs -text\ncommon.yaml filter=lfs -text\n' };
  const pointerTo = (data: string | Buffer) =>
    `version https://git-lfs.github.com/spec/v1\noid sha256:${sha256(Buffer.from(data))}\nsize ${data.length}\n`;

  test('a checkout equals HEAD whether it holds the pointer or the file', async () => {
    const folder = temporaryRepository({ ...SITE, ...ATTRIBUTES, [SERVED]: pointerTo('one') });
    expect(await changesIn(folder)).toEqual([[], 0]);
    writeFiles(folder, { [SERVED]: 'one' });
    expect(await changesIn(folder)).toEqual([[], 0]);
    writeFiles(folder, { [SERVED]: 'two' });
    expect(await changesIn(folder)).toEqual([[SERVED], 1]);
  });

  test('versions that were never fetched are told apart', async () => {
    const folder = temporaryRepository({ ...SITE, ...ATTRIBUTES, [SERVED]: pointerTo('one') });
    commit(folder, { [SERVED]: pointerTo('two') });
    expect(await changesIn(folder, 'HEAD~1', { rev: 'HEAD' })).toEqual([[SERVED], 1]);
  });

  test('so are files that are too large to read', async () => {
    const size = MAX_FILE_BYTES + 1;
    const folder = temporaryRepository({ ...SITE, ...ATTRIBUTES, [SERVED]: pointerTo(Buffer.alloc(size)) });
    writeFiles(folder, { [SERVED]: '' });
    truncateSync(join(folder, SERVED), size);
    expect(await changesIn(folder)).toEqual([[], 0]);
    truncateSync(join(folder, SERVED), size + 1);
    expect(await changesIn(folder)).toEqual([[SERVED], 1]);
  });

  test('a revision reads what was fetched, and never takes a pointer for data', async () => {
    const data = 'title: real';
    const folder = temporaryRepository({
      ...ATTRIBUTES,
      'hiera.yaml': 'version: 5',
      'manifests/site.pp': "notify { lookup('title', undef, undef, 'default'): }",
      'data/common.yaml': pointerTo(data),
    });
    const report = async () => (await openWorkbench(folder)).reportOf({ node: 'a.example.com', rev: 'HEAD' });
    const before = await report();
    expect([before.incomplete, JSON.stringify(before)]).toEqual([
      true,
      expect.stringContaining('git lfs fetch'),
    ]);
    const id = sha256(Buffer.from(data));
    writeFiles(folder, { [`.git/lfs/objects/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}`]: data });
    expect((await report()).catalog?.resources).toContainEqual(expect.objectContaining({ title: 'real' }));
  });
});

test.each(['blob:none', 'tree:0'])(
  'a clone with --filter=%s fetches nothing, and the advice works',
  async (filter) => {
    const origin = temporaryRepository({ ...SITE, [SERVED]: 'one\n' });
    commit(origin, { [SERVED]: 'two\n' });
    git(origin, 'config', 'uploadpack.allowFilter', 'true');
    const clone = cloneOf(origin, `--filter=${filter}`);
    const objects = git(clone, 'count-objects', '-v');
    expect(await changesIn(clone)).toEqual([[], 0]);
    const failure = await changesIn(clone, 'HEAD~1').catch((error: unknown) => error);
    expect([failure, git(clone, 'count-objects', '-v')]).toMatchObject([{ code: 'partial-clone' }, objects]);
    git(clone, .../Run git (.*) to have/.exec(String(failure))![1]!.split(' '));
    expect(await changesIn(clone, 'HEAD~1')).toEqual([[SERVED], 1]);
  },
);

test.each([
  ['sha1', EXPLICIT_BARE],
  ['sha1', { GIT_DEFAULT_HASH: 'sha256' }],
  ['sha256', { GIT_DEFAULT_HASH: 'sha1' }],
])('a pin to a %s repository is fetched under %j', async (format, variables) => {
  const remote = temporaryFolder();
  git(remote, 'init', '--quiet', `--object-format=${format}`);
  const id = commit(remote, moduleFiles('acme-ntp', '1.0.0'));
  commit(remote, moduleFiles('acme-ntp', '2.0.0'));
  stubEnvironment(variables);
  const { install, versionInUse } = await openWithForge(
    pinning(`mod 'ntp', git: '${remote}', commit: '${id}'\nmod 'newest', git: '${remote}'`),
  );
  expect(await install()).toMatchObject([{ state: 'installed' }, { state: 'installed' }]);
  expect(await versionInUse()).toBe('1.0.0');
});

test('a removed submodule is still read under safe.bareRepository=explicit', () => {
  const top = temporaryRepository({});
  git(
    top,
    '-c',
    'protocol.file.allow=always',
    'submodule',
    '--quiet',
    'add',
    temporaryRepository({ a: '1' }),
    'm',
  );
  const id = commit(top);
  git(top, 'rm', '--quiet', 'm');
  stubEnvironment(EXPLICIT_BARE);
  expect(revisionTree(top, { top, commit: id }).readText('m/a')).toBe('1');
});

test.each([
  ['echo "xcode-select: note: No developer tools were found" >&2; exit 1', 'does not work: xcode-select'],
  ['echo "git version 2.29.3 (Apple Git-1)"', 'needs git 2.30 or later, but the git on the PATH is 2.29.3'],
  ['echo "git version 1.99.0"', 'is 1.99.0'],
])('where git is `%s`, revisions are refused and the example still opens', async (script, message) => {
  const bin = temporaryFolder({ git: `#!/bin/sh\n${script}\n` });
  chmodSync(join(bin, 'git'), 0o755);
  stubEnvironment({ PATH: bin });
  await expect(Repository.holding(bin)).rejects.toMatchObject({
    code: 'no-git',
    message: expect.stringContaining(message),
  });
  const folder = await exampleFolder(new Home(temporaryHome()), listExamples()[0]!.id);
  expect(['manifests', '.git'].map((name) => existsSync(join(folder, name)))).toEqual([true, false]);
});
