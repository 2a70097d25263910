import { chmodSync, chownSync, linkSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { readlinkSync, statSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { contentIdOf } from '../../src-main/source';
import * as atomic from '../../src-main/storage/atomic-write';
import { FolderWriter, type FileChange } from '../../src-main/workbench/files/folder-writer';
import { editedText } from '../../src-shared/edits';
import { temporaryFolder, writeFiles } from '../support/workbench';

const FILES = { a: 'old a', b: 'old b', c: 'old c' };

const change = (path: string, more: Partial<FileChange> = {}): FileChange => ({
  path,
  data: Buffer.from(`new ${path}`),
  baseId: contentIdOf(Buffer.from(`old ${path}`)),
  ...more,
});

const CHANGES = [
  change('a'),
  change('made/here/d', { baseId: null }),
  change('b', { movesTo: 'moved/b' }),
  change('c'),
];

function open() {
  const root = realpathSync(temporaryFolder());
  writeFiles(root, FILES);
  const contents = () =>
    Object.fromEntries(
      readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
        const file = join(entry.parentPath, entry.name);
        const path = relative(root, file).replaceAll('\\', '/');
        return [path, entry.isDirectory() ? 'folder' : readFileSync(file, 'utf8')];
      }),
    );
  return { root, contents, writer: new FolderWriter(root), at: (path: string) => join(root, path) };
}

const diskError = (code: string) => Object.assign(new Error(code), { code, syscall: 'write' });

afterEach(() => void vi.restoreAllMocks());

test('edits, moves and new files are written together', () => {
  const { writer, contents } = open();
  expect(writer.write(CHANGES)).toEqual(['moved', 'made/here', 'made']);
  expect(contents()).toEqual({
    a: 'new a',
    c: 'new c',
    made: 'folder',
    'made/here': 'folder',
    'made/here/d': 'new made/here/d',
    moved: 'folder',
    'moved/b': 'new b',
  });
});

describe('no file is written', () => {
  test.each<[string, (root: string) => void, string]>([
    ['one has changed on disk', (root) => writeFiles(root, { c: 'theirs' }), 'c has changed on disk'],
    ['one is read-only', (root) => chmodSync(join(root, 'c'), 0o444), 'c is read-only'],
    ['a new one exists', (root) => writeFiles(root, { 'made/here/d': '' }), 'made/here/d has changed'],
    ["a move's place is taken", (root) => writeFiles(root, { 'moved/b': '' }), 'moved/b exists already'],
    ['a file is where a folder must be', (root) => writeFiles(root, { moved: '' }), 'path is a file'],
  ])('if %s', (_, prepare, reason) => {
    const { writer, contents, root } = open();
    prepare(root);
    const before = contents();
    expect(() => writer.write(CHANGES)).toThrow(reason);
    expect(contents()).toEqual(before);
  });

  test.each([1, 2, 3, 4, 5])('if rename number %i fails', (failing) => {
    const { writer, contents } = open();
    const rename = atomic.renamePatiently;
    let count = 0;
    vi.spyOn(atomic, 'renamePatiently').mockImplementation((from, to) => {
      if (++count === failing) throw diskError('ENOSPC');
      rename(from, to);
    });
    expect(() => writer.write(CHANGES)).toThrow('the disk is full');
    expect(contents()).toEqual(FILES);
  });

  test('if two names of one file get different edits', () => {
    const { writer, at, contents } = open();
    linkSync(at('a'), at('twin'));
    const twin = change('a', { path: 'twin', data: Buffer.from('other') });
    expect(() => writer.write([change('a'), twin])).toThrow('a and twin are one file');
    expect(contents().a).toBe('old a');
  });
});

test('a change that cannot be taken back is named', () => {
  const { writer } = open();
  const rename = atomic.renamePatiently;
  vi.spyOn(atomic, 'renamePatiently')
    .mockImplementation(() => {
      throw diskError('EROFS');
    })
    .mockImplementationOnce(rename);
  expect(() => writer.write([change('a'), change('b')])).toThrow(
    'Could not save b: the disk is read-only. The change to a could not be taken back.',
  );
});

describe.skipIf(process.platform === 'win32')('a write keeps', () => {
  test('hard links, symbolic links and the mode', () => {
    const { writer, at, contents } = open();
    linkSync(at('a'), at('twin'));
    symlinkSync('b', at('link'));
    chmodSync(at('b'), 0o750);
    writer.write([change('a', { data: Buffer.from('x') }), change('b', { path: 'link' })]);
    expect(contents()).toMatchObject({ a: 'x', twin: 'x', b: 'new b' });
    expect([readlinkSync(at('link')), statSync(at('b')).mode & 0o777]).toEqual(['b', 0o750]);
  });

  test.runIf(process.getuid?.() === 0)('the owner', () => {
    const { writer, at } = open();
    chownSync(at('a'), 1234, 4321);
    writer.write([change('a')]);
    expect(statSync(at('a'))).toMatchObject({ uid: 1234, gid: 4321 });
  });

  test('the file itself, where a copy cannot be given to its owner', () => {
    const { writer, at, contents } = open();
    const { ino } = statSync(at('a'));
    vi.spyOn(atomic, 'writeTemporary').mockImplementation(() => {
      throw diskError('EPERM');
    });
    writer.write([change('a')]);
    expect([contents().a, statSync(at('a')).ino]).toEqual(['new a', ino]);
  });
});

test.each([
  [1, 'new\r\na\r\nb\nc\r\n'],
  [2, 'a\r\nnew\nb\nc\r\n'],
  [4, 'a\r\nb\nc\r\nnew\r\n'],
])('a line that is put in at line %i ends as its neighbour does', (line, expected) => {
  const place = { line, column: 1 };
  expect(editedText('a\r\nb\nc\r\n', [{ file: 'f', start: place, end: place, text: 'new\n' }])).toBe(
    expected,
  );
});
