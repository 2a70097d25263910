import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { WebSocketRoute } from '@playwright/test';
import { commit, git } from '../support/git';
import type { Catwalk } from './support/catwalk';
import { expect, test } from './support/fixtures';

const INIT = 'site/shop/manifests/init.pp';
const WEB = 'site/shop/manifests/web.pp';

const CODEBASE = {
  'environment.conf': 'modulepath = site\n',
  'hiera.yaml': 'version: 5\nhierarchy:\n  - name: All\n    paths: [first.yaml, common.yaml]\n',
  'data/first.yaml': 'shop::web::port: 8443\n',
  'data/common.yaml': 'shop::web::port: 8080\n',
  'manifests/site.pp': "node 'web01' {\n  include shop\n}\n",
  [INIT]: 'class shop {\n  include shop::web\n}\n',
  [WEB]: `class shop::web (Integer $port = 80) {
  if $port == 80 {
    notice('plain')
  }
  file { '/etc/shop.conf':
    content => epp('shop/shop.conf.epp'),
  }
}
`,
  'site/shop/templates/shop.conf.epp': 'listen <%= $shop::web::port %>\n',
};

const code = (catwalk: Catwalk) => catwalk.panel('Editor').locator('.view-lines').first();
const tab = (catwalk: Catwalk, name: string | RegExp) => catwalk.panel('Editor').getByRole('tab', { name });
const button = (catwalk: Catwalk, name: string) => catwalk.page.getByRole('button', { name, exact: true });
const colourOf = (catwalk: Catwalk, token: RegExp) =>
  code(catwalk)
    .locator('span > span')
    .filter({ hasText: token })
    .last()
    .evaluate((span) => getComputedStyle(span).color);

/** Opens a file with the cursor at the start of a line's text, and moves it on by `steps`. */
async function goTo(catwalk: Catwalk, path: string, line: number, steps = 0) {
  await catwalk.openFile(`${path}:${line}`);
  await expect(catwalk.panel('Editor').getByRole('textbox', { name: path })).toBeFocused();
  for (let step = 0; step < steps; step++) await catwalk.page.keyboard.press('ArrowRight');
}

async function openAt(catwalk: Catwalk, path: string, line: number, steps = 0, files = {}) {
  const root = await catwalk.open({ ...CODEBASE, ...files });
  await catwalk.compiled();
  await goTo(catwalk, path, line, steps);
  return { file: join(root, path), root, keyboard: catwalk.page.keyboard };
}

test('after steady typing, the problems are those of the last key', async ({ catwalk }) => {
  const { keyboard } = await openAt(catwalk, INIT, 2, 0, { [INIT]: 'class shop {\n  \n}\n' });
  const problems = catwalk.panel('Problems');
  await keyboard.press('End');
  // Keys that come within the pause cancel a compile, and those just after it meet one under way.
  for (const delay of [20, 130]) {
    await keyboard.type(`notice $after_${delay}_ms`, { delay });
    await expect(problems).toContainText(`after_${delay}_ms`);
    await keyboard.press('Escape');
    await keyboard.press('Shift+Home');
  }
  await keyboard.press('Backspace');
  await expect(problems).not.toContainText('after_');
});

test('typing recompiles, a quick fix mends the slip, and saving keeps the line ends', async ({ catwalk }) => {
  const { file, keyboard } = await openAt(catwalk, INIT, 2, 0, { [INIT]: 'class shop {\r\n  \r\n}\r\n' });
  await keyboard.press('End');
  await keyboard.insertText("notify { 'hi': message = 1 }");
  await expect(catwalk.panel('Editor').locator('.squiggly-error')).toHaveCount(1);
  await expect(tab(catwalk, 'init.pp, unsaved')).toBeVisible();

  await keyboard.press('ControlOrMeta+.');
  await expect(catwalk.page.getByText("Change to '=>'").last()).toBeVisible();
  await keyboard.press('Enter');
  await expect(code(catwalk)).toContainText('message => 1');
  await expect(catwalk.panel('Editor').locator('.squiggly-error')).toHaveCount(0);

  await keyboard.press('ControlOrMeta+s');
  await expect(tab(catwalk, /^init.pp$/)).toBeVisible();
  expect(await readFile(file, 'utf8')).toBe("class shop {\r\n  notify { 'hi': message => 1 }\r\n}\r\n");
});

test('unsaved text survives a restart, and closing its tab asks first', async ({ catwalk }) => {
  const { file, root, keyboard } = await openAt(catwalk, INIT, 2);
  await keyboard.insertText('include gone ');
  await expect(catwalk.panel('Editor').locator('.squiggly-error')).toHaveCount(1);

  await catwalk.start(root);
  await expect(code(catwalk)).toContainText('include gone');
  await tab(catwalk, 'init.pp, unsaved').getByTitle('Close').click();
  await button(catwalk, 'Discard edits').click();
  await expect(catwalk.panel('Editor')).toContainText('No file is open');
  expect(await readFile(file, 'utf8')).toBe(CODEBASE[INIT]);
});

test(
  'what is typed while the connection is down is guarded, and arrives later',
  { tag: '@browser' },
  async ({ catwalk, page }) => {
    const sockets: WebSocketRoute[] = [];
    let isDown = false;
    await page.routeWebSocket(/api$/, (socket) =>
      isDown ? socket.close() : sockets.push(socket.connectToServer()),
    );
    const objectsToLeaving = () =>
      page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
    const { keyboard } = await openAt(catwalk, INIT, 2);

    isDown = true;
    await sockets[0]!.close();
    await expect(page.getByRole('strong').getByText('The connection to Catwalk was lost.')).toBeVisible();
    await keyboard.insertText('include gone ');
    await expect.poll(objectsToLeaving).toBe(true);

    isDown = false;
    await expect.poll(objectsToLeaving).toBe(false);
    await page.reload();
    await expect(code(catwalk)).toContainText('include gone');
  },
);

test('a change on disk shows at once, or asks where it collides', async ({ catwalk }) => {
  const { file, keyboard } = await openAt(catwalk, INIT, 1);
  await writeFile(file, '# first\nclass shop { }\n');
  await expect(code(catwalk)).toContainText('# first');

  await keyboard.press('ControlOrMeta+End');
  await keyboard.insertText('# mine');
  await writeFile(file, '# second\nclass shop { }\n');
  await expect(catwalk.panel('Editor')).toContainText('has changed on disk');
  await keyboard.press('ControlOrMeta+s');
  await button(catwalk, 'Compare').click();
  await expect(catwalk.page.getByRole('dialog')).toContainText('# second');
  expect(await catwalk.accessibilityFaults()).toEqual([]);
  await button(catwalk, 'Close').click();
  expect(await readFile(file, 'utf8')).toContain('# second');

  await button(catwalk, 'Keep my edits').click();
  await keyboard.press('ControlOrMeta+s');
  await expect.poll(() => readFile(file, 'utf8')).toBe('# first\nclass shop { }\n# mine');

  await rm(file);
  await expect(catwalk.panel('Editor')).toContainText('No file is open');
});

test('definitions, references and the way back', async ({ catwalk }) => {
  const { keyboard } = await openAt(catwalk, INIT, 2, 10);
  await keyboard.press('F12');
  await expect(code(catwalk)).toContainText('Integer $port');

  await keyboard.press('Shift+F12');
  await expect(catwalk.panel('Found places')).toContainText('5 references to class shop::web');
  await button(catwalk, 'Go back').click();
  await expect(tab(catwalk, 'init.pp')).toHaveAttribute('aria-selected', 'true');
  await button(catwalk, 'Go forward').click();
  await expect(tab(catwalk, 'web.pp')).toHaveAttribute('aria-selected', 'true');

  await catwalk.panel('Found places').getByText('shop::web::port: 8080').click();
  await expect(tab(catwalk, 'common.yaml')).toHaveAttribute('aria-selected', 'true');
  expect(await catwalk.accessibilityFaults()).toEqual([]);
});

test('completion, signature help and the outline', async ({ catwalk }) => {
  const { keyboard } = await openAt(catwalk, WEB, 6);
  await keyboard.press('End');
  await keyboard.press('Enter');
  await keyboard.type('own');
  await expect(catwalk.page.locator('.suggest-widget')).toContainText('owner');
  await keyboard.press('Tab');
  await expect(code(catwalk)).toContainText('owner => ');

  await keyboard.type('join(');
  await expect(catwalk.page.locator('.parameter-hints-widget')).toContainText('Array');
  await keyboard.press('Escape');
  await keyboard.press('ControlOrMeta+Shift+o');
  await expect(catwalk.page.locator('.quick-input-list')).toContainText("file '/etc/shop.conf'");
});

test("the node's values, idle code, rendered templates and Hiera verdicts", async ({ catwalk }) => {
  const { keyboard } = await openAt(catwalk, WEB, 2, 5);
  await keyboard.press('ControlOrMeta+i');
  const hover = catwalk.page.locator('.monaco-hover:visible');
  await expect(hover).toContainText('$port on web01');
  await expect(hover).toContainText('8443');
  await expect(code(catwalk).getByText("'plain'")).toHaveClass(/inactive/);

  await hover.getByText('first.yaml:1').click();
  await expect(code(catwalk)).toContainText('wins');
  await goTo(catwalk, 'data/common.yaml', 1);
  await expect(code(catwalk)).toContainText('shadowed by data/first.yaml');

  await goTo(catwalk, 'site/shop/templates/shop.conf.epp', 1);
  await keyboard.insertText('http-');
  await expect(catwalk.panel('Rendered output')).toContainText('http-listen 8443');
});

test('the cursor selects the resource that it is in', async ({ catwalk }) => {
  await openAt(catwalk, WEB, 6, 1);
  await expect(catwalk.panel('Inspector')).toContainText('/etc/shop.conf');
});

test('renaming a class is previewed, then moves its file and its Hiera keys', async ({ catwalk }) => {
  const { root, keyboard } = await openAt(catwalk, WEB, 1, 8);
  await keyboard.press('F2');
  const dialog = catwalk.page.getByRole('dialog');
  await dialog.getByRole('textbox', { name: 'New name' }).fill('shop::front');
  await expect(dialog).toContainText('moves to site/shop/manifests/front.pp');
  await expect(dialog).toContainText('5 changes in 5 files');
  await button(catwalk, 'Rename and save').click();

  await expect(tab(catwalk, /^front.pp$/)).toHaveAttribute('aria-selected', 'true');
  await expect(code(catwalk)).toContainText('class shop::front');
  expect(await readFile(join(root, 'data/first.yaml'), 'utf8')).toBe('shop::front::port: 8443\n');
  expect(await readFile(join(root, INIT), 'utf8')).toContain('include shop::front');
});

test('heredocs and interpolation are highlighted as text and as code', async ({ catwalk }) => {
  const text =
    'class shop {\n  $a = \'quoted\'\n  $b = @("END")\n    if body ${a}\n    | END\n  include shop::web\n}\n';
  await openAt(catwalk, INIT, 1, 0, { [INIT]: text });
  // Highlighting arrives after the text, so each try reads all colours afresh.
  await expect(async () => {
    expect(await colourOf(catwalk, /if\sbody/)).toBe(await colourOf(catwalk, /quoted/));
    expect(await colourOf(catwalk, /^a$/)).toBe(await colourOf(catwalk, /^\$b$/));
    expect(await colourOf(catwalk, /^include$/)).toBe(await colourOf(catwalk, /^class$/));
    expect(await colourOf(catwalk, /^include$/)).not.toBe(await colourOf(catwalk, /quoted/));
  }).toPass({ timeout: 30_000 });
});

test('an ERB block that ends in a later tag is highlighted', async ({ catwalk }) => {
  const path = 'site/shop/templates/a.erb';
  await openAt(catwalk, path, 1, 0, { [path]: '<% if @on -%>\nthe end\n<% end -%>\n' });
  await expect(async () => {
    expect(await colourOf(catwalk, /^end$/)).toBe(await colourOf(catwalk, /^if$/));
    expect(await colourOf(catwalk, /^end$/)).not.toBe(await colourOf(catwalk, /the\send/));
  }).toPass({ timeout: 30_000 });
});

test('checking out another branch refreshes the open file', async ({ catwalk }) => {
  const root = await catwalk.door.write(CODEBASE);
  git(root, 'init', '--initial-branch=production');
  commit(root);
  git(root, 'checkout', '-b', 'trial');
  await catwalk.door.write({ [INIT]: 'class shop { notice(trial) }\n' });
  commit(root);

  await catwalk.start(root);
  await goTo(catwalk, INIT, 1);
  await expect(code(catwalk)).toContainText('notice(trial)');
  git(root, 'checkout', 'production');
  await expect(code(catwalk)).toContainText('include shop::web');
});
