/** Electron's own installer runs here, but every address that it is given is a server of the test's. */
import { chmodSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { NURSERY_MB, shareHeap } from '../../src-main/engine/workers/memory';
import { downloadElectron } from '../../src-main/hosts/cli/electron-download';
import { launchWindow } from '../../src-main/hosts/cli/launch';
import { serveOnLoopback } from '../support/forge';
import { temporaryFolder } from '../support/workbench';

const PACKAGE = resolve(import.meta.dirname, '../../node_modules/electron');

const download = (mirror: string, env: NodeJS.ProcessEnv = {}) =>
  downloadElectron(PACKAGE, {
    ELECTRON_MIRROR: `${mirror}/`,
    // The installer does nothing if it finds the program there.
    ELECTRON_OVERRIDE_DIST_PATH: join(temporaryFolder(), 'absent'),
    electron_config_cache: temporaryFolder(),
    ...env,
  });

async function serverThatHasNothing() {
  const served = await serveOnLoopback((_, response) => response.writeHead(404).end());
  onTestFinished(served.close);
  return served;
}

test("a failed download gives the server's answer, or the network's", async () => {
  const { address, server } = await serverThatHasNothing();
  expect(await download(address)).toMatch(/^Response code 404 .*\.zip$/);
  server.on('connection', (socket) => socket.resetAndDestroy());
  expect(await download(address)).toContain('ECONNRESET');
});

test.each(['HTTPS_PROXY', 'npm_config_https_proxy'])('the download goes through %s', async (name) => {
  const [mirror, proxy] = [await serverThatHasNothing(), await serverThatHasNothing()];
  const asked: unknown[] = [];
  proxy.server.on('connect', ({ url }, socket) => {
    asked.push(url);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  const { host } = new URL(mirror.address);
  expect(await download(`https://${host}`, { [name]: proxy.address })).toMatch(/Proxy.*403/);
  expect(asked).toEqual([host]);
});

test.runIf(process.platform === 'linux')(
  'a program that aborts gets the remedy for its sandbox',
  async () => {
    const folder = temporaryFolder({
      electron: '#!/bin/sh\nulimit -c 0; kill -TRAP $$',
      'chrome-sandbox': '',
    });
    chmodSync(join(folder, 'electron'), 0o755);
    vi.stubEnv('DISPLAY', 'none');
    vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', folder);
    const written = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
    onTestFinished(() => written.mockRestore());
    expect(await launchWindow(undefined, false)).toBe('Electron stopped (SIGTRAP)');
    expect(written.mock.calls.join()).toContain(`sudo chmod 4755 '${folder}/chrome-sandbox'`);
  },
);

test.each([
  [8, 1280, { size: 2, memoryLimitMb: 1280 }],
  [8, 600, { size: 4, memoryLimitMb: 600 }],
  [1, 600, { size: 1, memoryLimitMb: 600 }],
  [8, 8000, { size: 1, memoryLimitMb: 2752 }],
])('%i workers of %i MB become %j in a shared heap of 4 GB', (size, memoryLimitMb, expected) => {
  const { compilers, reader } = shareHeap(4096, { size, memoryLimitMb });
  expect(compilers).toEqual(expected);
  const taken = (pool: typeof reader) => pool.size * (pool.memoryLimitMb + NURSERY_MB);
  expect(4096 - taken(compilers) - taken(reader)).toBeGreaterThanOrEqual(512);
});
