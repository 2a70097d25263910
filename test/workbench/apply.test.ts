import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openWorkbench, writeFiles } from '../support/workbench';

const INIT = 'site/shop/manifests/init.pp';
const WEB = 'site/shop/manifests/web.pp';
const FRONT = 'site/shop/manifests/http/front.pp';

const FILES = {
  'catwalk.yaml': 'puppet: 7\n',
  'environment.conf': 'modulepath = site\n',
  'manifests/site.pp': 'include shop\n',
  [INIT]: 'class shop { include shop::web }\n',
  [WEB]: 'class shop::web { }\n',
};

const insertion = (file: string, text: string, column = 1) => ({
  file,
  start: { line: 1, column },
  end: { line: 1, column },
  text,
});

async function open(more: Record<string, string | Uint8Array> = {}) {
  const { call, folder } = await openWorkbench({ ...FILES, ...more });
  return {
    call,
    folder,
    disk: (path: string) =>
      existsSync(join(folder, path)) ? readFileSync(join(folder, path), 'latin1') : null,
    drafts: async () =>
      Object.fromEntries((await call('drafts/list', {})).map(({ path, text }) => [path, text])),
    type: async (path: string, text: string) =>
      call('drafts/set', { path, text, baseId: (await call('files/read', { path })).contentId }),
    plan: () =>
      call('editor/plan-rename', {
        path: WEB,
        position: { line: 1, column: 8 },
        newName: 'shop::http::front',
      }),
  };
}

test('a rename saves itself and nothing that was typed, and one undo takes it back', async () => {
  const { call, folder, disk, drafts, type, plan } = await open();
  const typed = { [INIT]: 'class shop { include shop::web, half }\n', [WEB]: 'class shop::web { } # half\n' };
  for (const [path, text] of Object.entries(typed)) await type(path, text);

  const { undo } = await call('apply/files', await plan());
  expect([INIT, WEB, FRONT].map(disk)).toEqual([
    'class shop { include shop::http::front }\n',
    null,
    'class shop::http::front { }\n',
  ]);
  expect(await drafts()).toEqual({
    [INIT]: 'class shop { include shop::http::front, half }\n',
    [FRONT]: 'class shop::http::front { } # half\n',
  });

  await call('apply/files', undo);
  expect([disk(INIT), disk(WEB), await drafts()]).toEqual([FILES[INIT], FILES[WEB], typed]);
  expect(existsSync(join(folder, 'site/shop/manifests/http'))).toBe(false);
});

test('a rename changes nothing if one file has changed since the preview', async () => {
  const { call, folder, disk, plan } = await open();
  const planned = await plan();
  writeFiles(folder, { [INIT]: 'theirs' });
  await expect(call('apply/files', planned)).rejects.toThrow(`${INIT} has changed on disk`);
  expect([INIT, WEB, FRONT].map(disk)).toEqual(['theirs', FILES[WEB], null]);
});

test('a rename changes no other byte', async () => {
  const bytes = (name: string) => `# caf\xe9 caf\xc3\xa9\r\nclass shop {\n  include ${name}\r\n}\n`;
  const { call, disk, plan } = await open({
    'catwalk.yaml': 'puppet: 3\n',
    [INIT]: Buffer.from(bytes('shop::web'), 'latin1'),
  });
  await call('apply/files', await plan());
  expect(disk(INIT)).toBe(bytes('shop::http::front'));
});

test('a fix is saved, and its undo removes the file that it made', async () => {
  const { call, disk } = await open({ 'a.erb': Buffer.from('\ufeff<%= a %>\r\n') });
  const edits = [insertion('a.erb', '@', 6), insertion('data/new.yaml', 'a: 1\n')];
  const { undo } = await call('apply/edits', { edits });
  expect(['a.erb', 'data/new.yaml'].map(disk)).toEqual(['\xef\xbb\xbf<%= @a %>\r\n', 'a: 1\n']);
  await call('apply/files', undo);
  expect(['a.erb', 'data'].map(disk)).toEqual(['\xef\xbb\xbf<%= a %>\r\n', null]);
});

test('a fix that was checked with unsaved text stays unsaved with it', async () => {
  const { call, disk, drafts, type } = await open();
  await type(WEB, '# half\n');
  const { undo } = await call('apply/edits', {
    edits: [insertion(INIT, '# a\n'), insertion('new.yaml', 'a: 1')],
  });
  expect([disk(INIT), disk('new.yaml')]).toEqual([FILES[INIT], null]);
  expect(await drafts()).toEqual({ [WEB]: '# half\n', [INIT]: `# a\n${FILES[INIT]}`, 'new.yaml': 'a: 1' });
  await call('apply/files', undo);
  expect(await drafts()).toEqual({ [WEB]: '# half\n' });
});

test('an undo does not take what was typed or saved since', async () => {
  const { call, folder, disk, type } = await open();
  const { undo } = await call('apply/edits', {
    edits: [insertion(INIT, '# a\n'), insertion('new.yaml', 'a: 1')],
  });
  writeFiles(folder, { 'new.yaml': 'mine' });
  await expect(call('apply/files', undo)).rejects.toThrow('new.yaml has changed on disk');
  await type(INIT, 'typed');
  await expect(call('apply/files', undo)).rejects.toThrow(`${INIT} has been edited meanwhile`);
  expect([disk(INIT), disk('new.yaml')]).toEqual([`# a\n${FILES[INIT]}`, 'mine']);
});

test('a fix is neither shown nor made in a text other than the one that it was worked out for', async () => {
  const code = "class shop { file { '/a': ensur => file } }\n";
  const { call, disk, type } = await open({ [INIT]: code });
  const [node] = (await call('codebase/nodes', {})).nodes;
  const [diagnostic] = (await call('node/problems', { node: node! })).diagnostics;
  const [fix] = await call('explain/fixes', { node: node!, diagnostic: diagnostic! });
  const proposal = { edits: fix!.edits };

  await type(INIT, `# a comment that is longer than the way to the slip\n${code}`);
  const refusal = `${INIT} has changed since the fix was worked out`;
  await expect(call('edits/preview', { proposal })).rejects.toThrow(refusal);
  await expect(call('edits/effect', { proposal })).rejects.toThrow(refusal);
  await expect(call('apply/edits', proposal)).rejects.toThrow(refusal);

  await call('drafts/discard', { ids: [INIT] });
  await call('apply/edits', proposal);
  expect(disk(INIT)).toBe(code.replace('ensur', 'ensure'));
});

test('a preview reads as the editor does, with a byte order mark or in Latin-1', async () => {
  const { call } = await open({
    'marked.erb': Buffer.from('\ufeff<%= a %>\n'),
    'latin.erb': Buffer.from('Grüße <%= a %>\n', 'latin1'),
  });
  const edits = [insertion('marked.erb', '@', 6), insertion('latin.erb', '@', 11)];
  expect(await call('edits/preview', { proposal: { edits } })).toEqual([
    { path: 'marked.erb', before: '<%= a %>\n', after: '<%= @a %>\n' },
    { path: 'latin.erb', before: 'Grüße <%= a %>\n', after: 'Grüße <%= @a %>\n' },
  ]);
});
