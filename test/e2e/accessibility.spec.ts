import { expect, test } from './support/fixtures';

for (const colorScheme of ['light', 'dark'] as const) {
  test(`no screen has a serious accessibility fault in the ${colorScheme} theme`, async ({
    catwalk,
    page,
  }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 1280, height: 720 });
    const check = async (screen: string) =>
      expect.soft(await catwalk.accessibilityFaults(), screen).toEqual([]);

    await catwalk.start();
    await expect(page.getByRole('button', { name: /bookshop/ })).toBeVisible();
    await check('the welcome screen');

    await catwalk.openExample();
    await catwalk.chooseNode('grafana01');
    await catwalk.selectResource('Exec[apt-update]');
    await expect(catwalk.panel('Editor')).toContainText('apt-get update');
    await expect(catwalk.panel('Inspector')).toContainText('Why is this here?');
    await check('Explore');

    await page.getByRole('button', { name: 'Preview fix' }).click();
    await expect(page.getByRole('figure').first()).toBeVisible();
    await check('the fix preview');
    await page.keyboard.press('Escape');

    await page.keyboard.press('F1');
    await check('the palette');
    await page.keyboard.press('Escape');

    for (const view of ['Overview', 'Compare', 'Modules', 'Upgrade', 'Settings']) {
      await catwalk.runCommand(`Go to ${view}`);
      await expect(catwalk.panel(view)).toBeVisible();
      await check(view);
    }
  });
}

test('F6 visits every pane, and leaves the editor', async ({ catwalk, page }) => {
  await catwalk.openExample();
  await catwalk.openFile('manifests/site.pp');
  await expect(catwalk.panel('Editor').locator(':focus')).toBeAttached();
  for (const pane of ['Graph', 'Problems']) {
    await page.keyboard.press('F6');
    await expect(catwalk.panel(pane)).toBeFocused();
  }
  for (const pane of ['Graph', 'Editor', 'Inspector', 'Sidebar']) {
    await page.keyboard.press('Shift+F6');
    await expect(catwalk.panel(pane)).toBeFocused();
  }
});
