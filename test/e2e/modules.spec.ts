import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { moduleFiles, startForge } from '../support/forge';
import { commit, git } from '../support/git';
import { expect, test } from './support/fixtures';

test('missing modules are fetched, checked, and tried at another version', async ({ catwalk, page }) => {
  const forge = await startForge();
  try {
    forge.publish('acme-ntp', '1.0.0', { needs: { 'acme/lib': '>= 2.0.0' } });
    forge.publish('acme-ntp', '2.0.0');
    forge.publish('acme-lib', '1.0.0');
    forge.deprecate('acme-lib', 'acme-stdlib');
    const root = await catwalk.door.write({
      Puppetfile: "mod 'acme/ntp', '1.0.0'\n",
      'manifests/site.pp': "node 'web01.example.com' { include ntp }\n",
      ...moduleFiles('acme-lib', '1.0.0', {}, 'modules/lib/'),
      'modules/lib/files/local-patch': 'ours\n',
    });
    await catwalk.start(root, { CATWALK_FORGE: forge.address, no_proxy: '*' });
    await catwalk.showView('Modules');
    const panel = catwalk.panel('Modules');
    const ntp = panel.getByRole('row', { name: /^ntp/ });
    await expect(ntp).toContainText('Missing');
    expect(forge.requests).toEqual([]);

    await panel.getByRole('button', { name: 'Fetch 1 module' }).click();
    await expect(ntp).toContainText(/1 unmet need.*Stored/);
    await panel.getByRole('button', { name: 'Check for updates' }).click();
    await expect(catwalk.panel('Module lib')).toContainText('Its successor is acme-stdlib');

    await panel.getByRole('button', { name: 'Compare with release 1.0.0' }).click();
    await expect(page.getByRole('dialog')).toContainText('+ours');
    await page.keyboard.press('Escape');

    await ntp.click();
    await expect(panel.getByLabel('Version to try')).toHaveValue('2.0.0');
    expect(await catwalk.accessibilityFaults()).toEqual([]);
    await panel.getByRole('button', { name: 'Try this version' }).click();
    await page.getByRole('button', { name: 'Compare all nodes' }).click();
    await expect(catwalk.panel('Compare')).toContainText('Notify[ntp]');

    await catwalk.showView('Modules');
    await panel.getByRole('tab', { name: 'Repository' }).click();
    await expect(panel.getByRole('row', { name: /acme-ntp/ })).toHaveCount(2);
  } finally {
    forge.close();
  }
});

test("a failed fetch is told of until its pin changes, and hides no other module's state", async ({
  catwalk,
}) => {
  const forge = await startForge();
  try {
    const pin = (puppetfile: string) =>
      catwalk.door.write({ Puppetfile: puppetfile, 'manifests/site.pp': '' });
    await catwalk.start(await pin("mod 'acme/ntp', '9.0.0'\nmod 'acme/ssh', '8.0.0'\n"), {
      CATWALK_FORGE: forge.address,
      no_proxy: '*',
    });
    await catwalk.showView('Modules');
    const panel = catwalk.panel('Modules');
    await panel.getByRole('button', { name: 'Fetch 2 modules' }).click();
    await expect(panel.getByText('Could not fetch ntp')).toContainText('9.0.0');
    await expect(panel.getByText('Could not fetch ssh')).toContainText('8.0.0');

    await pin("mod 'acme/ntp', '1.0.0'\nmod 'acme/ssh', '8.0.0'\n");
    await expect(panel.getByText('Pinned but not here yet: ntp.')).toBeVisible();
    await expect(panel).not.toContainText('9.0.0');
    await expect(panel.getByText('Could not fetch ssh')).toBeVisible();
    await pin("mod 'acme/ntp', '1.0.0'\n");
    await expect(panel.getByText('Could not fetch')).toBeHidden();
  } finally {
    forge.close();
  }
});

test('a branch is tried as a branch, and the trial ends when the Puppetfile changes', async ({
  catwalk,
  page,
}) => {
  const repository = join(catwalk.door.scratch, 'ntp');
  git(catwalk.door.scratch, 'init', '--quiet', '--initial-branch=main', repository);
  commit(repository, moduleFiles('acme-ntp', '1.0.0'));
  git(repository, 'tag', 'v1');
  commit(repository, moduleFiles('acme-ntp', '2.0.0'));
  const puppetfile = `mod 'ntp',\n  :git => '${pathToFileURL(repository)}',\n  :tag => 'v1'\n`;
  await catwalk.open({
    Puppetfile: puppetfile,
    'manifests/site.pp': "node 'web01.example.com' { include ntp }",
  });
  await catwalk.showView('Modules');
  const panel = catwalk.panel('Modules');
  await panel.getByRole('button', { name: 'Fetch 1 module' }).click();
  await expect(panel.getByRole('row', { name: /^ntp/ })).toContainText('Stored');
  await panel.getByLabel('Version to try').fill('main');
  await panel.getByRole('button', { name: 'Try this version' }).click();
  await expect(page.getByRole('dialog')).toContainText(/:branch\s=>\s'main'/);
  await page.getByRole('button', { name: 'Compare all nodes' }).click();
  const compare = catwalk.panel('Compare');
  await expect(compare).toContainText('Notify[ntp]');
  await expect(compare.getByRole('button', { name: /^To: / })).toContainText('Trial of Puppetfile');

  await catwalk.door.write({ Puppetfile: `${puppetfile}mod 'site', :local => true\n` });
  await expect(page.getByText('The trial has ended')).toBeVisible();
  await expect(compare).not.toContainText('Trial of Puppetfile');
});
