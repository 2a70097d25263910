import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { _electron, expect, test } from '@playwright/test';
import { hasDisplay, installedElectron } from '../../src-main/hosts/cli/launch';
import { Catwalk } from './support/catwalk';
import { Door } from './support/door';

const executablePath = hasDisplay() ? installedElectron() : undefined;
const skipped = executablePath
  ? ''
  : " (SKIPPED: this needs a display and Electron's program, which npm start fetches)";

test(`the Electron window opens the example and shows its cycle${skipped}`, async () => {
  test.skip(!executablePath);
  const home = await mkdtemp(join(tmpdir(), 'catwalk-electron-'));
  const app = await _electron.launch({
    executablePath,
    args: [resolve(import.meta.dirname, '../..')],
    env: { ...(process.env as Record<string, string>), CATWALK_HOME: home },
  });
  try {
    const page = await app.firstWindow();
    const catwalk = new Catwalk(page, new Door(home));
    expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined']);
    await page.getByRole('button', { name: /bookshop/ }).click();
    await catwalk.showView('Explore');
    await catwalk.chooseNode('grafana01.example.com');
    await expect(catwalk.panel('Problems')).toContainText(/cycle/i);
    await catwalk.openFile('manifests/site.pp');
    await expect(page.locator('.view-lines').first()).toContainText('node');
  } finally {
    await app.close();
    await rm(home, { recursive: true, force: true, maxRetries: 3 });
  }
});
