import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { Home } from '../../src-main/storage/home';
import { digestOf } from '../../src-main/storage/store';
import { isLooseFolder } from '../../src-main/workbench/enclosing';
import { CLI } from '../support/cli';
import { writeFiles } from '../support/git';
import { COMMON, eventually, SHOP, SITE, startEditor, WEB, type TestEditor } from './support';
import { metadata } from '../support/metadata';

const NODE_DATA = 'data/nodes/web2.yaml';
const LINKED = 'site/shared/manifests/init.pp';
const SHARED = 'class shared { notice($profile::web::port) }\n';
const MARKED = 'site/profile/manifests/marked.pp';
const DEPLOYED = 'modules/ntp/manifests/init.pp';
const WHOLE = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } };

let editor: TestEditor;

beforeAll(async () => {
  editor = await startEditor({
    ...SHOP,
    [SITE]: "node 'web1' { include profile::web, shared }\n",
    [COMMON]: `${SHOP[COMMON]}profile::web::pass: tiger\npin: zebra\nurl: "x://%{lookup('pin')}@h"\n`,
    [MARKED]: '\ufeffclass profile::marked {}\n',
    'src/shared/manifests/init.pp': SHARED,
    'src/shared/manifests/part.pp': 'class shared::part {}\n',
    Puppetfile: "mod 'example-ntp', '2.0.0'\n",
    'modules/ntp/metadata.json': metadata({ name: 'example-ntp', version: '1.0.0' }),
    [DEPLOYED]: 'class ntp {}\n',
    '../ntp/metadata.json': metadata({ name: 'example-ntp', version: '2.0.0' }),
    '../ntp/manifests/init.pp': 'class ntp {}\n',
    '../fresh/.git/HEAD': '',
    '../loose/try.pp': '',
  });
  symlinkSync('web2.yaml', join(editor.root, 'data/nodes/web1.yaml'));
  symlinkSync('../src/shared', join(editor.root, 'site/shared'));
  symlinkSync(editor.root, join(editor.root, '../alias'));
});
afterEach(() => editor.reset());
afterAll(() => editor.stop());

const codesIn = (path: string) => editor.diagnostics(path)?.map(({ code }) => code);
const hintsIn = async (path: string) =>
  (await editor.ask('textDocument/inlayHint', { ...editor.at(path, ''), range: WHOLE })).map(
    ({ label }) => label,
  );
const renamePort = () =>
  editor.ask('textDocument/rename', { ...editor.at(WEB, 'Integer $po|rt'), newName: 'number' });

test('unsaved text counts under every name that links give its file', async () => {
  editor.type(NODE_DATA, 'profile::web::port: 81\n');
  expect(await hintsIn(WEB)).toContain('$port = 81');
  editor.type(LINKED, "class shared { fail('boom') }\n");
  await eventually(() => expect(codesIn(LINKED)).toEqual(['fail']));
});

test('a rename edits a file once, whatever names it has, and where it is open', async () => {
  editor.type(LINKED, `# Unsaved.\n${SHARED}`);
  const edit = await renamePort();
  const edited = edit.documentChanges.map(({ textDocument }) => textDocument.uri);
  expect(edited.filter((uri) => uri.includes('/shared/'))).toEqual([editor.uriOf(LINKED)]);
  expect(edited.filter((uri) => uri.includes('/nodes/'))).toHaveLength(1);
  editor.apply(edit);
  expect(editor.textOf(LINKED)).toBe(`# Unsaved.\n${SHARED.replace('port', 'number')}`);
});

test('a file of a linked module is edited under the name by which it moves', async () => {
  editor.type(SITE, "node 'web1' { include shared::part }\n");
  const rename = () =>
    editor.ask('textDocument/rename', { ...editor.at(SITE, 'pa|rt'), newName: 'shared::piece' });
  editor.apply(await rename());
  expect(editor.textOf('site/shared/manifests/piece.pp')).toBe('class shared::piece {}\n');
  editor.reset();
  editor.type(SITE, "node 'web1' { include shared::part }\n");
  editor.type('src/shared/manifests/part.pp');
  await expect(rename()).rejects.toThrow('would move, but is open as src/shared/manifests/part.pp');
});

test('a file that was open twice is still followed when one is closed', async () => {
  editor.type(WEB);
  editor.type(`../alias/${WEB}`);
  editor.close(`../alias/${WEB}`);
  editor.type(WEB, "class profile::web { fail('boom') }\n");
  await eventually(() => expect(codesIn(WEB)).toEqual(['fail']));
});

test('no edit is placed after a carriage return that editors count differently', async () => {
  editor.type('site/profile/templates/port.erb', 'a\rb\n<%= @port %>\n');
  await expect(renamePort()).rejects.toThrow('port.erb:1 has a carriage return by itself');
});

test('a slip is mended in a file that was saved with a byte order mark', async () => {
  editor.type(MARKED, 'class profile::marked { notice(1 2) }\n');
  const [repair] = await editor.fixes(MARKED, '1 2');
  editor.apply(repair.edit);
  expect(editor.textOf(MARKED)).toBe('class profile::marked { notice(1, 2) }\n');
});

test('what goes into a secret is masked, with all that is made of it, also while the code is half typed', async () => {
  const manifest = (typed: string) => `class profile::web ($port, $pass, $key = Sensitive('koala')) {
  $pin = lookup('pin')
  $loud = upcase($pass)
  $url = lookup('url')
  notice($url)
  ${typed}
  file { '/a': content => Sensitive("\${pin}:\${loud}"), owner => $port }
}
`;
  const said = async () =>
    [
      ...(await hintsIn(WEB)),
      ...(await Promise.all(
        ['profile::w|eb', '$pa|ss', '$pi|n', '$lo|ud', "'ur|l'"].map((at) => editor.hover(WEB, at)),
      )),
    ].join('\n');
  editor.type(WEB, manifest(''));
  expect(await said()).toMatch(/\$port = 8080[^]*\$loud = .*redacted/);
  expect(await said()).not.toMatch(/tiger|zebra|koala/i);
  editor.type(WEB, manifest('if {'));
  expect(await said()).toContain('Values are shown once web1 has no syntax error.');
  expect(await said()).not.toMatch(/tiger|zebra|koala/i);
});

test('a module that another process stores takes effect, and the deployed file that it replaces says so', async () => {
  editor.type(DEPLOYED, 'class ntp { {{{\n');
  await eventually(() => expect(codesIn(DEPLOYED)).toContain('syntax'));
  execFileSync(process.execPath, [CLI, 'modules', 'add', join(editor.root, '../ntp')], {
    env: { ...process.env, CATWALK_HOME: editor.home },
  });
  await eventually(() =>
    expect(editor.diagnostics(DEPLOYED)).toMatchObject([
      {
        severity: 2,
        message: expect.stringContaining('This file is not read. The deployed modules/ntp (1.0.0)'),
      },
    ]),
  );
  expect(await editor.hover(DEPLOYED, 'nt|p')).toBeUndefined();
});

test('settings that the window stores take effect', async () => {
  editor.type(SITE, "node 'web1' { $where = $server_facts['environment'] notice($where) }\n");
  expect(await hintsIn(SITE)).toEqual(["$where = 'production'"]);
  const settings = new Home(editor.home).store('codebases', digestOf(editor.root), 'settings');
  settings.set('settings', { environment: 'staging' });
  await eventually(async () => expect(await hintsIn(SITE)).toEqual(["$where = 'staging'"]));
});

test('the first manifest of a folder is served once it is saved', async () => {
  const path = '../fresh/first.pp';
  editor.type(path, '');
  editor.type(path, 'notice(1');
  expect(await editor.ask('textDocument/documentSymbol', editor.at(path, ''))).toBeNull();
  writeFiles(editor.root, { [path]: 'notice(1' });
  await editor.connection.sendNotification('textDocument/didSave', editor.at(path, ''));
  await eventually(() => expect(codesIn(path)).toContain('syntax'));
});

test('a folder is not watched in depth just because a manifest lies in it', () => {
  expect(['../loose', '../fresh', ''].map((path) => isLooseFolder(join(editor.root, path)))).toEqual([
    true,
    false,
    false,
  ]);
});
