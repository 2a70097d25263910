import { expect, test } from './support/fixtures';

const CODEBASE = {
  'manifests/site.pp': 'node alpha, beta, gamma { }',
  'data/common.yaml': 'port: 80',
  'data/nodes/alpha.yaml': 'port: 81',
};

test('a menu tells a choice from a switch, and gives the focus back', async ({ catwalk, page }) => {
  await catwalk.open(CODEBASE);
  const button = page.getByRole('button', { name: /^Puppet version/ });
  const version = (name: string) => page.getByRole('menuitemradio', { name });

  await button.press('ArrowDown');
  await expect(version('Puppet 3')).toBeFocused();
  await page.keyboard.type('me');
  await expect(page.getByRole('menuitemcheckbox', { name: /Merge equal/ })).toBeFocused();
  expect(await catwalk.accessibilityFaults()).toEqual([]);
  await page.keyboard.press('Escape');
  await expect(button).toBeFocused();

  await button.press('Enter');
  await expect(version('Puppet 3')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(button).toHaveText('Puppet 3');
  await expect(button).toBeFocused();

  await button.press('Enter');
  await expect(page.getByRole('menuitemradio', { checked: true })).toHaveText('Puppet 3');
  await page.keyboard.press('ControlOrMeta+Shift+f');
  await expect(page.getByRole('menu')).toBeHidden();
  await expect(catwalk.panel('Sidebar').getByRole('textbox').first()).toBeFocused();
});

test('a select is a list with one selected option', async ({ catwalk, page }) => {
  await catwalk.open(CODEBASE);
  await catwalk.showView('Explore');
  await page.getByRole('tab', { name: 'Hiera' }).click();
  const button = page.getByRole('button', { name: /^Merge: / });
  const options = page.getByRole('listbox', { name: /^Merge/ }).getByRole('option');

  await button.press('Enter');
  await expect(options.first()).toBeFocused();
  await expect(options.and(page.getByRole('option', { selected: true }))).toHaveCount(1);
  expect(await catwalk.accessibilityFaults()).toEqual([]);
  await page.keyboard.type('merge: d');
  await page.keyboard.press('Enter');
  await expect(button).toHaveText(/deep/i);
  await expect(button).toBeFocused();
});

test('a picker filters, and Enter takes the best match after a correction too', async ({ catwalk, page }) => {
  await catwalk.open(CODEBASE);
  await catwalk.chooseNode('beta');
  const button = page.getByRole('button', { name: /^Node: / });
  const list = page.getByRole('listbox', { name: 'Node', exact: true });

  await button.press('Enter');
  await expect(list.getByRole('option', { selected: true })).toHaveText('beta');
  expect(await catwalk.accessibilityFaults()).toEqual([]);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(button).toHaveText('gamma');
  await expect(button).toBeFocused();

  await button.press('Enter');
  await page.keyboard.type('alx');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Enter');
  await expect(button).toHaveText('alpha');
});

test('Escape closes a popover, and only then the dialog under it', async ({ catwalk, page }) => {
  await catwalk.open(CODEBASE);
  await catwalk.showSidebar('Nodes');
  const opener = page.getByRole('button', { name: 'Add a node, role or class' });
  await opener.press('Enter');
  const picker = page.getByRole('dialog').getByRole('button', { name: /^Facts: / });

  await picker.press('Enter');
  await expect(page.getByRole('combobox', { name: 'Facts' })).toBeFocused();
  await expect(page.getByRole('listbox', { name: 'Facts' })).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('Escape');
  await expect(picker).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(opener).toBeFocused();
});

test('a tree is walked with arrows and letters, and has a context menu', async ({ catwalk, page }) => {
  await catwalk.open(CODEBASE);
  await catwalk.showSidebar('Files');
  const row = (name: string) => page.getByRole('treegrid', { name: 'Files' }).getByRole('row', { name });
  const press = async (key: string, reached: string) => {
    await page.keyboard.press(key);
    await expect(row(reached)).toBeFocused();
  };

  await row('site.pp').focus();
  await press('ArrowLeft', 'manifests');
  await press('d', 'data');
  await press('ArrowRight', 'data');
  await expect(row('nodes')).toHaveAttribute('aria-level', '2');
  await press('ArrowRight', 'nodes');
  await press('Enter', 'nodes');
  await expect(row('alpha.yaml')).toBeVisible();
  await press('ArrowDown', 'alpha.yaml');

  await page.keyboard.press('Shift+F10');
  await expect(page.getByRole('menuitem', { name: 'New file' })).toBeFocused();
  await page.keyboard.press('r');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByLabel('Path')).toHaveValue('data/nodes/alpha.yaml');
  await press('Escape', 'alpha.yaml');

  await page.keyboard.press('Enter');
  await expect(catwalk.panel('Editor')).toContainText('port: 81');
  await expect(row('alpha.yaml')).toHaveAttribute('aria-selected', 'true');
});

test('a tree of thousands draws few rows, and shows the one selected elsewhere', async ({
  catwalk,
  page,
}) => {
  await catwalk.open({
    'manifests/site.pp': 'node default { Integer[1, 3000].each |$n| { notify { "n${n}": } } }',
  });
  await catwalk.showSidebar('Catalog');
  const tree = page.getByRole('treegrid', { name: 'Catalog' });
  await catwalk.selectResource('Notify[n2000]');
  const selected = tree.getByRole('row', { selected: true });
  await expect(selected).toContainText('n2000');
  await expect(selected).toBeInViewport();
  expect(await tree.getByRole('row').count()).toBeLessThan(100);

  await selected.press('PageDown');
  await expect(tree.locator(':focus')).toContainText(/n20[1-4]\d/);
  await page.keyboard.press('Home');
  await expect(tree.locator(':focus')).toHaveAttribute('aria-rowindex', '1');
  await expect(tree.locator(':focus')).toBeInViewport();
});
