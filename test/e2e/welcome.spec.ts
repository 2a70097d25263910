import { join } from 'node:path';
import { expect, test } from './support/fixtures';

test(
  'a folder is opened by its path, and is then offered as recent',
  { tag: '@browser' },
  async ({ catwalk, page }) => {
    const root = await catwalk.door.write({ 'manifests/site.pp': "node 'one' { notify { 'hello': } }" });
    await catwalk.start();

    await page.getByLabel('Folder path').fill(join(root, 'absent'));
    await page.getByRole('button', { name: 'Open folder' }).click();
    await expect(page.getByRole('status')).toContainText('absent');

    await page.getByLabel('Folder path').fill(root);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('button', { name: 'Node: one' })).toBeVisible();

    await catwalk.runCommand('Close codebase');
    await page.getByRole('listitem').getByTitle(root).click();
    await expect(page.getByRole('button', { name: 'Node: one' })).toBeVisible();
  },
);

test('the node, the view, the panes and the theme come back after a restart', async ({ catwalk, page }) => {
  const root = await catwalk.open({
    'manifests/site.pp': "node 'one' { } node 'two' { notify { 'hello': } }",
  });
  await catwalk.chooseNode('two');
  await catwalk.selectResource('Notify[hello]');
  await catwalk.runCommand('Show or hide the problems');
  await catwalk.runCommand('switch between light and dark');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');

  await catwalk.start(root);
  await expect(page.getByRole('button', { name: 'Node: two' })).toBeVisible();
  await expect(catwalk.panel('Inspector').getByRole('heading', { name: 'Notify[hello]' })).toBeVisible();
  await expect(catwalk.panel('Problems')).toBeHidden();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});
