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
  await page.getByRole('dialog').getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByText('Fixes applied')).toBeVisible();
  await catwalk.showView('Upgrade');
  await panel.getByRole('button', { name: 'Check again', exact: true }).click();
  await expect(panel.getByRole('region', { name: 'Would fail' })).toBeVisible();
  await expect(numbers).toHaveCount(0);
});

test('a legacy fact in a branch that no node takes is found, from any version to any later one', async ({
  catwalk,
}) => {
  await catwalk.open({
    'catwalk.yaml': 'puppet: 5',
    'manifests/site.pp': 'node default {\n  if false { notice($::fqdn) }\n  notify { a: }\n}\n',
  });
  await catwalk.showView('Upgrade');
  const panel = catwalk.panel('Upgrade');
  await expect(panel.getByRole('button', { name: /Check against/ })).toHaveCount(4);
  await panel.getByRole('button', { name: 'Check against OpenVox 9' }).click();
  await expect(panel).toContainText('Puppet 5 to OpenVox 9');
  await expect(panel).toContainText('Every branch of 1 file was searched');
  await expect(panel.getByRole('list', { name: 'Findings' })).toContainText(/Found in the file.*'fqdn'/);
});

test('Apply all makes every fix, and the upgrade still starts from Puppet 3', async ({ catwalk, page }) => {
  await catwalk.open({
    'manifests/site.pp': `node default {
  file { '/etc/app': mode => 0644, owner => Shop }
  if 'a' in ['A'] { notify { 'shouting': } }
}
`,
  });
  await catwalk.showView('Upgrade');
  const panel = catwalk.panel('Upgrade');
  await panel.getByRole('button', { name: 'Check against Puppet 7' }).click();
  await expect(panel).toContainText('Puppet 3 is a guess.');

  await panel.getByRole('button', { name: 'Apply all' }).click();
  const preview = page.getByRole('dialog', { name: 'Preview fixes' });
  await expect(preview.getByRole('figure')).toContainText("mode => '0644', owner => 'Shop'");
  await expect(preview).toContainText('Every catalog stays as it is.');
  await preview.getByRole('button', { name: 'Apply', exact: true }).click();
  await expect(page.getByText('Fixes applied')).toBeVisible();

  await catwalk.showView('Upgrade');
  await panel.getByRole('button', { name: 'Check again', exact: true }).click();
  await expect(panel).toContainText('The code now looks like Puppet 7.');
  await expect(panel).toContainText('Puppet 3 to 7');
  await expect(panel.getByRole('list', { name: 'Findings' })).toContainText('Notify[shouting]');
  await expect(panel.getByRole('button', { name: 'Apply all' })).toHaveCount(0);
});
