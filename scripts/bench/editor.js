/** Timing the language server, from an editor's end of the protocol. */
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection } from 'vscode-languageserver/node';
import { ROOT } from '../setup/project.js';
import { median } from './measure.js';

/** Keeps a compile busy for longer than it takes to ask. */
const ENDLESS = 'Integer[1, 99999].each |$i| { Integer[1, 99999].each |$j| { $k = $i } }';

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function positionOf(text, index) {
  const lines = text.slice(0, index).split('\n');
  return { line: lines.length - 1, character: lines.at(-1).length };
}

/**
 * `file` is a class whose `parameter` has `value` in Hiera. A wrong answer fails, so that it is never taken for speed.
 * Gives rows of details for the benchmark.
 */
export async function timeEditor({
  cli = join(ROOT, 'out/main/cli.js'),
  root,
  home,
  file,
  parameter,
  value,
  rounds = 21,
}) {
  const server = spawn(process.execPath, [cli, 'lsp'], {
    env: { ...process.env, CATWALK_HOME: home },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  const connection = createMessageConnection(server.stdout, server.stdin);
  void exited.then(() => connection.dispose());
  const next = (method) =>
    Promise.race([
      new Promise((done) => connection.onNotification(method, done)),
      exited.then(() => assert.fail('The server ended.')),
    ]);
  const uri = pathToFileURL(join(root, file)).href;
  const text = readFileSync(join(root, file), 'utf8');
  const ask = (method, index) =>
    connection.sendRequest(`textDocument/${method}`, {
      textDocument: { uri },
      position: positionOf(text, index + 1),
    });
  const [atParameter, atClass] = [text.indexOf(`$${parameter}`), text.search(/(?<=^class )/m)];
  const jump = async () => assert.match((await ask('definition', atParameter))[0].uri, /\.yaml$/);
  const hover = async (index, part) => assert.ok((await ask('hover', index)).contents.value.includes(part));

  async function typical(work) {
    const times = [];
    for (let round = 0; round < rounds; round++) times.push(await timed(work));
    return median(times);
  }

  try {
    connection.listen();
    await connection.sendRequest('initialize', {
      processId: process.pid,
      capabilities: { experimental: { catwalkNode: true } },
    });
    const arrivals = ['textDocument/publishDiagnostics', 'catwalk/node'].map((method) =>
      timed(() => next(method)),
    );
    await connection.sendNotification('textDocument/didOpen', {
      textDocument: { uri, languageId: 'puppet', version: 1, text },
    });
    const [first, whole] = await Promise.all(arrivals);
    const rows = [
      ['first diagnostics', first],
      ["with the node's", whole],
      ['definition', await typical(jump)],
      ['hover with a value', await typical(() => hover(atParameter, value))],
    ];
    const contentChanges = [{ text: text.replace(/}\s*$/, `${ENDLESS}\n}\n`) }];
    const begun = next('textDocument/publishDiagnostics');
    await connection.sendNotification('textDocument/didChange', {
      textDocument: { uri, version: 2 },
      contentChanges,
    });
    assert.equal((await begun).diagnostics.at(-1).code, 'compiling');
    rows.push(
      ['definition, during a compile', await typical(jump)],
      ['hover, during a compile', await typical(() => hover(atClass, parameter))],
    );
    return rows.map((row) => [...row, 'ms']);
  } finally {
    server.kill();
    await exited;
  }
}
