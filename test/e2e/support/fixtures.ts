import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { BrowserDoor } from './browser-door';
import { Catwalk } from './catwalk';
import type { Door } from './door';
import { ElectronDoor } from './electron-door';

export const test = base.extend<{ door: Door; catwalk: Catwalk }>({
  door: async ({ context }, use, { project }) => {
    const scratch = await realpath(await mkdtemp(join(tmpdir(), 'catwalk-e2e-')));
    const door =
      project.name === 'electron'
        ? await ElectronDoor.launch(scratch)
        : new BrowserDoor(scratch, await context.newPage());
    await use(door);
    await door.stop();
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  },

  page: ({ door }, use) => use(door.page),

  /** The window. Any test fails if the page throws, or breaks its content security policy. */
  catwalk: async ({ page, door }, use) => {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.stack || error.message));
    page.on(
      'console',
      (message) => message.text().includes('Content Security Policy') && faults.push(message.text()),
    );
    await use(new Catwalk(page, door));
    expect(faults).toEqual([]);
  },
});

export { expect };
