import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { commit, git, writeFiles } from '../support/git';
import { BrowserDoor } from './support/browser-door';
import { Catwalk } from './support/catwalk';
import { expect, test } from './support/fixtures';

const SITE = 'manifests/site.pp';
const NOTES = 'notes.txt';
const CODEBASE = { [SITE]: "node 'web01' { }\n", [NOTES]: 'notes\n' };
const BROWSER = { tag: '@browser' };

const editor = (catwalk: Catwalk) => catwalk.panel('Editor');
const code = (catwalk: Catwalk) => editor(catwalk).locator('.view-lines').first();
const tab = (catwalk: Catwalk, name: string) => editor(catwalk).getByRole('tab', { name, exact: true });
const button = (catwalk: Catwalk, name: string) => catwalk.page.getByRole('button', { name, exact: true });

async function show(catwalk: Catwalk, path: string) {
  await catwalk.openFile(`${path}:1`);
  await expect(editor(catwalk).getByRole('textbox', { name: path })).toBeFocused();
}

async function type(catwalk: Catwalk, text: string) {
  await code(catwalk).click();
  await catwalk.page.keyboard.press('ControlOrMeta+End');
  await catwalk.page.keyboard.insertText(text);
}

/** The page objects to being left until the service has stored its text. */
const stored = ({ page }: Catwalk) =>
  expect
    .poll(() => page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true }))))
    .toBe(true);

async function secondTab({ page, door }: Catwalk) {
  const other = new Catwalk(await page.context().newPage(), door);
  await other.page.goto(page.url());
  return other;
}

/** On `production`, with a branch `trial` whose manifest differs. */
async function openRepository(catwalk: Catwalk) {
  const root = await catwalk.door.write(CODEBASE);
  git(root, 'init', '--initial-branch=production');
  commit(root);
  git(root, 'checkout', '-b', 'trial');
  commit(root, { [SITE]: "node 'web01' { notice(trial) }\n" });
  git(root, 'checkout', 'production');
  await catwalk.start(root);
  await show(catwalk, SITE);
  return root;
}

test('two tabs share their typing, which outlives a checkout and a reload', BROWSER, async ({ catwalk }) => {
  const root = await openRepository(catwalk);
  const other = await secondTab(catwalk);
  await show(other, SITE);
  await type(catwalk, '# one');
  await expect(code(other)).toContainText('# one');
  await type(other, ' two');
  await expect(code(catwalk)).toContainText('# one two');

  git(root, 'checkout', 'trial');
  await expect(editor(other)).toContainText('has changed on disk');
  await catwalk.page.reload();
  await expect(code(catwalk)).toContainText('# one two');
  await expect(editor(catwalk)).toContainText('has changed on disk');
});

test('edits of one file in two processes are both kept until one is chosen', BROWSER, async ({ catwalk }) => {
  const root = await catwalk.open(CODEBASE);
  const page = await catwalk.page.context().newPage();
  const other = new Catwalk(page, new BrowserDoor(catwalk.door.scratch, page));
  try {
    await other.start(root);
    await show(catwalk, SITE);
    await show(other, SITE);
    await type(catwalk, '# first');
    await stored(catwalk);
    await page.keyboard.insertText('# second\n');
    await stored(other);
  } finally {
    await other.door.stop();
  }

  await catwalk.page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(editor(catwalk)).toContainText('made in another window');
  await expect(code(catwalk)).toContainText('# first');
  await button(catwalk, 'Use the other edits').click();
  await catwalk.page.keyboard.press('ControlOrMeta+s');
  await expect(tab(catwalk, 'site.pp')).toBeVisible();
  expect(readFileSync(join(root, SITE), 'utf8')).toBe(`# second\n${CODEBASE[SITE]}`);
});

test('the unsaved edits of a deleted file are in the trash', async ({ catwalk }) => {
  await catwalk.open(CODEBASE);
  await show(catwalk, NOTES);
  await type(catwalk, 'more');
  await catwalk.showSidebar('Files');
  await catwalk.panel('Sidebar').getByRole('row', { name: NOTES }).click({ button: 'right' });
  await catwalk.page.getByRole('menuitem', { name: 'Delete' }).click();
  await button(catwalk, 'Delete').click();
  await expect(catwalk.page.getByRole('log')).toContainText('A copy is at');
  await expect(editor(catwalk).getByRole('tab', { name: NOTES })).toHaveCount(0);

  const trash = join(catwalk.door.scratch, 'home', 'trash');
  const kept = join(trash, readdirSync(trash)[0]!, NOTES);
  expect([kept, `${kept}.unsaved`].map((file) => readFileSync(file, 'utf8'))).toEqual([
    'notes\n',
    'notes\nmore',
  ]);
});

test(
  'what is typed while Catwalk is down is there at its next address',
  BROWSER,
  async ({ catwalk, page }) => {
    // Monaco fetches its worker at a moment of its own, and reports a failure before it does without.
    await page.route('**/editor.worker-*.js', (route) =>
      route.fulfill({ path: join('out/renderer/assets', basename(route.request().url())) }),
    );
    const root = await catwalk.open(CODEBASE);
    await show(catwalk, SITE);
    const address = page.url();
    await catwalk.door.stop();
    await type(catwalk, '# offline');
    expect(await catwalk.saveWith(button(catwalk, `Save a copy of ${SITE}`))).toBe(
      `${CODEBASE[SITE]}# offline`,
    );

    await catwalk.start(root);
    expect(page.url()).not.toBe(address);
    await expect(code(catwalk)).toContainText('# offline');
    await stored(catwalk);
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  },
);

test('a collision is marked on a tab in the background', async ({ catwalk }) => {
  await catwalk.open(CODEBASE);
  await show(catwalk, NOTES);
  await type(catwalk, 'mine');
  await show(catwalk, SITE);
  await catwalk.door.write({ [NOTES]: 'theirs\n' });
  await tab(catwalk, 'notes.txt, unsaved, changed elsewhere').click();
  await button(catwalk, 'Keep my edits').click();
  await expect(tab(catwalk, 'notes.txt, unsaved')).toBeVisible();
});

test('Save writes nothing while a revision is shown', async ({ catwalk, page }) => {
  const root = await openRepository(catwalk);
  await type(catwalk, '# hidden');
  await catwalk.pick('Revision', 'trial');
  await expect(code(catwalk)).toContainText('notice(trial)');
  await page.keyboard.press('ControlOrMeta+s');
  await expect(page.getByRole('log')).toContainText('trial is read-only');
  await expect(tab(catwalk, 'site.pp, unsaved')).toBeVisible();
  expect(readFileSync(join(root, SITE), 'utf8')).toBe(CODEBASE[SITE]);
});

test('a dialog ends when another tab opens another codebase', BROWSER, async ({ catwalk, page }) => {
  await catwalk.open(CODEBASE);
  const next = join(catwalk.door.scratch, 'next');
  writeFiles(next, CODEBASE);
  await catwalk.showSidebar('Files');
  await button(catwalk, 'New file').click();
  await page.getByRole('dialog').getByRole('textbox').fill('stray.pp');

  const other = await secondTab(catwalk);
  await other.runCommand('Open folder');
  await other.page.getByRole('textbox', { name: 'Folder path' }).fill(next);
  await button(other, 'Open').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByRole('banner')).toContainText('next');
  await page.keyboard.press('Enter');
  expect(existsSync(join(next, 'stray.pp'))).toBe(false);
});
