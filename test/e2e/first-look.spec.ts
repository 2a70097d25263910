import { expect, test } from './support/fixtures';

test('a newcomer opens the example, edits its cycle away, compares the branches and exports an image', async ({
  catwalk,
  page,
}) => {
  const problems = catwalk.panel('Problems');
  const editor = catwalk.panel('Editor');
  const graph = catwalk.panel('Graph');

  await test.step('the overview shows which node is broken', async () => {
    await catwalk.openExample();
    await catwalk
      .panel('Overview')
      .getByRole('option', { name: /Has errors.*grafana01/ })
      .click();
  });

  await test.step('the cycle is told in steps, and drawn', async () => {
    await expect(problems.getByRole('heading')).toContainText('dependency cycle');
    await expect(problems.getByRole('list', { name: 'Steps' })).toContainText(
      'Stage[setup] must end before Stage[main] starts',
    );
    await problems.getByRole('button', { name: 'Show on the graph' }).click();
    await expect(graph.getByRole('button', { name: 'View: Dependency cycle' })).toBeVisible();
    await expect(graph).toContainText('apt-update');
  });

  await test.step('typing one line removes it, before anything is saved', async () => {
    await problems
      .getByRole('list', { name: 'Steps' })
      .getByRole('button', { name: 'profile/grafana.pp:5' })
      .click();
    await expect(editor).toContainText('include repos::grafana');
    await expect(editor.locator(':focus')).toBeAttached();
    await page.keyboard.press('End');
    await page.keyboard.press('Shift+Home');
    await page.keyboard.insertText("class { 'repos::grafana': stage => 'setup' }");
    await expect(problems).toContainText('No problems');
    await expect(catwalk.statusBar).toContainText('1 unsaved file');

    await page.keyboard.press('ControlOrMeta+s');
    await expect(catwalk.statusBar).not.toContainText('unsaved');
  });

  await test.step('the other branch changes the web nodes', async () => {
    await catwalk.showView('Compare');
    const compare = catwalk.panel('Compare');
    await compare.getByRole('button', { name: 'enable-tls' }).click();
    const changes = compare.getByRole('treegrid', { name: 'Changes' });
    await expect(changes).toContainText('ssl-cert');
    await expect(changes).toContainText('telnet');
    await changes
      .getByRole('row', { name: /shop\.conf/ })
      .first()
      .click();
    await expect(catwalk.panel('Comparison details')).toContainText('ssl_certificate_key');
  });

  await test.step('the mended graph is exported', async () => {
    await catwalk.showView('Explore');
    const exported = async (format: string) => {
      await graph.getByRole('button', { name: 'Export graph' }).click();
      const dialog = page.getByRole('dialog', { name: 'Export graph' });
      await dialog.getByRole('tab', { name: format }).click();
      return catwalk.saveWith(dialog.getByRole('button', { name: 'Save' }));
    };
    expect(await exported('SVG')).toMatch(/<svg.*repos::grafana/s);
    expect(await exported('PNG')).toMatch(/^.PNG/);
  });
});
