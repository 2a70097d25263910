import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './support/fixtures';

test('one button makes up what failing nodes lack, and they stay marked', async ({ catwalk, page }) => {
  const root = await catwalk.open({
    'catwalk.yaml': '# Ask ops before changing this.\nversion: 1\n',
    'manifests/site.pp': "node 'web01.example.com', 'web02.example.com' { include app }",
    'modules/app/manifests/init.pp': 'class app (Integer[1, 65535] $port) { notify { "port ${port}": } }',
  });
  await catwalk.showView('Overview');
  const overview = catwalk.panel('Overview');
  const blockers = overview.getByRole('region', { name: 'What holds nodes up' });
  await expect(blockers).toContainText('No Hiera file has the key app::port');

  await blockers.getByRole('button', { name: 'Make up what is missing' }).click();
  const dialog = page.getByRole('dialog', { name: 'Make up what is missing' });
  await expect(dialog).toContainText('2 of 2 nodes compile');
  await expect(dialog).toContainText("lookup('app::port'): 8080");
  await dialog.getByRole('button', { name: 'Save catwalk.yaml' }).click();

  await expect(overview.getByRole('option', { name: /Is incomplete.*web01/ })).toBeVisible();
  await expect(blockers).toContainText('Made-up values are in use');
  expect(await readFile(join(root, 'catwalk.yaml'), 'utf8')).toMatch(/^# Ask ops[^]*madeUp:/);
});
