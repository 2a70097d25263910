import type { Catwalk } from './support/catwalk';
import { expect, test } from './support/fixtures';

const TEAM = `# Ask ops before changing this.
version: 1
nodes:
  web01.example.com: # the shop
    trusted: { extensions: { pp_role: web } }
`;

const CODEBASE = {
  'catwalk.yaml': TEAM,
  'manifests/site.pp': "node 'web01.example.com' { notify { \"release ${facts['release']}\": } }",
  'modules/role/manifests/db.pp': 'class role::db {}',
};

async function showSettings(catwalk: Catwalk, tab: string) {
  await catwalk.page.getByRole('button', { name: 'Settings', exact: true }).click();
  await catwalk.panel('Settings').getByRole('tab', { name: tab }).click();
}

async function importFile({ page }: Catwalk, button: string, name: string, text: string) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: button }).click();
  await (await chooser).setFiles({ name, mimeType: 'application/json', buffer: Buffer.from(text) });
}

test('what is not facts, a name in use and a bad path are each refused where they were given', async ({
  catwalk,
  page,
}) => {
  await catwalk.open(CODEBASE);
  await showSettings(catwalk, 'This node');
  await importFile(catwalk, 'Import…', 'package.json', '{"name": "shop", "version": "1.0.0"}');
  await expect(page.getByText('package.json does not hold the facts')).toContainText('it has name, version');

  await showSettings(catwalk, 'All nodes');
  await page.getByRole('button', { name: 'Add a node or class…' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox', { name: 'Certname' }).fill('WEB01.example.com');
  await catwalk.pick('Role or class', 'role::db');
  await dialog.getByRole('button', { name: 'Add', exact: true }).click();
  await expect(dialog.getByRole('alert')).toContainText('web01.example.com is a node already');
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await showSettings(catwalk, 'Share');
  await expect(catwalk.panel('Settings').locator('pre')).toHaveText(TEAM);

  await showSettings(catwalk, 'Layout');
  const manifest = page.getByRole('group', { name: 'Main manifest' });
  await manifest.getByRole('textbox').fill('manifest/site.pp');
  await page.keyboard.press('Enter');
  await expect(manifest.getByRole('alert')).toHaveText('There is no manifest/site.pp.');
  expect(await catwalk.accessibilityFaults()).toEqual([]);
  await manifest.getByRole('textbox').fill('');
  await page.keyboard.press('Enter');
  await expect(manifest.getByRole('alert')).toBeHidden();
});
