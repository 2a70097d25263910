import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './support/fixtures';

test('files are made, renamed and deleted, and a clash loses nothing', async ({ catwalk, page }) => {
  const root = await catwalk.open({ 'manifests/site.pp': 'node default { }' });
  const onDisk = () => readdir(join(root, 'manifests'));
  const row = (name: string) => page.getByRole('treegrid', { name: 'Files' }).getByRole('row', { name });
  const answer = async (path: string) => {
    await page.getByRole('dialog').getByLabel('Path').fill(path);
    await page.keyboard.press('Enter');
  };
  await catwalk.showSidebar('Files');

  await page.getByRole('button', { name: 'New file' }).click();
  await answer('manifests/extra.pp');
  await row('extra.pp').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Rename' }).click();
  await answer('manifests/site.pp');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('manifests/site.pp');
  await answer('manifests/more.pp');
  await expect.poll(onDisk).toEqual(['more.pp', 'site.pp']);

  await row('more.pp').click({ button: 'right' });
  await page.keyboard.press('Escape');
  await page.keyboard.press('Delete');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(row('more.pp')).toBeHidden();
  expect(await onDisk()).toEqual(['site.pp']);
});

test('a search across files leads to the match', async ({ catwalk, page }) => {
  await catwalk.openExample();
  await page.keyboard.press('ControlOrMeta+Shift+f');
  await page.keyboard.type('load balancer');
  await page.getByRole('option', { name: /load balancer/ }).click();
  await expect(catwalk.panel('Editor')).toContainText('profile::shop::port: 8080');
});

test('a catalog of thousands draws only the rows in view, and the keyboard reaches the last', async ({
  catwalk,
  page,
}) => {
  await catwalk.open({
    'manifests/site.pp': 'node default { Integer[1, 3000].each |$n| { notify { "n${n}": } } }',
  });
  await catwalk.showSidebar('Catalog');
  await page.getByLabel('Filter resources').fill('notify');
  const list = page.getByRole('listbox', { name: 'Matching resources' });
  await list.press('End');
  await expect(list.getByRole('option', { name: /n3000/ })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(catwalk.panel('Inspector').getByRole('heading', { name: 'Notify[n3000]' })).toBeVisible();
  expect(await list.getByRole('option').count()).toBeLessThan(100);
});

test('another branch is shown without a checkout, and cannot be changed', async ({ catwalk, page }) => {
  await catwalk.openExample();
  await catwalk.pick('Revision', 'enable-tls');
  await catwalk.openFile('data/common.yaml');
  await expect(catwalk.panel('Editor')).toContainText('profile::shop::port: 443');
  await expect(page.getByRole('button', { name: 'New file' })).toBeDisabled();
});

test("a collecting node is filled in with the other nodes' exports", async ({ catwalk, page }) => {
  await catwalk.open({
    'manifests/site.pp': `node collector { File <<| |>> } node web { @@file { '/from-web': } }`,
  });
  await catwalk.showSidebar('Catalog');
  await page.getByLabel('Filter resources').fill('from-web');
  await expect(page.getByRole('listbox', { name: 'Matching resources' })).toContainText('/from-web');
  await expect(page.getByText(/incomplete/i).filter({ visible: true })).toHaveCount(0);
});
