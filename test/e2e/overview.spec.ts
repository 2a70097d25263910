import { readFile, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './support/fixtures';

const CODEBASE = {
  'manifests/site.pp':
    "node /^web\\d+\\./ { include role::web }\nnode 'db1.example.com' { notify { generate('/bin/id'): } }",
  'hiera.yaml': 'version: 5',
  'data/common.yaml': 'profile::web::package: nginx\nforgotten: 1',
  'site/role/manifests/web.pp': 'class role::web { include profile::web }',
  'site/profile/manifests/web.pp':
    "class profile::web ($package) {\n  package { $package: }\n  notify { $facts['rack']['row']: }\n}",
};

test('a folder with no facts reaches compiled nodes from the overview', async ({ catwalk, page }) => {
  await catwalk.open(CODEBASE);
  await catwalk.showView('Overview');
  const web = catwalk.panel('All nodes').getByRole('option', { name: /web1\.example\.com/ });
  await expect(web).toContainText('1 error');
  await expect(catwalk.panel('Problems by cause')).toContainText('site/profile/manifests/web.pp:3');
  expect(await catwalk.accessibilityFaults()).toEqual([]);

  await page.getByRole('button', { name: 'Set rack.row' }).click();
  await page.getByRole('dialog').getByRole('textbox').fill('r7');
  await page.keyboard.press('Enter');
  await expect(web.getByRole('img', { name: 'Compiles' })).toBeVisible();

  await page.getByRole('button', { name: /^Stub generate/ }).click();
  await page.getByRole('dialog').getByRole('textbox').fill('root');
  await page.keyboard.press('Enter');
  await expect(catwalk.panel('Cannot be known offline')).toContainText('stubbed');

  await catwalk.pick('Who uses a class', 'profile::web');
  await expect(catwalk.panel('Who uses profile::web')).toContainText('role::web declares profile::web');
});

test('a link out of the folder is asked about, and the Problems panel supplies what is lacking', async ({
  catwalk,
  page,
}) => {
  const root = await catwalk.door.write({
    'manifests/site.pp': "node 'a.example.com' { include ntp\n notify { generate('/bin/id'): } }",
    'hiera.yaml': 'version: 5\nhierarchy: [{name: Site, path: "site/%{facts.site}.yaml"}]',
    'data/site/ams.yaml': 'ntp::server: time.ams',
    '../shared/ntp/manifests/init.pp': 'class ntp ($server) { notify { $server: } }',
  });
  await symlink(join(root, '../shared'), join(root, 'modules'), 'junction');
  await catwalk.start(root);
  await page.getByRole('button', { name: 'Allow reading' }).click();
  await expect(page.getByRole('button', { name: 'Allow reading' })).toBeHidden();

  await catwalk.showView('Explore');
  const explanation = page.getByRole('article', { name: 'Explanation' });
  await explanation.getByRole('button', { name: 'Set site' }).click();
  await expect(page.getByRole('dialog').getByRole('combobox')).toHaveValue('ams');
  expect(await catwalk.accessibilityFaults()).toEqual([]);
  await page.keyboard.press('Enter');
  await explanation.getByRole('button', { name: /^Stub generate/ }).click();
  await page.getByRole('dialog').getByRole('textbox').fill('root');
  await page.keyboard.press('Enter');
  await expect(page.getByText('No problems')).toBeVisible();
});

test('query and unused answer over the nodes', async ({ catwalk, page }) => {
  await catwalk.open({ ...CODEBASE, 'catwalk.yaml': 'factOverrides: {rack.row: r7}' });
  await catwalk.showView('Overview');
  const overview = catwalk.panel('Overview');

  await overview.getByRole('tab', { name: 'Unused' }).click();
  await expect(catwalk.panel('Hiera keys')).toContainText('forgotten');

  await overview.getByRole('tab', { name: 'Query' }).click();
  await page.getByRole('textbox', { name: 'Search or SQL' }).fill('Package[nginx]');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('table', { name: 'Results' })).toContainText('web1.example.com');
  expect(await catwalk.accessibilityFaults()).toEqual([]);
});

test('an empty catalog is a finding in every view, and nothing is called safe to delete', async ({
  catwalk,
  page,
}) => {
  await catwalk.open({
    'manifests/site.pp': "node 'a.example.com' {}\nnode 'b.example.com' { notify { 'b': } }",
    'site/role/manifests/web.pp': 'class role::web {}',
  });
  await catwalk.showView('Overview');
  await expect(catwalk.panel('Gaps in the fleet')).toContainText('The catalog of a.example.com is empty.');
  await expect(page.getByText('No node has an error or a warning.')).toBeHidden();
  expect(await catwalk.accessibilityFaults()).toEqual([]);

  await catwalk.panel('Overview').getByRole('tab', { name: 'Unused' }).click();
  await expect(page.getByText('Nothing is known to be safe to delete')).toBeVisible();
  await expect(page.getByText('A classifier may give it to a node.')).toBeVisible();

  await catwalk.showView('Explore');
  await catwalk.pick('Node', 'a.example.com');
  await expect(page.getByText('Nothing was found in what could be evaluated')).toBeVisible();
});

test('facts are imported, a class is picked by hand, and settings are shared', async ({ catwalk, page }) => {
  const root = await catwalk.open(CODEBASE);
  await catwalk.showView('Overview');
  const nodes = catwalk.panel('All nodes');
  const chooser = page.waitForEvent('filechooser');
  await nodes.getByRole('button', { name: 'Import facts' }).click();
  const buffer = Buffer.from('{"fqdn": "web9.example.com", "rack": {"row": "r9"}}');
  await (await chooser).setFiles({ name: 'facter.json', mimeType: 'application/json', buffer });
  await expect(nodes.getByRole('option', { name: /Compiles web9/ })).toBeVisible();

  await nodes.getByRole('button', { name: 'Add a node, role or class' }).click();
  await catwalk.pick('Role or class', 'role::web');
  await page.getByRole('dialog').getByRole('button', { name: 'Add', exact: true }).click();
  await expect(nodes.getByRole('option', { name: /web\.example\.com/ })).toContainText('added by hand');

  await page.getByRole('button', { name: 'Change', exact: true }).click();
  const settings = catwalk.panel('Settings');
  await expect(settings.getByRole('textbox', { name: 'Module path' })).toHaveAttribute(
    'placeholder',
    'site, modules',
  );
  await settings.getByRole('textbox', { name: 'Environment' }).fill('staging');
  await page.keyboard.press('Enter');
  await settings.getByRole('tab', { name: 'This node' }).click();
  await expect(settings.getByRole('listbox', { name: 'Facts' })).toContainText('architecture');
  expect(await catwalk.accessibilityFaults()).toEqual([]);
  await settings.getByRole('tab', { name: 'Share' }).click();
  await settings.getByRole('button', { name: 'Save catwalk.yaml' }).click();
  await expect
    .poll(() => readFile(join(root, 'catwalk.yaml'), 'utf8').catch(String))
    .toContain('environment: staging');
});
