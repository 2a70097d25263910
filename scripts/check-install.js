/**
 * `npm run test:install [-- git]`: installs Catwalk outside the checkout, from a tarball or from the last
 * commit, and uses it as a user would. It needs the package registry.
 */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { timeEditor } from './bench/editor.js';
import { BOOKSHOP, checkNeovim } from './neovim/check.js';
import { ROOT } from './setup/project.js';

const scratch = mkdtempSync(join(tmpdir(), 'catwalk-install-'));
const options = { cwd: scratch, env: { ...process.env, CATWALK_HOME: join(scratch, 'home') } };
const installed = join(scratch, 'node_modules/catwalk');
const cli = join(installed, 'out/main/cli.js');

const run = (...args) =>
  execFileSync(process.execPath, args, {
    ...options,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
const npm = (...args) => run(process.env.npm_execpath, '--loglevel=error', '--prefix', scratch, ...args);

function install() {
  writeFileSync(join(scratch, 'package.json'), '{}');
  const source =
    process.argv[2] === 'git'
      ? `git+${pathToFileURL(ROOT)}`
      : `./${npm('pack', ROOT).trim().split('\n').at(-1)}`;
  npm('install', '--no-audit', '--no-fund', '--prefer-offline', source);
  assert.match(npm('exec', '--no', '--', 'catwalk', '--version'), /^\d+\.\d+/);
  cpSync(join(installed, 'resources/examples/bookshop/base'), join(scratch, 'code'), { recursive: true });
}

/** Between them, these load every worker, WebAssembly file and font. */
function checkCommands() {
  const node = ['code', '--node', 'web01.example.com'];
  writeFileSync(join(scratch, 'erb.pp'), "notify { inline_template('<%= RUBY_ENGINE %>'): }");
  assert.match(run(cli, 'compile', 'erb.pp'), /Notify\[ruby\]/);
  assert.equal(JSON.parse(run(cli, 'compile', ...node)).name, 'web01.example.com');
  assert.match(run(cli, 'query', 'code', 'SELECT 6 * 7'), /42/);
  for (const format of ['png', 'pdf']) {
    run(cli, 'graph', ...node, '-o', `graph.${format}`);
    assert.equal(readFileSync(join(scratch, `graph.${format}`), 'latin1').slice(1, 4), format.toUpperCase());
  }
}

async function checkWorkbench() {
  const door = spawn(process.execPath, [cli, 'code', '--browser', '--no-launch'], options);
  const exited = once(door, 'exit');
  try {
    const [address] = await Promise.race([once(createInterface(door.stdout), 'line'), exited]);
    const [, script] = /src="([^"]+\.js)"/.exec(await (await fetch(address)).text());
    assert.equal((await fetch(new URL(script, address))).status, 200);
  } finally {
    door.kill();
    await exited;
  }
}

async function checkEditor() {
  const root = join(scratch, 'code');
  const { class: file, parameter, value } = BOOKSHOP;
  await timeEditor({ cli, root, home: options.env.CATWALK_HOME, file, parameter, value, rounds: 1 });
  if (process.env.CATWALK_NVIM) checkNeovim(cli, root, BOOKSHOP);
}

try {
  install();
  checkCommands();
  await checkWorkbench();
  await checkEditor();
  console.log('The installed Catwalk compiles, queries, draws, and serves the workbench and an editor.');
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
}
