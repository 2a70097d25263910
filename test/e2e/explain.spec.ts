import { expect, test } from './support/fixtures';

test('a fix is previewed, applied, and taken back by one undo', async ({ catwalk, page }) => {
  await catwalk.openExample();
  await catwalk.chooseNode('grafana01');
  await catwalk.showView('Explore');
  const problems = catwalk.panel('Problems');

  await problems.getByRole('button', { name: 'Preview fix' }).click();
  const preview = page.getByRole('dialog', { name: 'Preview fix' });
  const effect = preview.getByRole('region', { name: 'Effect on the nodes' });
  const best = preview.getByRole('radio', { name: /^Put Class\[Repos::\s?Grafana.*Best$/ });
  await expect(best).toBeChecked();
  await expect(effect).toContainText('It changes no node but grafana01.example.com');
  await expect(effect).toContainText('This rests on 4 known nodes.');

  await preview.getByRole('radio', { name: /out of Stage.*Changes 3 other nodes$/ }).check();
  await expect(effect).toContainText('It would change db01.example.com, web01.example.com and web02');
  await expect(effect.getByRole('listitem').first()).toContainText(/Class\[Repos\]: moved.*all 4 nodes/);
  await expect(preview.getByRole('button', { name: 'Apply anyway' })).toBeEnabled();
  expect(await catwalk.accessibilityFaults()).toEqual([]);

  await best.check();
  await expect(preview.getByRole('figure')).toContainText(/grafana\.pp.*stage => 'setup'/);
  await preview.getByRole('button', { name: 'Apply fix' }).click();
  await expect(problems).toContainText('No problems');

  // The compile can end before the edited file is on screen.
  const edited = 'site-modules/profile/manifests/grafana.pp';
  await expect(catwalk.panel('Editor').getByRole('textbox', { name: edited })).toBeFocused();
  await expect(catwalk.panel('Editor')).toContainText(/stage\s=>\s'setup'/);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(problems.getByRole('list', { name: 'Steps' })).toBeVisible();
});

test('duplicates are shown side by side, and the result is marked as partial', async ({ catwalk, page }) => {
  await catwalk.open({
    'manifests/site.pp': `
      class a { file { '/etc/motd': owner => 'root', mode => '0644' } }
      class b { file { '/etc/motd': owner => 'root', mode => '0600' } }
      node default { include a, b }`,
  });
  await catwalk.showView('Explore');
  const problems = catwalk.panel('Problems');
  await expect(problems).toContainText('Conflicting');
  await expect(problems.getByRole('row', { name: /differs mode/ }).getByRole('cell')).toHaveText([
    "'0644'",
    "'0600'",
  ]);
  await expect(problems.getByRole('row', { name: /equal owner/ })).toBeVisible();
  await expect(page.getByRole('banner')).toContainText('Partial');
});

test('the what-if merges equal duplicates, and says that Puppet would not', async ({ catwalk, page }) => {
  await catwalk.open({
    'manifests/site.pp':
      "class a { package { 'git': } } class b { package { 'git': } } node default { include a, b }",
  });
  await expect(page.getByRole('banner')).toContainText('Partial');

  await page.getByRole('button', { name: /^Puppet version/ }).click();
  await page.getByRole('menuitemcheckbox', { name: /Merge equal duplicate/ }).click();
  await expect(page.getByText('Puppet does not do this')).toBeVisible();
  await expect(page.getByRole('banner')).not.toContainText('Partial');

  await page.getByRole('button', { name: 'Turn off' }).click();
  await expect(page.getByRole('banner')).toContainText('Partial');
});

test('the detected Puppet version gives its reason, and one click changes it', async ({ catwalk, page }) => {
  await catwalk.open({
    'manifests/site.pp': "node base { notify { 'inherited': } }\nnode default inherits base { }",
  });
  await page.getByRole('button', { name: 'Puppet version: 3' }).click();
  await expect(page.getByRole('menu')).toContainText('site.pp');
  await page.getByRole('menuitemradio', { name: 'Puppet 7' }).click();
  await expect(catwalk.statusBar).toContainText('1 error');
});

test('the inspector follows a value back to its Hiera line', async ({ catwalk }) => {
  await catwalk.openExample();
  await catwalk.chooseNode('web02');
  await catwalk.selectResource('Nginx::Site[shop]');
  const inspector = catwalk.panel('Inspector');
  await expect(inspector.getByRole('group', { name: 'Why is this here?' })).toContainText('Role::Web');

  await inspector.getByRole('button', { name: 'port 8080' }).click();
  await inspector.getByRole('button', { name: 'web02.example.com.yaml:3' }).first().click();
  await expect(catwalk.panel('Editor')).toContainText('Leeds has a load balancer');
});

test('a Hiera lookup shows the level that wins and the one that it shadows', async ({ catwalk, page }) => {
  await catwalk.openExample();
  await catwalk.chooseNode('web02');
  await catwalk.selectResource('Class[Chrony]');
  await catwalk
    .panel('Inspector')
    .getByRole('button', { name: /^servers/ })
    .click();
  await page.getByRole('button', { name: 'Trace chrony::servers' }).click();
  await expect(page.getByRole('list', { name: 'Levels' }).getByRole('listitem')).toHaveText([
    /One node.*no such key/,
    /One data centre.*found.*time\.leeds/,
    /Everything.*overridden.*time1/,
  ]);
});

test('the inspector says what a change refreshes, what a failure skips and what runs first', async ({
  catwalk,
}) => {
  await catwalk.openExample();
  await catwalk.chooseNode('web01');
  await catwalk.selectResource('File[/etc/chrony/chrony.conf]');
  const inspector = catwalk.panel('Inspector');
  const run = catwalk.panel('Problems').getByRole('option');

  await inspector.getByRole('button', { name: 'If it changes' }).click();
  await expect(run).toHaveText([/chrony\.conf.*changed/, /Service\[chrony\].*refreshed/]);
  await inspector.getByRole('button', { name: 'If it fails' }).click();
  await expect(run).toHaveText([/chrony\.conf.*failed/, /Service\[chrony\].*skipped/]);

  await catwalk.pick('Other resource', 'Exec[apt-update]');
  await expect(inspector.getByRole('list', { name: 'Steps' })).toContainText('Stage[setup]');
});

test("a node past Catwalk's own limit is not evaluated, and has no error", async ({ catwalk, page }) => {
  await catwalk.open({
    'manifests/site.pp': 'node default {\n  notify { a: }\n  100.reduce(x) |$x, $_| { "${x}${x}" }\n}',
  });
  await catwalk.showView('Explore');
  await expect(page.getByRole('banner')).toContainText('Not evaluated');
  await expect(page.getByRole('banner')).not.toContainText('Partial');
  await expect(catwalk.panel('Problems').getByRole('img', { name: 'not evaluated' }).first()).toBeVisible();
  await expect(catwalk.statusBar).not.toContainText('error');
});
