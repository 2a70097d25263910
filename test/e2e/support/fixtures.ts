import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { Catwalk } from './catwalk';
import { Door } from './door';

export const test = base.extend<{ catwalk: Catwalk }>({
  /** The window. Any test fails if the page throws, or breaks its content security policy. */
  catwalk: async ({ page }, use) => {
    const door = new Door(await realpath(await mkdtemp(join(tmpdir(), 'catwalk-e2e-'))));
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
    page.on(
      'console',
      (message) => message.text().includes('Content Security Policy') && faults.push(message.text()),
    );
    await use(new Catwalk(page, door));
    await door.stop();
    await rm(door.scratch, { recursive: true, force: true, maxRetries: 3 });
    expect(faults).toEqual([]);
  },
});

export { expect };
