import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { vi } from 'vitest';
import { createMessageConnection } from 'vscode-languageserver/node';
import { CLI } from '../support/cli';
import { writeFiles, type Files } from '../support/git';

export const CAPABLE = {
  window: { workDoneProgress: true, showMessage: {}, showDocument: { support: true } },
  workspace: {
    applyEdit: true,
    workspaceFolders: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename'] },
    inlayHint: { refreshSupport: true },
    codeLens: { refreshSupport: true },
  },
  textDocument: {
    publishDiagnostics: { relatedInformation: true, tagSupport: { valueSet: [1] } },
    hover: { contentFormat: ['markdown'] },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix', 'source'] } } },
    rename: { prepareSupport: true },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    signatureHelp: { signatureInformation: { parameterInformation: { labelOffsetSupport: true } } },
  },
  experimental: { catwalkNode: true },
};

type Encoding = 'utf-8' | 'utf-16' | 'utf-32';

const lengthIn = (encoding: Encoding, text: string) =>
  ({ 'utf-8': Buffer.byteLength(text), 'utf-16': text.length, 'utf-32': [...text].length })[encoding];

export const eventually = <Value>(check: () => Value | Promise<Value>) =>
  vi.waitFor(check, { timeout: 60_000, interval: 25 });

interface Options {
  capabilities?: object;
  /** The workspace's, below the new folder. */
  folders?: string[];
}

/** The built server, and an editor's end of the protocol, on a new folder with these files. */
export async function startEditor(files: Files, { capabilities = CAPABLE, folders = [''] }: Options = {}) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'catwalk-test-')));
  const [root, home] = [join(scratch, 'my code'), join(scratch, 'home')];
  writeFiles(root, files);
  const server = spawn(process.execPath, [CLI, 'lsp', '--stdio', '--jobs', '1'], {
    env: { ...process.env, CATWALK_HOME: home, DISPLAY: '', WAYLAND_DISPLAY: '', SSH_CONNECTION: 'yes' },
  });
  const output = { stdout: [] as Buffer[], stderr: '' };
  server.stdout.on('data', (data) => output.stdout.push(data));
  server.stderr.on('data', (data) => (output.stderr += data));
  const exited = once(server, 'exit');
  const connection = createMessageConnection(server.stdout, server.stdin);

  const uriOf = (path: string) => pathToFileURL(join(root, path)).href;
  const pathOf = (uri: string) => relative(root, fileURLToPath(uri));
  const buffers = new Map<string, { text: string; version: number }>();
  const textOf = (path: string) => buffers.get(path)?.text ?? readFileSync(join(root, path), 'utf8');
  let lastVersion = 0;
  let encoding: Encoding = 'utf-16';

  const heard: { method: string; params }[] = [];
  const user = { answer: (_question): unknown => null };
  connection.onNotification((method, params) => void heard.push({ method, params }));
  connection.onUnhandledProgress((params) => void heard.push({ method: '$/progress', params }));
  connection.onRequest((method, params) => {
    heard.push({ method, params });
    if (method === 'window/showMessageRequest') return user.answer(params);
    if (method === 'window/showDocument') return { success: true };
    if (method !== 'workspace/applyEdit') return null;
    apply(params!['edit']);
    return { applied: true };
  });
  connection.listen();

  /** Opens the file if need be. */
  function type(path: string, text = textOf(path)) {
    const textDocument = { uri: uriOf(path), version: ++lastVersion };
    if (buffers.has(path))
      void connection.sendNotification('textDocument/didChange', {
        textDocument,
        contentChanges: [{ text }],
      });
    else
      void connection.sendNotification('textDocument/didOpen', {
        textDocument: { ...textDocument, languageId: 'puppet', text },
      });
    buffers.set(path, { text, version: lastVersion });
  }

  function close(path: string) {
    buffers.delete(path);
    void connection.sendNotification('textDocument/didClose', { textDocument: { uri: uriOf(path) } });
  }

  function offsetIn(text: string, { line, character }) {
    const lines = text.split('\n');
    let before = '';
    for (const letter of lines[line]!) if (lengthIn(encoding, before) < character) before += letter;
    return lines.slice(0, line).reduce((sum, each) => sum + each.length + 1, before.length);
  }

  /** Leaves the new texts unsaved, as editors do. */
  function apply({ changes = {}, documentChanges = [] }) {
    const plain = Object.entries(changes).map(([uri, edits]) => ({ textDocument: { uri }, edits }));
    for (const { textDocument, edits, kind, oldUri, newUri } of [...plain, ...documentChanges] as never[]) {
      if (kind === 'rename') {
        type(pathOf(newUri), textOf(pathOf(oldUri)));
        close(pathOf(oldUri));
        continue;
      }
      const path = pathOf(textDocument['uri']);
      const before = textOf(path);
      let text = before;
      for (const { range, newText } of (edits as never[]).toReversed())
        text =
          text.slice(0, offsetIn(before, range['start'])) +
          newText +
          text.slice(offsetIn(before, range['end']));
      type(path, text);
    }
  }

  /** The place of `|` in `marked`, which is otherwise a part of the file. */
  function at(path: string, marked: string) {
    if (!buffers.has(path)) type(path);
    const start = textOf(path).indexOf(marked.replace('|', ''));
    if (start < 0) throw new Error(`${path} does not have ${marked}`);
    const lines = textOf(path)
      .slice(0, start + Math.max(marked.indexOf('|'), 0))
      .split('\n');
    const position = { line: lines.length - 1, character: lengthIn(encoding, lines.at(-1)!) };
    return { textDocument: { uri: uriOf(path) }, position, range: { start: position, end: position } };
  }

  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  const ask = (method: string, ...rest: unknown[]): Promise<any> => connection.sendRequest(method, ...rest);
  const all = (method: string) => heard.filter((each) => each.method === method).map(({ params }) => params);
  const { capabilities: offered } = await ask('initialize', {
    processId: process.pid,
    capabilities,
    workspaceFolders: folders.map((name) => ({ name, uri: uriOf(name) })),
  });
  encoding = offered.positionEncoding;
  await connection.sendNotification('initialized', {});

  return {
    ...{ root, home, offered, output, user, connection, heard },
    ...{ uriOf, textOf, type, close, apply, at, ask, all },
    /** The latest for the file, if they are of its present text. */
    diagnostics(path: string) {
      const latest = all('textDocument/publishDiagnostics').findLast(({ uri }) => uri === uriOf(path));
      return latest?.version === buffers.get(path)?.version ? latest?.diagnostics : undefined;
    },
    /** As `path:line text`. */
    shown({ uri, range: { start, end } }) {
      const text = textOf(pathOf(uri));
      return `${pathOf(uri)}:${start.line + 1} ${text.slice(offsetIn(text, start), offsetIn(text, end))}`;
    },
    hover: async (path: string, marked: string) =>
      (await ask('textDocument/hover', at(path, marked)))?.contents.value,
    fixes: (path: string, marked: string) =>
      ask('textDocument/codeAction', { ...at(path, marked), context: { diagnostics: [] } }),
    run: (command: string, ...rest: unknown[]) =>
      ask('workspace/executeCommand', { command, arguments: rest }),
    /** Closes every file, and forgets what was heard. */
    reset() {
      for (const path of [...buffers.keys()]) close(path);
      heard.length = 0;
      user.answer = () => null;
    },
    /** Gives the exit status. */
    async stop() {
      await ask('shutdown');
      await connection.sendNotification('exit');
      const [status] = await exited;
      connection.dispose();
      rmSync(scratch, { recursive: true, force: true });
      return status;
    },
  };
}

export type TestEditor = Awaited<ReturnType<typeof startEditor>>;

export const SITE = 'manifests/site.pp';
export const WEB = 'site/profile/manifests/web.pp';
export const BASE = 'site/profile/manifests/base.pp';
export const COMMON = 'data/common.yaml';

export const SHOP = {
  'environment.conf': 'modulepath = site:modules\n',
  'hiera.yaml': `version: 5
hierarchy:
  - { name: Node, path: 'nodes/%{trusted.certname}.yaml' }
  - { name: Common, path: common.yaml }
`,
  [SITE]: `node 'db1' { include profile::base }
node 'web1', 'web2' { include profile::base, profile::web }
`,
  [COMMON]: 'profile::web::port: 80\nmotd: Welcome\nstale: 1\n',
  'data/nodes/web2.yaml': 'profile::web::port: 8080\n',
  [BASE]: `class profile::base {
  file { '/etc/motd': content => lookup('motd') }
}
`,
  [WEB]: `# Serves the *shop*.
class profile::web (
  Integer $port,
  String $user = 'root',
) {
  $address = "0.0.0.0:\${port}"
  if $port == 443 {
    package { 'certbot': }
  }
  file { '/etc/web.conf':
    content => epp('profile/web.epp', { 'listen' => $address }),
    owner   => $user,
  }
  notify { "é😀 \${port}": message => template('profile/port.erb') }
}
`,
  'site/profile/templates/web.epp': '<%- | $listen | -%>\nlisten <%= $listen %>\n',
  'site/profile/templates/port.erb': '<% puts "noise" %>port <%= @port %>\n',
  'site/profile/manifests/spare.pp': 'class profile::spare {\n  notice(1)\n}\n',
};
