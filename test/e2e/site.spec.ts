import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LAB, startPuppetDb } from '../site/support';
import { expect, test } from './support/fixtures';

test('a snapshot from PuppetDB becomes the fleet, and Compare shows its drift', async ({ catwalk, page }) => {
  let isRefusing = true;
  const { url, stop } = await startPuppetDb({
    intercept: (response) => isRefusing && response.writeHead(403).end(),
  });
  try {
    const code = readFileSync(join(LAB, 'manifests/site.pp'), 'utf8');
    await catwalk.open({ 'manifests/site.pp': code.replace('/bin/true', '/bin/false') });
    await catwalk.runCommand('Connect to PuppetDB');
    const dialog = page.getByRole('dialog', { name: 'Connect to PuppetDB' });
    await dialog.getByRole('textbox', { name: 'Address' }).fill(url);
    await dialog.getByRole('button', { name: 'Take a snapshot' }).click();
    await expect(dialog.getByRole('alert')).toContainText('It does not accept these credentials');
    expect(await catwalk.accessibilityFaults()).toEqual([]);

    isRefusing = false;
    await dialog.getByRole('button', { name: 'Take a snapshot' }).click();
    await page.getByRole('button', { name: 'Show drift' }).click();
    const compare = catwalk.panel('Compare');
    await expect(compare).toContainText('4 of 5 nodes identical, 1 changed.');
    await expect(compare).toContainText('Exec[init]');

    await expect(page.getByRole('button', { name: 'Node: db1.a.example.com' }).first()).toBeVisible();

    await catwalk.showView('Overview');
    await expect(catwalk.panel('Overview')).toContainText('snapshot taken just now');
    await expect(
      catwalk.panel('Overview').getByRole('option', { name: /lb-1\.b\.example\.com/ }),
    ).toBeVisible();
  } finally {
    stop();
  }
});
