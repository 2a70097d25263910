import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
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

async function addEntry({ page }: Catwalk, title: string, name: string, value: string) {
  const table = page.getByRole('group', { name: title });
  await table.getByRole('textbox', { name: 'Name' }).fill(name);
  await table.getByRole('textbox', { name: 'Value' }).fill(value);
  await page.keyboard.press('Enter');
  await expect(table.getByRole('button', { name: `Remove ${name}` })).toBeEnabled();
  return table;
}

async function importFile({ page }: Catwalk, button: string, name: string, text: string) {
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: button }).click();
  await (await chooser).setFiles({ name, mimeType: 'application/json', buffer: Buffer.from(text) });
}

test("sharing keeps the team's file, and a what-if shows everywhere and can be taken back", async ({
  catwalk,
  page,
}) => {
  const root = await catwalk.open(CODEBASE);
  const textOf = (path: string) => readFile(join(root, path), 'utf8').catch(String);
  await showSettings(catwalk, 'This node');
  await expect(await addEntry(catwalk, 'Certificate extensions', 'pp_zone', 'dmz')).toContainText(
    /pp_role.*pp_zone/,
  );
  await expect(await addEntry(catwalk, 'Changed facts', 'release', '22.10')).toContainText('"22.10"');

  await showSettings(catwalk, 'All nodes');
  await importFile(catwalk, 'Import facts…', 'db.json', '{"fqdn": "db01.example.com"}');
  await showSettings(catwalk, 'Share');
  await expect(page.getByText('Left out')).toContainText('nodes.db01.example.com.facts');
  await page.getByText('Copy the imported facts of 1 node').click();
  await expect(page.getByText('Left out')).toBeHidden();
  await page.getByRole('button', { name: 'Save catwalk.yaml' }).click();
  await expect.poll(() => textOf('catwalk-facts/db01.example.com.json')).toContain('"fqdn"');
  const shared = await textOf('catwalk.yaml');
  for (const part of ['# Ask ops', '# the shop', 'pp_role: web, pp_zone: dmz', 'release: "22.10"'])
    expect(shared).toContain(part);

  await catwalk.showView('Explore');
  await page.getByRole('button', { name: '1 changed fact' }).click();
  await page.getByRole('menuitem', { name: /release = "22.10"/ }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove' }).click();
  await expect(page.getByRole('button', { name: '1 changed fact' })).toBeHidden();
  expect(await textOf('catwalk.yaml')).toBe(shared.replace(/\n +release: "22.10"/, ' {}'));
});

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
