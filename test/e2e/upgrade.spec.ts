import { expect, test } from './support/fixtures';

const SITE = `node base { }
node default inherits base {
  $release = 5.10
  $proxy = ''
  package { 'app': ensure => "\${release}-1" }
  if $proxy { file { '/etc/proxy.conf': content => $proxy } }
  user { 'app': uid => 1001, comment => Shop }
}
`;

test('old code is checked against Puppet 7, and a fix settles its finding', async ({ catwalk, page }) => {
  await catwalk.open({ 'manifests/site.pp': SITE });
  await catwalk.showView('Upgrade');
  const panel = catwalk.panel('Upgrade');
  await panel.getByRole('button', { name: 'Check against Puppet 7' }).click();
  await expect(panel.getByRole('region', { name: 'Would fail' })).toContainText('The language changes');

  const numbers = panel
    .getByRole('region', { name: 'Would change silently' })
    .getByRole('button', { name: /Unquoted numbers/ });
  await numbers.click();
  await expect(panel.getByRole('list', { name: 'Findings' })).toContainText("ensure '5.10-1' → '5.1-1'");
  expect(await catwalk.accessibilityFaults()).toEqual([]);

  await panel.getByRole('button', { name: 'Preview fix' }).click();
  await expect(page.getByRole('dialog')).toContainText("$release = '5.10'");
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByText('Fixes applied')).toBeVisible();
  await catwalk.showView('Upgrade');
  await panel.getByRole('button', { name: 'Check again', exact: true }).click();
  await expect(panel.getByRole('region', { name: 'Would fail' })).toBeVisible();
  await expect(numbers).toHaveCount(0);
});
