import { chmodSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Caches, filesBelow, folderTree, type SourceTree } from '../../src-main/source';
import { deployedWorkTree, revisionTree } from '../../src-main/source/git';
import { commit, git, temporaryFolder, temporaryRepository, writeFiles } from '../support/workbench';

const head = (top: string) => revisionTree(top, { top, commit: git(top, 'rev-parse', 'HEAD') });
const working = (top: string) => deployedWorkTree(top, [], new Caches())!.tree;

const contentsOf = (tree: SourceTree) =>
  Object.fromEntries(filesBelow(tree, '').map((path) => [path, [tree.readText(path), tree.contentId(path)]]));

function cloneOf(origin: string, ...settings: string[]) {
  const folder = temporaryFolder();
  git(folder, 'clone', '--quiet', ...settings.flatMap((setting) => ['--config', setting]), origin, '.');
  return folder;
}

const serverCheckoutOf = (origin: string) =>
  folderTree(cloneOf(origin, 'core.autocrlf=false', 'core.eol=lf'));

const PIECES = ['word ', 'é', '\n', '\n', '\r\n', '$Id$', '$Id: 12 $', '$Id: a.pp,v 1.2 $', 'x'.repeat(130)];
const ODD_PIECES = ['\r', '\0', '\x01', '\x1a', '\t', '$'];
const text = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...PIECES), weight: 8 }, fc.constantFrom(...ODD_PIECES)))
  .map((pieces) => pieces.join(''));
const attributes = fc
  .tuple(
    fc.constantFrom('', '', 'text', '-text', 'text=auto', 'binary', 'crlf', 'crlf=input', 'windows'),
    fc.constantFrom('', '', 'eol=lf', 'eol=crlf'),
    fc.constantFrom('', '', 'ident'),
  )
  .map((words) => words.join(' '));

test.each([
  ['core.autocrlf=true', 'sha1', 1],
  ['core.autocrlf=input', 'sha256', 2],
  ['core.autocrlf=false', 'sha1', 3],
  ['core.eol=crlf', 'sha256', 4],
])('with %s and %s, both sides are what git checks out on a server', (setting, format, seed) => {
  const files = fc
    .sample(fc.record({ stored: text, edited: text, attributes }), { seed, numRuns: 300 })
    .map((file, index) => ({ ...file, path: `d/f${index}` }));
  const origin = temporaryFolder();
  git(origin, 'init', '--quiet', `--object-format=${format}`);
  // The attributes come later, so that some blobs are not normalised.
  commit(origin, Object.fromEntries(files.map(({ path, stored }) => [path, stored])));
  writeFiles(origin, {
    '.gitattributes': '[attr]windows text eol=crlf\n',
    'd/.gitattributes': files.map((file) => `${file.path.slice(2)} ${file.attributes}\n`).join(''),
  });
  git(origin, 'add', '.gitattributes', 'd/.gitattributes');
  git(origin, 'commit', '--quiet', '--message', 'Add attributes');

  const clone = cloneOf(origin, setting);
  const deployed = contentsOf(serverCheckoutOf(origin));
  expect(contentsOf(head(clone))).toEqual(deployed);
  expect(contentsOf(working(clone))).toEqual(deployed);

  writeFiles(clone, Object.fromEntries(files.map(({ path, edited }) => [path, `edited${edited}`])));
  writeFiles(clone, { 'd/new': 'one\r\ntwo\r\n' });
  const predicted = contentsOf(working(clone));
  commit(clone);
  expect(predicted).toEqual(contentsOf(serverCheckoutOf(clone)));
});

test.each([
  'UTF-16',
  'UTF-16LE',
  'UTF-16BE',
  'UTF-16LE-BOM',
  'UTF-32',
  'ISO-8859-1',
  'CP1252',
  'SHIFT-JIS',
  'none-such',
])('working-tree-encoding=%s is applied as git does', (encoding) => {
  const origin = temporaryRepository({ 'a.ps1': 'é\n', 'b.ps1': '日本\n', 'c.ps1': '' });
  writeFiles(origin, { '.gitattributes': `*.ps1 eol=crlf working-tree-encoding=${encoding}\n` });
  const id = git(origin, 'hash-object', '-w', '.gitattributes');
  git(origin, 'update-index', '--add', '--cacheinfo', `100644,${id},.gitattributes`);
  git(origin, 'update-ref', 'HEAD', git(origin, 'commit-tree', '-m', 'Encode', git(origin, 'write-tree')));
  const clone = cloneOf(origin);
  const deployed = contentsOf(folderTree(clone));
  expect([contentsOf(head(clone)), contentsOf(working(clone))]).toEqual([deployed, deployed]);
});

test("a clone's own attributes do not reach the server", () => {
  const clone = cloneOf(
    temporaryRepository({ a: '1\n', b: '2\n', c: '3\n', '.gitattributes': 'c eol=crlf' }),
  );
  writeFiles(clone, { '.git/info/attributes': 'a eol=crlf\nc -text', '.git/mine': 'b eol=crlf' });
  git(clone, 'config', 'core.attributesFile', join(clone, '.git/mine'));
  writeFiles(clone, { a: null, b: null, c: null });
  git(clone, 'checkout', '--quiet', '.');
  const texts = (tree: SourceTree) => ['a', 'b', 'c'].map((path) => tree.readText(path));
  expect(texts(folderTree(clone))).toEqual(['1\r\n', '2\r\n', '3\n']);
  expect([texts(head(clone)), texts(working(clone))]).toEqual(Array(2).fill(['1\n', '2\n', '3\r\n']));
});

test('a codebase in a subfolder follows the attributes above it, and its ignored files stay as they are', () => {
  const origin = temporaryRepository({ 'p/a.ps1': '1\n', 'p/b': '2\n', '.gitignore': 'c\n' });
  commit(origin, { '.gitattributes': '*.ps1 eol=crlf' });
  const clone = cloneOf(origin, 'core.autocrlf=true');
  writeFiles(clone, { 'p/c': '3\r\n' });
  const tree = working(join(clone, 'p'));
  expect(['a.ps1', 'b', 'c'].map((path) => tree.readText(path))).toEqual(['1\r\n', '2\n', '3\r\n']);
});

test('links and modes are taken from git where the disk has none', () => {
  const origin = temporaryRepository({ 'site/a': 'text', run: '' });
  symlinkSync('site', join(origin, 'modules'));
  commit(origin);
  const clone = cloneOf(origin, 'core.symlinks=false');
  git(clone, 'config', 'core.fileMode', 'false');
  chmodSync(join(clone, 'run'), 0o755);
  expect(readFileSync(join(clone, 'modules'), 'utf8')).toBe('site');
  expect([working(clone).readText('modules/a'), working(clone).isExecutable('run')]).toEqual(['text', false]);
});

test('a submodule has its own settings and attributes', () => {
  const module = temporaryRepository({ a: '1\n', b: '2\n', '.gitattributes': 'b eol=crlf\n' });
  const top = temporaryRepository({ '.gitattributes': 'a eol=crlf\n' });
  renameSync(cloneOf(module, 'core.autocrlf=true'), join(top, 'm'));
  commit(top);
  const texts = (tree: SourceTree) => [tree.readText('m/a'), tree.readText('m/b')];
  expect([texts(head(top)), texts(working(top))]).toEqual(Array(2).fill(['1\n', '2\r\n']));
});
