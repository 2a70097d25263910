import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  openWorkbench,
  startWorkbench,
  temporaryFolder,
  temporaryRepository,
  writeFiles,
} from '../support/workbench';

const SITE = { 'manifests/site.pp': "notify { 'a': }\n" };

async function edit(before: string | Uint8Array, change: (text: string) => string) {
  const { call, folder } = await openWorkbench({ ...SITE, file: before });
  const { text, contentId } = await call('files/read', { path: 'file' });
  await call('files/save', { path: 'file', text: change(text), baseId: contentId });
  return readFileSync(join(folder, 'file'));
}

describe('a save', () => {
  test.each([
    ['UTF-8', (text: string) => Buffer.from(text)],
    ['a byte order mark', (text: string) => Buffer.from(`\uFEFF${text}`)],
    ['Latin-1', (text: string) => Buffer.from(text, 'latin1')],
    ['UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['big-endian UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('keeps %s', async (_, encode) => {
    expect(await edit(encode('# café\n'), (text) => `${text}ü`)).toEqual(encode('# café\nü'));
  });

  test.each([
    ['Latin-1 that ends in a letter', 'caf\xe9'],
    ['Windows-1252', '\x93a\x94 costs 3 \x80\r\n'],
    ['bytes that Windows-1252 lacks', '\x81\x8d \xe9\n'],
    ['Shift JIS', '# \x93\xfa\x96\x7b\x8c\xea\n'],
    ['UTF-8 with a stray byte', 'caf\xc3\xa9 and caf\xe9\n'],
    ['UTF-8 that is cut short', 'caf\xc3\xa9 \xc3'],
    ['a mark and a stray byte', '\xef\xbb\xbfcaf\xe9\n'],
    ['a false declaration', `<?xml encoding="UTF-8"?>${' '.repeat(5000)}\xe9\n`],
    ['terminal escapes', '\x1b[1m\xe9\x1b[0m\x07\n'],
    ['the start of a binary format', 'GIF89a \xe9\n'],
  ])('changes no other byte of %s', async (_, bytes) => {
    const saved = await edit(Buffer.from(bytes, 'latin1'), (text) => `${text}!`);
    expect(saved.toString('latin1')).toBe(`${bytes}!`);
  });

  test('keeps line ends, even mixed ones', async () => {
    expect(String(await edit('a\r\nb\r\n', () => 'a\nnew\nb\n'))).toBe('a\r\nnew\r\nb\r\n');
    expect(String(await edit('a\nb\r\nc\nd\n', () => 'new\nb\nc\nd'))).toBe('new\nb\r\nc\nd');
    expect(String(await edit('a\nb\r\nc\n', () => 'a\nedited\nc\n'))).toBe('a\nedited\r\nc\n');
  });

  test('refuses a character that the encoding cannot hold', async () => {
    await expect(edit(Buffer.from('é\n', 'latin1'), (text) => `${text}€`)).rejects.toThrow("'€' on line 2");
  });

  test.skipIf(process.platform === 'win32')(
    'keeps the mode and a link, and leaves nothing behind',
    async () => {
      const { call, folder } = await openWorkbench({ ...SITE, script: 'old' });
      chmodSync(join(folder, 'script'), 0o775);
      symlinkSync('script', join(folder, 'link'));
      await call('files/save', { path: 'link', text: 'new', baseId: null, overwrite: true });
      expect(readFileSync(join(folder, 'script'), 'utf8')).toBe('new');
      expect(statSync(join(folder, 'script')).mode & 0o777).toBe(0o775);
      expect(lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true);
      expect(readdirSync(folder).sort()).toEqual(['link', 'manifests', 'script']);
    },
  );

  test('does not overwrite a change on disk, and keeps the draft', async () => {
    const { call, folder } = await openWorkbench({ ...SITE, file: 'old' });
    const draft = {
      id: 'one',
      path: 'file',
      text: 'mine',
      baseId: (await call('files/read', { path: 'file' })).contentId,
    };
    await call('drafts/set', draft);
    writeFiles(folder, { file: 'theirs' });
    await expect(call('files/save', draft)).rejects.toMatchObject({ code: 'changed-on-disk' });
    expect([readFileSync(join(folder, 'file'), 'utf8'), await call('drafts/list', {})]).toEqual([
      'theirs',
      [draft],
    ]);
    await call('files/save', { ...draft, overwrite: true });
    expect([(await call('files/read', { path: 'file' })).text, await call('drafts/list', {})]).toEqual([
      'mine',
      [],
    ]);
  });
});

test('nothing outside the codebase is read or written', async () => {
  const outer = temporaryFolder({
    'secret/file': 'secret',
    'code/manifests/site.pp': '',
    'code/.git/config': '',
  });
  symlinkSync(join(outer, 'secret'), join(outer, 'code/link'));
  const { api } = await openWorkbench(join(outer, 'code'));
  for (const path of [
    '../secret/file',
    join(outer, 'secret/file'),
    'link/file',
    'link/new/file',
    '.git/config',
  ]) {
    const outcomes = await Promise.all([
      api.request('files/read', { path }),
      api.request('files/list', { path: join(path, '..') }),
      api.request('files/save', { path, text: 'x', baseId: null, overwrite: true }),
      api.request('files/create', { path: `${path}2`, kind: 'file' }),
      api.request('files/rename', { from: path, to: 'taken' }),
      api.request('files/rename', { from: 'manifests', to: `${path}2` }),
      api.request('files/delete', { path }),
      api.request('drafts/set', { path, text: '', baseId: null }),
    ]);
    expect(outcomes.filter(({ ok }) => ok)).toEqual([]);
  }
  expect(readdirSync(join(outer, 'secret'))).toEqual(['file']);
  expect(readFileSync(join(outer, 'secret/file'), 'utf8')).toBe('secret');
});

test('files are created, renamed with their drafts, and deleted into the trash', async () => {
  const { call, folder } = await openWorkbench(SITE);
  await call('files/create', { path: 'a/b/new.pp', kind: 'file' });
  await call('drafts/set', { path: 'a/b/new.pp', text: 'draft', baseId: null });
  await call('files/rename', { from: 'a', to: 'z' });
  expect(await call('drafts/list', {})).toMatchObject([{ path: 'z/b/new.pp', text: 'draft' }]);
  await expect(call('files/rename', { from: 'z', to: 'manifests' })).rejects.toMatchObject({
    code: 'already-exists',
  });
  await expect(call('files/rename', { from: 'z', to: 'z/b/z' })).rejects.toThrow('into itself');
  await expect(call('files/delete', { path: '' })).rejects.toMatchObject({ code: 'outside' });
  const { keptAt } = await call('files/delete', { path: 'z' });
  expect([existsSync(join(folder, 'z')), existsSync(join(keptAt, 'b/new.pp'))]).toEqual([false, true]);
  expect(await call('files/all', {})).toEqual(['manifests/site.pp']);
});

test('a draft outlives the process, and is not what files/read gives', async () => {
  const { call, folder } = await openWorkbench(SITE);
  const draft = { id: 'one', path: 'manifests/site.pp', text: 'unsaved', baseId: 'id' };
  await call('drafts/set', draft);
  const next = startWorkbench();
  await next.call('codebase/open', { path: folder });
  expect(await next.call('drafts/list', {})).toEqual([draft]);
  expect((await next.call('files/read', { path: draft.path })).text).toBe(SITE['manifests/site.pp']);
});

test('a file from a revision is read-only, and a binary file is refused', async () => {
  const { call } = await openWorkbench(temporaryRepository({ ...SITE, bin: '\0' }, { other: { file: 'x' } }));
  expect(await call('files/read', { path: 'file', rev: 'other' })).toMatchObject({
    text: 'x',
    readOnly: true,
  });
  await expect(call('files/read', { path: 'bin' })).rejects.toMatchObject({ code: 'binary-file' });
});

test('search sees drafts, and takes words and patterns', async () => {
  const { call } = await openWorkbench({ ...SITE, 'a.txt': 'x\r\n Port ports p.rt', bin: 'port\0' });
  await call('drafts/set', { path: 'b.txt', text: 'port', baseId: null });
  const places = async (query: string, options = {}) =>
    (await call('files/search', { query, ...options })).matches.map((m) => `${m.path}:${m.line}:${m.column}`);
  expect(await places('port')).toEqual(['a.txt:2:2', 'a.txt:2:7', 'b.txt:1:1']);
  expect(await places('port', { wholeWord: true, matchCase: true })).toEqual(['b.txt:1:1']);
  expect(await places('p.rt')).toEqual(['a.txt:2:13']);
  expect(await places('^p.rt$', { regex: true })).toEqual(['b.txt:1:1']);
  await expect(places('(', { regex: true })).rejects.toMatchObject({ code: 'bad-pattern' });
});

test('a draft compiles as it would once saved', async () => {
  const path = 'manifests/site.pp';
  const { call } = await openWorkbench({ [path]: Buffer.from('# café\n', 'latin1') });
  const { contentId: baseId } = await call('files/read', { path });
  const problemsWith = async (text: string) => {
    await call('drafts/set', { path, text, baseId });
    return (await call('node/problems', { node: 'a' })).diagnostics.map(({ message }) => message).join();
  };
  expect(await problemsWith("# café\nnotify { 'a': }")).toContain('0xE9 is not UTF-8');
  expect(await problemsWith("# cafe\nnotify { 'a': }")).toBe('');
});

test('facts in a guessed encoding are named, and those in a certain one are not', async () => {
  const text = '{\n"site": "Zürich"}';
  const { call } = await openWorkbench({
    ...SITE,
    'facts/a.example.com.json': Buffer.from(text, 'latin1'),
    'facts/b.example.com.json': Buffer.from(`\uFEFF${text}`, 'utf16le'),
    'facts/c.example.com.json': text,
  });
  const problemsOf = async (name: string) =>
    (await call('node/problems', { node: `${name}.example.com` })).diagnostics;
  expect(await problemsOf('a')).toMatchObject([
    { code: 'guessed-encoding', file: 'facts/a.example.com.json', line: 2 },
  ]);
  expect([await problemsOf('b'), await problemsOf('c')]).toEqual([[], []]);
});
