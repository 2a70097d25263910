import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { valueOf } from '../../src-shared/failure';
import { catwalk } from '../support/cli';
import { connectTo } from '../support/socket';
import { BASE, COMMON, eventually, SHOP, SITE, startEditor, WEB, type TestEditor } from './support';

const SPARE = 'site/profile/manifests/spare.pp';
const [EPP, ERB] = ['site/profile/templates/web.epp', 'site/profile/templates/port.erb'];
const WHOLE = { start: { line: 0, character: 0 }, end: { line: 999, character: 0 } };

let editor: TestEditor;
beforeAll(
  async () =>
    void (editor = await startEditor({
      ...SHOP,
      'ci.yaml': 'stages: [test]\n',
      Puppetfile: "mod 'example-ntp', '1.0.0'\n",
    })),
);
afterEach(() => editor.reset());
afterAll(() => editor.stop());

const withCode = (path: string, code: string) =>
  eventually(() => {
    const found = editor.diagnostics(path)?.find((each) => each.code === code);
    expect(found, JSON.stringify(editor.diagnostics(path))).toBeDefined();
    return found;
  });

const nodeOf = (path: string) => editor.all('catwalk/node').findLast(({ uri }) => uri === editor.uriOf(path));
const hovering = (path: string, marked: string, part: string) =>
  eventually(async () => {
    const text = await editor.hover(path, marked);
    expect(text).toContain(part);
    return text;
  });

async function hintsIn(path: string) {
  const hints = await editor.ask('textDocument/inlayHint', { ...editor.at(path, ''), range: WHOLE });
  return hints.map(({ position, label }) => `${position.line + 1} ${label}`);
}

const lensesIn = async (path: string) =>
  (await editor.ask('textDocument/codeLens', editor.at(path, ''))).map(
    ({ range, command }) => `${range.start.line + 1} ${command.title}`,
  );

const CYCLE = `class profile::web (Integer $port) {
  notify { 'a': require => Notify['b'] }
  notify { 'b': require => Notify['a'] }
}
`;

describe('diagnostics', () => {
  test('a cycle in unsaved text shows at each step, with the steps as related places, and goes when it is undone', async () => {
    editor.type(WEB, CYCLE);
    const cycle = await withCode(WEB, 'dependency-cycle');
    expect(cycle.severity).toBe(1);
    expect(
      editor
        .diagnostics(WEB)
        .map(({ range }) => range.start.line)
        .sort(),
    ).toEqual([1, 2]);
    expect(cycle.relatedInformation.map(({ location }) => editor.shown(location))).toEqual(
      expect.arrayContaining([
        expect.stringContaining(`${WEB}:2 require`),
        expect.stringContaining(`${WEB}:3 require`),
      ]),
    );
    editor.type(WEB, 'class profile::web (Integer $port) {}');
    await eventually(() => expect(editor.diagnostics(WEB)).toEqual([]));
  });

  test('a file that no node runs is validated, and says that this is all', async () => {
    editor.type(SPARE, 'class profile::spare {\n  include profile::wbe\n}\n');
    expect((await withCode(SPARE, 'not-run')).message).toBe(
      'No node was found that runs this file, so it was only validated.',
    );
    expect((await withCode(SPARE, 'unknown-class')).range.start.line).toBe(1);
  });

  test.each([
    [EPP, '<%= $listen + %>', 'syntax'],
    [ERB, '<% if %>', 'ruby-syntax'],
    [COMMON, 'motd: [', 'data-syntax'],
    ['Puppetfile', "mod 'example-ntp', '1.0.0\n", 'bad-pin'],
  ])('a fault in %s', async (path, text, code) => {
    editor.type(path, text);
    expect((await withCode(path, code)).severity).toBe(1);
  });

  test('an error that an edit causes in a closed file is shown there, and pointed to from the open one', async () => {
    editor.type(COMMON, 'profile::web::port: 80\n');
    const pointer = await withCode(COMMON, 'error-elsewhere');
    expect(pointer.relatedInformation[0].location.uri).toBe(editor.uriOf(BASE));
    await eventually(() =>
      expect(editor.diagnostics(BASE)).toMatchObject([
        { severity: 1, message: expect.stringContaining('motd') },
      ]),
    );
    editor.close(COMMON);
    await eventually(() => expect(editor.diagnostics(BASE)).toEqual([]));
  });

  test('code that did not run is dimmed, with the reason', async () => {
    editor.type(WEB);
    expect(await withCode(WEB, 'not-run')).toMatchObject({
      severity: 4,
      tags: [1],
      message: 'Did not run for web1: $port == 443 was false.',
      range: { start: { line: 6 }, end: { line: 8 } },
    });
  });

  test('a change on disk is noticed', async () => {
    editor.type(WEB);
    await withCode(WEB, 'not-run');
    writeFileSync(join(editor.root, COMMON), 'profile::web::port: 443\nmotd: Hello\n');
    await eventually(() => expect(editor.diagnostics(WEB)).toEqual([]));
    writeFileSync(join(editor.root, COMMON), SHOP[COMMON]);
    await withCode(WEB, 'not-run');
  });
});

describe('the node', () => {
  test('is one that uses the file, until the user chooses', async () => {
    const own = 'data/nodes/web2.yaml';
    editor.type(WEB);
    editor.type(own);
    await eventually(() => expect([nodeOf(WEB)?.node, nodeOf(own)?.node]).toEqual(['web1', 'web2']));
    await hovering(WEB, '$po|rt ==', 'on web1');

    editor.user.answer = ({ actions }) => actions.find(({ title }) => title === 'web2');
    await editor.run('catwalk.chooseNode', editor.uriOf(WEB));
    await hovering(WEB, '$po|rt ==', '8080');
    await editor.run('catwalk.chooseNode', editor.uriOf(WEB), 'db1');
    await eventually(() =>
      expect(nodeOf(WEB)).toMatchObject({ node: 'db1', isChosen: true, usesFile: false }),
    );
    expect((await withCode(WEB, 'not-run')).message).toContain('db1 does not run this file');

    await expect(editor.run('catwalk.chooseNode', 'wbe1')).rejects.toThrow('No node named wbe1 is known.');
    await editor.run('catwalk.chooseNode', editor.uriOf(WEB), null);
    expect(await editor.run('catwalk.listNodes', editor.uriOf(WEB))).toEqual({
      current: 'web1',
      nodes: ['web1', 'web2', 'db1'],
    });
  });

  test('gives a hover its value and origin, in code, templates and data', async () => {
    expect(await hovering(WEB, '$po|rt ==', 'on web1')).toContain(
      `\`\`\`puppet\n80\n\`\`\`\n\nFrom Hiera: profile::web::port (Common) [data/common.yaml:1](<${editor.uriOf(COMMON)}#L1>)`,
    );
    await hovering(EPP, '<%= $li|sten', "'0.0.0.0:80'");
    await hovering(ERB, '@po|rt', '\n80\n');
    expect(await hovering(BASE, "('mo|td')", "'Welcome'")).toContain('data/common.yaml:2');
    await hovering(SITE, 'profile::w|eb', 'Serves the \\*shop\\*.');
    await hovering('Puppetfile', 'example-n|tp', 'It is missing.');
  });

  test('gives inlay hints', async () => {
    expect(await hintsIn(WEB)).toEqual(['3 $port = 80', "6 $address = '0.0.0.0:80'"]);
    expect(await hintsIn(EPP)).toEqual(["2 $listen = '0.0.0.0:80'"]);
    expect(await hintsIn(ERB)).toEqual(['1 @port = 80']);
    await editor.run('catwalk.chooseNode', 'web2');
    expect(await hintsIn(COMMON)).toEqual([
      '1 shadowed by nodes/web2.yaml',
      '2 wins',
      '3 not used by this node',
    ]);
    await eventually(() => expect(editor.all('workspace/inlayHint/refresh')).not.toEqual([]));
    await editor.run('catwalk.chooseNode', editor.uriOf(COMMON), null);
  });

  test('a lens counts the nodes that a class or a key reaches, as `uses` does', async () => {
    expect(await lensesIn(WEB)).toEqual(['2 Reaches 2 of 3 nodes']);
    expect(await lensesIn('ci.yaml')).toEqual([]);
    expect(await lensesIn(SPARE)).toEqual(['1 Reaches 0 of 3 nodes']);
    expect(await lensesIn(COMMON)).toEqual([
      '1 Reaches 1 of 3 nodes; 1 other gets its value elsewhere',
      '2 Reaches 3 of 3 nodes',
      '3 Reaches 0 of 3 nodes',
    ]);
    await editor.run('catwalk.showReach', editor.uriOf(WEB), 'profile::web');
    const { stdout } = await catwalk('uses', editor.root, 'profile::web', '--format', 'json', '--no-cache');
    expect(editor.all('window/showMessage').at(-1).message).toBe(
      `profile::web reaches ${JSON.parse(stdout).nodes.join(' and ')}. This rests on 3 known nodes.`,
    );
  });
});

describe('getting about', () => {
  const places = async (method: string, path: string, marked: string, more = {}) =>
    (await editor.ask(`textDocument/${method}`, { ...editor.at(path, marked), ...more })).map(editor.shown);

  test("definition leads from a parameter to Hiera, with the node's line first, and back", async () => {
    await hovering(WEB, '$po|rt ==', 'on web1');
    expect(await places('definition', WEB, 'Integer $po|rt')).toEqual([
      `${COMMON}:1 profile::web::port`,
      'data/nodes/web2.yaml:1 profile::web::port',
    ]);
    expect(await places('definition', COMMON, '::po|rt')).toEqual([`${WEB}:3 $port`]);
    expect(await places('definition', WEB, "'profile/we|b.epp'")).toEqual([`${EPP}:1 `]);
  });

  test('references cross code, templates and data', async () => {
    const all = await places('references', WEB, '$po|rt ==', { context: { includeDeclaration: true } });
    expect(all).toEqual(
      expect.arrayContaining([`${WEB}:3 $port`, `${ERB}:1 @port`, `${COMMON}:1 profile::web::port`]),
    );
    expect(await places('references', WEB, '$po|rt ==', { context: { includeDeclaration: false } })).toEqual(
      all.filter((each) => each !== `${WEB}:3 $port`),
    );
  });

  test('a file need not be open', async () => {
    const question = { textDocument: { uri: editor.uriOf(SITE) }, position: { line: 0, character: 25 } };
    expect((await editor.ask('textDocument/definition', question)).map(editor.shown)).toEqual([
      `${BASE}:1 profile::base`,
    ]);
  });

  test('symbols and folds', async () => {
    const [web] = await editor.ask('textDocument/documentSymbol', editor.at(WEB, ''));
    expect(web).toMatchObject({
      name: 'profile::web',
      kind: 5,
      selectionRange: { start: { line: 1, character: 6 } },
    });
    expect(web.children.map(({ name }) => name)).toContain("file '/etc/web.conf'");
    expect(await editor.ask('textDocument/documentSymbol', editor.at('Puppetfile', ''))).toMatchObject([
      { name: 'ntp', detail: '1.0.0' },
    ]);
    const found = await editor.ask('workspace/symbol', { query: 'prof base' });
    expect(found.map(({ location }) => editor.shown(location))).toEqual([`${BASE}:1 profile::base`]);
    expect(await editor.ask('textDocument/foldingRange', editor.at(WEB, ''))).toContainEqual({
      startLine: 9,
      endLine: 11,
    });
  });

  test('completion and signature help work on half-typed code', async () => {
    editor.type(SPARE, 'class profile::spare {\n  include profile::w\n  regsubst($a, \n}');
    const { items } = await editor.ask('textDocument/completion', editor.at(SPARE, 'profile::w|'));
    const { textEdit } = items.find(({ label }) => label === 'profile::web');
    expect(editor.shown({ uri: editor.uriOf(SPARE), range: textEdit.range })).toBe(`${SPARE}:2 profile::w`);
    const help = await editor.ask('textDocument/signatureHelp', editor.at(SPARE, '$a, |'));
    const { label, parameters } = help.signatures[help.activeSignature];
    expect(label.slice(...parameters[help.activeParameter].label)).toContain('$pattern');
  });

  test('commands open the graph and the comparison in the workbench', async () => {
    await hovering(WEB, '$po|rt ==', 'on web1');
    const offers = await editor.ask('textDocument/codeAction', {
      ...editor.at(WEB, ''),
      context: { diagnostics: [], triggerKind: 1 },
    });
    expect(offers.map(({ command }) => command.command)).toEqual([
      'catwalk.chooseNode',
      'catwalk.showGraph',
      'catwalk.showComparison',
    ]);
    await editor.ask('workspace/executeCommand', offers[1].command);
    const [{ uri, external }] = editor.all('window/showDocument');
    expect([new URL(uri).hostname, external]).toEqual(['127.0.0.1', true]);
    const { api, socket } = await connectTo(`${uri.replace('http', 'ws')}api`);
    onTestFinished(() => socket.terminate());
    const memory = async () =>
      valueOf(await api.request('state/read', { scope: 'codebase', key: 'window.v1' }));
    expect(await memory()).toEqual({ view: 'explore', node: 'web1' });
    expect(valueOf(await api.request('drafts/list', {}))).toEqual([]);
    await editor.ask('workspace/executeCommand', offers[2].command);
    expect(await memory()).toMatchObject({ view: 'compare' });
  });
});

describe('edits', () => {
  const renaming = (path: string, marked: string, newName: string) =>
    editor.ask('textDocument/rename', { ...editor.at(path, marked), newName });
  const run = ({ command }) => editor.ask('workspace/executeCommand', command);

  test('a checked fix goes to the editor, and not to the disk', async () => {
    editor.type(WEB, CYCLE);
    const [fix] = await editor.fixes(WEB, "'a': require");
    expect(fix).toMatchObject({ kind: 'quickfix', isPreferred: true });
    await run(fix);
    expect(editor.textOf(WEB).match(/require/g)).toHaveLength(1);
    await eventually(() => expect(editor.diagnostics(WEB)).toEqual([]));
    expect(editor.all('window/showMessageRequest')).toEqual([]);
    expect(readFileSync(join(editor.root, WEB), 'utf8')).toBe(SHOP[WEB]);
  });

  test('a fix for a text that has changed is refused', async () => {
    editor.type(WEB, CYCLE);
    const [fix] = await editor.fixes(WEB, "'a': require");
    editor.type(WEB, `\n${CYCLE}`);
    await expect(run(fix)).rejects.toThrow('nothing was changed');
    expect(editor.textOf(WEB)).toBe(`\n${CYCLE}`);
  });

  test('a fix that changes another node is applied only once the user has read that', async () => {
    const text = `class profile::web (Integer $port) {
  notify { 'a': }
  notify { 'b': require => Notify['a'] }
  if $port == 80 { Notify['b'] -> Notify['a'] }
}
`;
    editor.type(WEB, text);
    const fixes = await editor.fixes(WEB, "'b': require");
    const harmful = fixes.find(({ title }) => title.startsWith('Drop require'));
    await expect(run(harmful)).rejects.toThrow('Nothing was changed. It would change web2');
    expect(editor.textOf(WEB)).toBe(text);
    editor.user.answer = ({ actions }) => actions.find(({ title }) => title === 'Apply anyway');
    await run(harmful);
    expect(editor.all('window/showMessageRequest')[1]).toMatchObject({
      type: 2,
      message: expect.stringContaining('It would change web2'),
    });
    expect(editor.textOf(WEB)).not.toContain('require');

    editor.type(WEB, text);
    editor.user.answer = ({ actions }) => actions.find(({ title }) => title === 'Apply the safe fix');
    await run((await editor.fixes(WEB, "'b': require")).find(({ title }) => title === harmful.title));
    expect(editor.textOf(WEB)).toBe(text.replace("Notify['b'] -> Notify['a']", "Notify['a'] -> Notify['b']"));
  });

  test("the codebase's text cannot put a link into a question", async () => {
    editor.type(
      WEB,
      `class profile::web (Integer $port) {
  notify { 'a': }
  notify { '[b](command:x)': require => Notify['a'] }
  if $port == 80 { Notify['[b](command:x)'] -> Notify['a'] }
}`,
    );
    await expect(run((await editor.fixes(WEB, 'require'))[0])).rejects.toThrow('[b] (command:x)');
    expect(editor.all('window/showMessageRequest')[0].message).not.toContain('](');
  });

  test('a slip of syntax is mended at once', async () => {
    editor.type(SPARE, "class profile::spare {\n  notify { 'a': message = 'b' }\n}\n");
    editor.apply((await editor.fixes(SPARE, 'message'))[0].edit);
    expect(editor.textOf(SPARE)).toContain("message => 'b'");
  });

  test('a parameter is renamed in code, templates and data', async () => {
    const { range, placeholder } = await editor.ask(
      'textDocument/prepareRename',
      editor.at(WEB, '$po|rt =='),
    );
    expect([editor.shown({ uri: editor.uriOf(WEB), range }), placeholder]).toEqual([`${WEB}:7 port`, 'port']);
    editor.apply(await renaming(WEB, '$po|rt ==', 'http_port'));
    for (const path of [WEB, COMMON, 'data/nodes/web2.yaml'])
      expect(editor.textOf(path)).toBe(SHOP[path].replace(/\bport\b(?!\.)/g, 'http_port'));
    expect(editor.textOf(ERB)).toContain('port <%= @http_port %>');
    expect(editor.all('window/showMessage')[0].message).toContain('by a node classifier keep the old name');
  });

  test('a class takes its file along', async () => {
    editor.apply(await renaming(BASE, 'profile::ba|se', 'profile::common'));
    expect(editor.textOf('site/profile/manifests/common.pp')).toContain('class profile::common {');
    expect(editor.textOf(SITE)).toBe(SHOP[SITE].replaceAll('::base', '::common'));
  });

  test('what the window refuses to rename is refused', async () => {
    await expect(renaming(WEB, '$po|rt ==', 'user')).rejects.toThrow('already takes a parameter named user');
    await expect(editor.ask('textDocument/prepareRename', editor.at(WEB, 'ep|p('))).rejects.toThrow(
      'Only a variable',
    );
  });

  test('a rename that would change a catalog asks first, and is dropped if the text changes meanwhile', async () => {
    editor.type(
      BASE,
      "class profile::base {\n  notify { 'p': message => lookup(join(['profile::web:', ':po', 'rt']), undef, undef, 0) }\n}\n",
    );
    await expect(renaming(WEB, '$po|rt ==', 'number')).rejects.toThrow(
      'Nothing was changed. It would change db1',
    );
    editor.user.answer = ({ actions }) => (
      editor.type(SPARE),
      editor.type(SPARE, '$x = $profile::web::port'),
      actions[0]
    );
    await expect(renaming(WEB, '$po|rt ==', 'number')).rejects.toThrow('The text has changed meanwhile');
    editor.user.answer = ({ actions }) => (
      writeFileSync(join(editor.root, COMMON), `\n${SHOP[COMMON]}`),
      actions[0]
    );
    await expect(renaming(WEB, '$po|rt ==', 'number')).rejects.toThrow('The text has changed meanwhile');
  });
});
