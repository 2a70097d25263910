import { commit, git, writeFiles } from '../support/git';
import type { Catwalk } from './support/catwalk';
import { expect, test } from './support/fixtures';

const CODEBASE = {
  'manifests/site.pp': "node 'a.example.com', 'b.example.com' { include role::web }",
  'hiera.yaml':
    'version: 5\nhierarchy: [{name: node, path: "%{trusted.certname}.yaml"}, {name: common, path: common.yaml}]',
  'data/common.yaml': 'profile::web::port: 80\nprofile::web::package: nginx\n',
  'data/a.example.com.yaml': 'profile::web::package: nginx\n',
  'data/b.example.com.yaml': 'profile::web::port: 8080\n',
  'site/role/manifests/web.pp': '# Serves the shop.\nclass role::web { include profile::web }',
  'site/profile/manifests/web.pp': `class profile::web ($port, $package) {
  package { $package: }
  file { '/etc/web.conf': content => epp('profile/web.conf.epp', { port => $port }) }
}`,
  'site/profile/templates/web.conf.epp': '<%- | $port | -%>\nuser web\nlisten <%= $port %>\n',
};

async function showTab(catwalk: Catwalk, name: string) {
  await catwalk.showView('Overview');
  await catwalk.panel('Overview').getByRole('tab', { name }).click();
}

test('a role is described, and the handbook is saved with its graphs', async ({ catwalk, page }) => {
  await catwalk.open(CODEBASE);
  await showTab(catwalk, 'Describe');
  await page.getByRole('group', { name: 'Roles' }).getByRole('button', { name: 'role::web' }).click();
  await expect(page.getByRole('group', { name: 'role::web' })).toContainText('Serves the shop.');
  await page.getByRole('button', { name: 'Save' }).click();
  const html = await catwalk.saveWith(page.getByRole('menuitem', { name: /Save as HTML/ }));
  expect(html).toContain('alt="The order on a.example.com"');

  await catwalk.pick('Role, class or node', 'profile::web');
  await expect(page.getByRole('group', { name: 'Only on b.example.com' })).toContainText('8080');
  expect(await catwalk.accessibilityFaults()).toEqual([]);
  await page.getByRole('group', { name: 'Packages' }).getByRole('button', { name: 'nginx' }).click();
  await expect(catwalk.panel('Inspector').getByRole('heading', { name: 'Package[nginx]' })).toBeVisible();
});

test("a file's uses, a key's values and a redundant override are found across the nodes", async ({
  catwalk,
  page,
}) => {
  await catwalk.open(CODEBASE);
  await catwalk.openFile('site/profile/templates/web.conf.epp');
  await expect(page.getByRole('tab', { name: /web\.conf\.epp/, selected: true })).toBeVisible();
  await catwalk.runCommand('Show what uses this file');
  await expect(page.getByRole('group', { name: 'On a.example.com and b.example.com' })).toContainText(
    'File[/etc/web.conf]',
  );
  await page.getByRole('button', { name: 'What if it were deleted?' }).click();
  await expect(page.getByRole('group', { name: 'If it were deleted' })).toContainText('It would break');
  expect(await catwalk.accessibilityFaults()).toEqual([]);

  await showTab(catwalk, 'Unused');
  await expect(page.getByRole('region', { name: /^Hiera overrides/ })).toContainText(
    'data/a.example.com.yaml:1',
  );

  await catwalk.runCommand('Look up a Hiera key');
  await page.getByRole('textbox', { name: 'Hiera key' }).fill('profile::web::port');
  await page.keyboard.press('Enter');
  await page.getByRole('switch', { name: 'All nodes' }).click();
  const values = page.getByRole('group', { name: 'Values on all nodes' });
  await expect(values.getByRole('row', { name: /8080/ })).toContainText('b.example.com');
});

test('a path leads to its content, each line to its template, and the resource to its history', async ({
  catwalk,
  page,
}) => {
  const root = await catwalk.door.write(CODEBASE);
  git(root, 'init', '--quiet');
  commit(root);
  writeFiles(root, { 'data/common.yaml': 'profile::web::port: 81\nprofile::web::package: nginx\n' });
  git(root, 'commit', '--quiet', '--all', '--message', 'Make room for the proxy');
  await catwalk.start(root);
  await catwalk.compiled();
  await catwalk.runCommand('Find what manages a path');
  await page.getByRole('textbox', { name: 'Path on the node' }).fill('/etc/web.conf');
  await page.keyboard.press('Enter');

  const inspector = catwalk.panel('Inspector');
  await inspector.getByRole('button', { name: 'History' }).click();
  const newest = page.getByRole('list', { name: 'Commits' }).getByRole('listitem').first();
  await expect(newest).toContainText('Make room for the proxy');
  await expect(newest).toContainText('+ listen 81');
  await expect(page.getByRole('dialog')).toContainText('Searched 2 commits.');
  expect(await catwalk.accessibilityFaults()).toEqual([]);
  await page.keyboard.press('Escape');

  await inspector.getByRole('button', { name: 'Content', exact: true }).click();
  const line = page.getByRole('dialog').getByRole('button', { name: /listen 81/ });
  await expect(line).toContainText('web.conf.epp:3');
  expect(await catwalk.accessibilityFaults()).toEqual([]);
  await line.click();
  await expect(page.getByRole('tab', { name: /web\.conf\.epp/, selected: true })).toBeVisible();
});
