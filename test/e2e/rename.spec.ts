import { existsSync } from 'node:fs';
import { chmod, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Catwalk } from './support/catwalk';
import { expect, test } from './support/fixtures';

const INIT = 'site/shop/manifests/init.pp';
const WEB = 'site/shop/manifests/web.pp';
const FRONT = 'site/shop/manifests/front.pp';
const DATA = 'data/common.yaml';

const CODEBASE = {
  'environment.conf': 'modulepath = site\n',
  'hiera.yaml': 'version: 5\n',
  'manifests/site.pp': "node 'web01' {\n  include shop\n}\n",
  [DATA]: 'shop::web::port: 8080\n',
  [INIT]: 'class shop {\n  include shop::web\n}\n',
  [WEB]: 'class shop::web ($port = 80) {\n  notify { "on ${port}": }\n}\n',
};

const code = (catwalk: Catwalk) => catwalk.panel('Editor').locator('.view-lines').first();

async function show(catwalk: Catwalk, path: string, steps = 0) {
  await catwalk.openFile(`${path}:1`);
  await expect(catwalk.panel('Editor').getByRole('textbox', { name: path })).toBeFocused();
  for (let step = 0; step < steps; step++) await catwalk.page.keyboard.press('ArrowRight');
}

async function open(catwalk: Catwalk, files = {}) {
  const root = await catwalk.open({ ...CODEBASE, ...files });
  await catwalk.compiled();
  return { root, disk: (path: string) => readFile(join(root, path), 'utf8') };
}

/** At `steps` into the first line of the class. */
async function startRename(catwalk: Catwalk, steps: number, newName: string) {
  await show(catwalk, WEB, steps);
  await catwalk.page.keyboard.press('F2');
  const dialog = catwalk.page.getByRole('dialog');
  await dialog.getByRole('textbox', { name: 'New name' }).fill(newName);
  await expect(dialog.getByRole('region', { name: 'Effect on the nodes' })).toBeVisible();
  return dialog;
}

test('a rename saves no half-typed edit, and one undo moves its file back', async ({ catwalk, page }) => {
  const { root, disk } = await open(catwalk);
  await show(catwalk, DATA);
  await page.keyboard.type('# half\n');
  const dialog = await startRename(catwalk, 8, 'shop::front');
  await expect(dialog).toContainText('Every catalog stays as it is, apart from the new name.');
  await dialog.getByRole('button', { name: 'Rename and save', exact: true }).click();

  await expect(code(catwalk)).toContainText('class shop::front');
  expect(await disk(DATA)).toBe('shop::front::port: 8080\n');
  await show(catwalk, DATA);
  await expect(code(catwalk)).toContainText(/half.*shop::front::port/);

  await page.keyboard.press('ControlOrMeta+z');
  await expect(code(catwalk)).toContainText(/half.*shop::web::port/);
  for (const path of [DATA, INIT, WEB] as const) expect(await disk(path)).toBe(CODEBASE[path]);
  expect(existsSync(join(root, FRONT))).toBe(false);
  await expect(catwalk.panel('Editor').getByRole('tab', { name: /^web.pp$/ })).toBeVisible();
});

for (const [obstacle, prepare] of [
  ['has changed on disk', (file: string) => writeFile(file, '# theirs\n', { flag: 'a' })],
  ['is read-only', (file: string) => chmod(file, 0o444)],
] as const) {
  test(`a rename changes no file if one ${obstacle}`, async ({ catwalk, page }) => {
    const { root, disk } = await open(catwalk);
    await show(catwalk, DATA);
    await page.keyboard.type('# half\n');
    await prepare(join(root, DATA));
    const dialog = await startRename(catwalk, 8, 'shop::front');
    await dialog.getByRole('button', { name: 'Rename and save' }).click();

    await expect(page.getByRole('log', { name: 'Notifications' })).toContainText(`${DATA} ${obstacle}`);
    for (const path of [INIT, WEB] as const) expect(await disk(path)).toBe(CODEBASE[path]);
    expect(existsSync(join(root, FRONT))).toBe(false);
  });
}

test('a rename that changes a catalog says so, and Enter does not make it', async ({ catwalk, page }) => {
  await open(catwalk, {
    [INIT]: "class shop {\n  $given = { 'port' => 1 }\n  class { 'shop::web': * => $given }\n}\n",
  });
  const dialog = await startRename(catwalk, 19, 'listen');
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('It would harm web01');
  await expect(dialog.getByRole('button', { name: 'Rename and save anyway' })).toBeEnabled();
});
