import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver/node';
import { Lines } from '../../src-main/hosts/lsp/lines';
import { CLI } from '../support/cli';
import { BASE, COMMON, eventually, SHOP, SITE, startEditor, WEB } from './support';
import { metadata } from '../support/metadata';

async function editorFor(...given: Parameters<typeof startEditor>) {
  const editor = await startEditor(...given);
  onTestFinished(async () => void (await editor.stop()));
  return editor;
}

const below = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

const textsBelow = (folder: string) =>
  (readdirSync(folder, { recursive: true }) as string[])
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => readFileSync(join(folder, name), 'latin1'));

test.each([
  ['utf-8', 7],
  ['utf-16', 4],
  ['utf-32', 3],
] as const)('columns in %s', (encoding, character) => {
  const lines = new Lines('\ufeffa\r\né😀 b', encoding);
  expect(lines.position({ line: 2, column: 5 })).toEqual({ line: 1, character });
  expect(lines.fromClient({ line: 1, character })).toEqual({ line: 2, column: 5 });
  expect(lines.fromClient(lines.position({ line: 1, column: 2 }))).toEqual({ line: 1, column: 2 });
  expect(lines.position({ line: 9, column: 1 })).toEqual({ line: 1, character: character + 1 });
});

test('a client with no capabilities but its encoding gets plain answers, and no edit in silence', async () => {
  const windows = 'class profile::marked {\r\n  # é\r\n  $x = "é ${profile::web::port}"\r\n}\r\n';
  const editor = await editorFor(SHOP, {
    capabilities: { general: { positionEncodings: ['utf-7', 'utf-8'] } },
  });
  expect(editor.offered).toMatchObject({ positionEncoding: 'utf-8', renameProvider: true });
  await eventually(async () =>
    expect(await editor.hover(WEB, '😀 ${po|rt}')).toContain(
      'on web1\n\n80\n\nFrom Hiera: profile::web::port (Common) data/common.yaml:1',
    ),
  );
  expect(await editor.ask('textDocument/documentSymbol', editor.at(WEB, ''))).toContainEqual(
    expect.objectContaining({ name: '$port', containerName: 'profile::web' }),
  );
  await eventually(() =>
    expect(editor.diagnostics(WEB)).toMatchObject([{ range: { start: { line: 6 }, end: { line: 6 } } }]),
  );

  const rename = (marked: string, newName: string) =>
    editor.ask('textDocument/rename', { ...editor.at(WEB, marked), newName });
  await expect(rename('profile::we|b', 'profile::shop')).rejects.toThrow(`This editor cannot rename ${WEB}`);
  const latin = 'site/profile/templates/latin.erb';
  writeFileSync(join(editor.root, latin), Buffer.from('café <%= scope["profile::web::port"] %>\n', 'latin1'));
  writeFileSync(join(editor.root, 'site/profile/manifests/marked.pp'), windows);
  const { changes } = await eventually(async () => {
    const edit = await rename('😀 ${po|rt}', 'number');
    expect(Object.keys(edit.changes)).toHaveLength(6);
    return edit;
  });
  expect(changes[editor.uriOf(latin)]).toEqual([
    { newText: 'number', range: { start: { line: 0, character: 31 }, end: { line: 0, character: 35 } } },
  ]);
  editor.apply({ changes });
  expect(editor.textOf(WEB)).toContain('"é😀 ${number}"');
  expect(editor.textOf('site/profile/manifests/marked.pp')).toBe(windows.replace('port', 'number'));
  editor.reset();

  editor.type(
    WEB,
    "class profile::web ($port) {\nnotify { 'a': }\nnotify { 'b': require => Notify['a'] }\nif $port == 80 { Notify['b'] -> Notify['a'] }\n}",
  );
  const fixes = await editor.fixes(WEB, "'b': require");
  expect(fixes.find(({ title }) => title.includes('(but it would change web2'))).toMatchObject({
    isPreferred: false,
    edit: { changes: {} },
  });
  await eventually(() => expect(editor.diagnostics(WEB)?.[0]?.message).toMatch(/web\.pp:\d: Step 1/));
  await editor.run('catwalk.showGraph');
  expect(editor.all('window/showMessage').at(-1).message).toContain('http://127.0.0.1:');
  expect(new Set(editor.heard.map(({ method }) => method))).toEqual(
    new Set(['textDocument/publishDiagnostics', 'window/showMessage']),
  );
});

test('secrets stay masked, unsaved text is not stored, and standard output is only the protocol', async () => {
  const [long, short] = [`Zq81${'xK4mPw9'.repeat(200)}`, 'tiger'];
  const editor = await startEditor({
    ...SHOP,
    [COMMON]: `${SHOP[COMMON]}profile::base::token: ${long}\npin: ${short}\n`,
  });
  editor.type(WEB);
  editor.type(
    BASE,
    `class profile::base (String $token) {
  $pin = lookup('pin')
  $loud = upcase($pin)
  $all = { 'token' => $token, 'unsaved-marker' => $loud }
  case $token { 'a': { notice(1) } default: {} }
  file { '/a': content => Sensitive($token) }
  file { '/b': content => Sensitive($pin), owner => $all['token'], mode => $loud }
}
`,
  );
  for (const marked of ['String $tok|en', '$pi|n =', "('pi|n')", '$lo|ud =', '$al|l =', "$al|l['"])
    await eventually(async () => expect(await editor.hover(BASE, marked)).toContain('redacted'));
  const range = { start: { line: 0, character: 0 }, end: { line: 9, character: 0 } };
  expect(await editor.ask('textDocument/inlayHint', { ...editor.at(BASE, ''), range })).toHaveLength(4);
  await editor.ask('textDocument/codeLens', editor.at(BASE, ''));
  await eventually(() =>
    expect(editor.diagnostics(BASE)).toContainEqual(expect.objectContaining({ code: 'not-run' })),
  );

  expect(textsBelow(editor.home).join()).not.toMatch(/unsaved-marker/);
  expect(await editor.stop()).toBe(0);
  let rest = Buffer.concat(editor.output.stdout).toString('latin1');
  expect(rest).not.toMatch(/Zq81|xK4m|tiger/i);
  while (rest !== '') {
    const [header, length] = /^Content-Length: (\d+)\r\n\r\n/.exec(rest)!;
    rest = rest.slice(header.length + Number(length));
  }
  expect(editor.output.stderr).toBe('');
});

test('codebases are found inside a larger repository and through a link, and folders come and go', async () => {
  const small = (name: string) => ({
    [SITE]: `class ${name} {}\nnode '${name}' { $who = '${name}' notice($who) }\n`,
  });
  const editor = await editorFor(
    {
      ...below('repo/ops/puppet', small('inner')),
      ...below('other', small('other')),
      'repo/.git/HEAD': '',
      'repo/ci.yaml': 'a: [',
    },
    { folders: ['repo'] },
  );
  symlinkSync('other', join(editor.root, 'link'));
  editor.type('repo/ci.yaml');
  expect(await editor.ask('textDocument/documentSymbol', editor.at('repo/ci.yaml', ''))).toBeNull();
  await eventually(async () =>
    expect(await editor.hover(`repo/ops/puppet/${SITE}`, '($wh|o)')).toContain('on inner'),
  );
  const folder = { name: 'link', uri: editor.uriOf('link') };
  const change = (event) =>
    editor.connection.sendNotification('workspace/didChangeWorkspaceFolders', { event });
  const classes = async () =>
    (await editor.ask('workspace/symbol', { query: '' }))
      .filter(({ kind }) => kind === 5)
      .map(({ location }) => editor.shown(location));
  await change({ added: [folder], removed: [] });
  expect(await classes()).toEqual([`repo/ops/puppet/${SITE}:1 inner`, `link/${SITE}:1 other`]);
  await change({ added: [], removed: [folder] });
  expect(await classes()).toEqual([`repo/ops/puppet/${SITE}:1 inner`]);

  const unsaved = 'repo/ops/puppet/manifests/new/more.pp';
  editor.type(unsaved, 'include nowhere');
  await eventually(() => expect(editor.diagnostics(unsaved)?.[0]?.code).toBe('unknown-class'));
  expect(editor.diagnostics('repo/ci.yaml')).toBeUndefined();
});

test('a runaway compile holds up no answer, can be cancelled, and is reported as not evaluated', async () => {
  const editor = await editorFor(SHOP);
  await eventually(async () => expect(await editor.hover(WEB, '$po|rt ==')).toContain('on web1'));
  editor.type(
    WEB,
    SHOP[WEB].replace(
      '  if ',
      '  Integer[1, 99999].each |$a| { Integer[1, 99999].each |$b| { $c = $a } }\n  if ',
    ),
  );

  const source = new CancellationTokenSource();
  const hints = editor.ask('textDocument/inlayHint', editor.at(WEB, ''), source.token);
  const [found] = await editor.ask('textDocument/definition', editor.at(WEB, '$addr|ess }'));
  expect(editor.shown(found)).toBe(`${WEB}:6 $address`);
  expect(await editor.hover(WEB, 'ep|p(')).toContain('epp(');
  source.cancel();
  await expect(hints).rejects.toMatchObject({ code: LSPErrorCodes.RequestCancelled });
  expect(await editor.hover(WEB, '$po|rt ==')).toContain('web1 has not been compiled yet.');
  await eventually(() => expect(editor.diagnostics(WEB)).toMatchObject([{ code: 'compiling' }]));
  const { token, value } = editor.all('$/progress').findLast(({ value }) => value.kind === 'begin');
  expect(value).toMatchObject({ title: 'Compiling web1', cancellable: true });
  await editor.connection.sendNotification('window/workDoneProgress/cancel', { token });
  await eventually(() =>
    expect(editor.diagnostics(WEB)).toMatchObject([
      { severity: 2, message: 'web1 was not compiled. Cancelled.' },
    ]),
  );
  expect(editor.all('$/progress')).toContainEqual({ token, value: { kind: 'end' } });

  editor.type(WEB, '\0class {{{ "');
  await eventually(() => expect(editor.diagnostics(WEB)?.[0]?.code).toBe('syntax'));
  editor.type(WEB, SHOP[WEB]);
  await eventually(async () => expect(await editor.hover(WEB, '$po|rt ==')).toContain('on web1'));
});

test("a pinned module's file is shown as a read-only copy, from which one can go on", async () => {
  const editor = await startEditor({
    [SITE]: 'include ntp\n',
    Puppetfile: "mod 'example-ntp', '1.0.0'\n",
    '../ntp/metadata.json': metadata({ name: 'example-ntp', version: '1.0.0' }),
    '../ntp/manifests/init.pp': 'class ntp { include ntp::config }\n',
    '../ntp/manifests/config.pp': 'class ntp::config {}\n',
  });
  execFileSync(process.execPath, [CLI, 'modules', 'add', join(editor.root, '../ntp')], {
    env: { ...process.env, CATWALK_HOME: editor.home },
  });
  const [{ uri }] = await editor.ask('textDocument/definition', editor.at(SITE, 'nt|p'));
  const text = readFileSync(fileURLToPath(uri), 'utf8');
  expect([text, statSync(fileURLToPath(uri)).mode & 0o222]).toEqual([
    'class ntp { include ntp::config }\n',
    0,
  ]);
  await editor.connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, text, version: 1, languageId: 'puppet' },
  });
  const [next] = await editor.ask('textDocument/definition', {
    textDocument: { uri },
    position: { line: 0, character: 26 },
  });
  expect(next.uri).toBe(uri.replace('init.pp', 'config.pp'));
  expect(readdirSync(editor.root).sort()).toEqual(['Puppetfile', 'manifests']);
  await editor.stop();
  expect(existsSync(fileURLToPath(uri))).toBe(false);
});
