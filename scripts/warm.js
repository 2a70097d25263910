/**
 * `node scripts/warm.js COMMAND...` runs a command with `CATWALK` naming a client of this process, in which all
 * command lines share one engine. Thousands of small compiles otherwise spend their time on starting up.
 * Only standard output comes back, and paths must be absolute.
 */
import { AsyncLocalStorage } from 'node:async_hooks';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { createServer as createLoader, createServerModuleRunner } from 'vite';

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const loader = await createLoader({
  configFile: fromRoot('vitest.config.ts'),
  server: { middlewareMode: true, ws: false, watch: null },
  optimizeDeps: { noDiscovery: true },
});
const runner = createServerModuleRunner(loader.environments.ssr, { hmr: false });
const { Engine } = await runner.import(fromRoot('src-main/engine/engine.ts'));
const { runCommandLine } = await runner.import(fromRoot('src-main/hosts/cli/run.ts'));

const engine = new Engine();
for (const method of ['run', 'expect', 'nextGeneration'])
  Engine.prototype[method] = Engine.prototype[method].bind(engine);

const caller = new AsyncLocalStorage();
process.stdout.write = (text) => (caller.getStore()?.write(text), true);
process.stderr.write = () => true;

const server = createServer(async (socket) => {
  socket.on('error', () => {});
  const [line] = await once(createInterface(socket), 'line');
  await caller.run(socket, () => runCommandLine(line.split('\0').slice(0, -1)));
  socket.end();
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const client = `exec 3<>/dev/tcp/127.0.0.1/${server.address().port}; { printf "%s\\0" "$@"; echo; } >&3; exec cat <&3`;
const [command, ...args] = process.argv.slice(2);
const child = spawn(command, args, {
  stdio: 'inherit',
  env: { ...process.env, CATWALK: `bash -c '${client}' catwalk` },
});
const [status] = await once(child, 'exit');
process.exit(status ?? 1);
