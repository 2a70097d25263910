import type { Locator } from '@playwright/test';
import type { Catwalk } from './support/catwalk';
import { expect, test } from './support/fixtures';

const SITE = `class web::install { package { 'nginx': } }
class web::config {
  40.each |$n| { notify { "step \${n}": } }
  file { '/etc/nginx': ensure => directory, require => Package['nginx'] }
  file { '/etc/nginx/nginx.conf': }
}
class web::service { service { 'nginx': } }
class web { include web::install, web::config, web::service }
include web
File['/etc/nginx/nginx.conf'] ~> Service['nginx']
`;

const CYCLE = `${SITE}Service['nginx'] -> Package['nginx']\n`;

async function openGraph(catwalk: Catwalk, site = SITE) {
  await catwalk.open({ 'manifests/site.pp': site });
  await catwalk.showView('Explore');
  const panel = catwalk.panel('Graph');
  const box = (name: string) => panel.getByRole('treeitem', { name, exact: true });
  await expect(box('Class[Web::Config]')).toBeVisible();
  return {
    panel,
    box,
    canvas: panel.getByRole('tree'),
    edge: (from: string, to: string) => panel.locator(`[data-from="${from}"][data-to="${to}"]`),
    async choose(button: string | RegExp, item: string | RegExp) {
      await panel.getByRole('button', { name: button }).click();
      await catwalk.page.getByRole('menu').getByText(item).click();
    },
    async type(query: string) {
      await catwalk.page.keyboard.type(query);
      await catwalk.page.keyboard.press('Enter');
    },
  };
}

test('opens a class in place, and leads from a box and from an edge to the source', async ({
  catwalk,
  page,
}) => {
  const { box, edge, panel } = await openGraph(catwalk);
  await expect(panel.getByRole('list', { name: 'Legend' })).toContainText('refreshes');
  await expect(box('File[/etc/nginx]')).toHaveCount(0);

  expect(await catwalk.accessibilityFaults()).toEqual([]);

  const line = edge('Class[Web::Config]', 'Class[Web::Service]');
  await line.hover();
  await expect(page.getByRole('tooltip')).toContainText('from a chaining arrow · manifests/site.pp:10');
  await line.click();
  await expect(page.locator('.active-line-number')).toHaveText('10');

  await box('Class[Web::Config]').locator('[data-sign]').click();
  await expect(box('Class[Web::Config]')).toHaveAttribute('aria-expanded', 'true');
  await expect(box('Group Notify')).toHaveAttribute('aria-expanded', 'false');
  await box('File[/etc/nginx]').click();
  await expect(page.locator('.active-line-number')).toHaveText('4');
  await expect(catwalk.panel('Inspector')).toContainText('/etc/nginx');
});

test("keeps the user's place through an edit, and what was opened through a restart", async ({
  catwalk,
  page,
}) => {
  const { box, canvas } = await openGraph(catwalk);
  await box('Class[Web::Service]').dblclick();
  await expect(box('Service[nginx]')).toBeVisible();
  await canvas.press('+');
  const transform = () => canvas.locator('> g').getAttribute('transform');
  const before = await transform();

  await page.locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText(`Package['nginx'] { tag => 'edited' }\nnotify { 'new': }\n`);
  await expect(box('Class[main]')).toBeAttached();
  expect((await transform())?.split(' ').at(-1)).toBe(before?.split(' ').at(-1));

  await page.reload();
  await expect(box('Class[Web::Service]')).toHaveAttribute('aria-expanded', 'true');
});

test('is worked by keyboard, with a minimap while part of it is out of view', async ({ catwalk, page }) => {
  const { box, canvas, panel } = await openGraph(catwalk);
  await box('Class[Web::Install]').click();
  await canvas.press('ArrowRight');
  await canvas.press('Space');
  await expect(box('Class[Web::Config]')).toHaveAttribute('aria-expanded', 'true');
  await canvas.press('Enter');
  await expect(box('Class[Web::Config]')).toHaveAttribute('aria-selected', 'true');

  for (let step = 0; step < 4; step++) await canvas.press('+');
  await expect(panel.getByRole('img', { name: 'Minimap' })).toBeVisible();
  await canvas.press('0');
  await expect(panel.getByRole('img', { name: 'Minimap' })).toBeHidden();

  await canvas.press('Shift+F10');
  await page.getByRole('menuitem', { name: 'Go to one of its edges…' }).press('Enter');
  await page.keyboard.type('runs before');
  await expect(
    page.getByRole('option', { name: /Package\[nginx\] runs before File\[\/etc\/nginx\]/ }),
  ).toBeVisible();
});

test('finds a resource, and shows what is around it, paths, filters and includes', async ({ catwalk }) => {
  const { box, edge, panel, choose, type } = await openGraph(catwalk);
  await panel.getByRole('button', { name: 'Find in graph' }).click();
  await type('Service[nginx]');
  await expect(box('Service[nginx]')).toHaveAttribute('aria-selected', 'true');

  await choose(/^View/, 'Around it: 1 hop');
  await expect(box('File[/etc/nginx/nginx.conf]')).toBeVisible();
  await expect(box('Class[Web::Install]')).toHaveCount(0);

  await choose(/^View/, 'Paths between it and…');
  await type('Package[nginx]');
  await expect(edge('File[/etc/nginx]', 'File[/etc/nginx/nginx.conf]')).toBeAttached();
  await expect(panel.getByRole('list', { name: 'Legend' })).toContainText('automatic');

  await choose(/^View/, 'Include tree');
  await expect(edge('Class[Web]', 'Class[Web::Config]')).toBeAttached();

  await panel.getByRole('button', { name: 'Show everything' }).click();
  await panel.getByRole('button', { name: /^Filter by/ }).click();
  await type('Package type');
  await expect(box('Package[nginx]')).toBeVisible();
  await expect(box('Class[Web::Config]')).toHaveCount(0);
  await panel.getByRole('button', { name: 'Remove filter Package' }).click();
  await expect(box('Class[Web::Config]')).toBeVisible();
});

test('marks a cycle, and follows its explanation step by step', async ({ catwalk }) => {
  const { box, panel } = await openGraph(catwalk, CYCLE);
  await expect(box('Service[nginx]')).toHaveAttribute('data-mark', 'cycle');

  await catwalk
    .panel('Problems')
    .getByRole('article')
    .getByRole('listitem')
    .nth(1)
    .click({ position: { x: 4, y: 8 } });
  await expect(panel.getByRole('button', { name: 'View: Dependency cycle' })).toBeVisible();
  await expect(panel.getByRole('treeitem')).toHaveCount(4);
  await expect(panel.locator('[data-emphasis=lit]').last()).toHaveText(/^2/);
});

test('falls back to a grid when the layout fails', { tag: '@browser' }, async ({ catwalk, page }) => {
  await page.context().route(/elk-worker/, (route) => route.abort());
  const { panel } = await openGraph(catwalk);
  await expect(panel).toContainText('The boxes are in a plain grid, because the layout failed.');

  await page.context().unroute(/elk-worker/);
  await panel.getByRole('button', { name: 'Try again' }).click();
  await expect(panel.locator('[aria-busy=false]')).toBeVisible();
  await expect(panel).not.toContainText('plain grid');
});

test(
  'exports the view to a file, and the whole graph to the clipboard',
  { tag: '@browser' },
  async ({ catwalk, page }) => {
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    const { panel } = await openGraph(catwalk);
    const dialog = page.getByRole('dialog', { name: 'Export graph' });

    await panel.getByRole('button', { name: 'Export graph' }).click();
    const preview = dialog.getByRole('figure', { name: 'Preview' });
    await expect(preview).toContainText(/\.svg[\d,]+ × [\d,]+ pixels · \d+ kB/);
    await expect(preview.getByRole('img')).toHaveJSProperty('naturalWidth', 688);
    await dialog.getByRole('textbox', { name: 'Title' }).fill('The web role');
    const svg = await catwalk.saveWith(dialog.getByRole('button', { name: 'Save' }));
    expect(svg).toContain('>The web role<');
    expect(svg).toContain('>web::config<');
    expect(svg).not.toContain('>step 1<');

    await catwalk.runCommand('Export graph');
    await dialog.getByRole('tab', { name: 'Mermaid' }).click();
    await dialog.getByRole('tab', { name: 'Whole graph' }).click();
    await dialog.getByRole('button', { name: 'Copy' }).click();
    await expect(dialog).toBeHidden();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('Notify[step 1]');
  },
);

/** How far the middle of one is from that of the other, in pixels. */
async function offCentre(inner: Locator, outer: Locator) {
  const [a, b] = [(await inner.boundingBox())!, (await outer.boundingBox())!];
  return Math.hypot(a.x + a.width / 2 - b.x - b.width / 2, a.y + a.height / 2 - b.y - b.height / 2);
}

test(
  'has room in a small window, and centres what is found at full size',
  { tag: '@browser' },
  async ({ catwalk, page }) => {
    await page.setViewportSize({ width: 1280, height: 720 });
    const { box, canvas, panel, type } = await openGraph(catwalk);
    await expect(catwalk.panel('Problems')).toContainText('No problems');
    const room = (await canvas.boundingBox())!;
    expect(room.width).toBeGreaterThan(560);
    expect(room.height).toBeGreaterThan(500);

    await panel.getByRole('button', { name: 'Find in graph' }).click();
    await type('Notify[step 39]');
    await expect.poll(() => offCentre(box('Notify[step 39]'), canvas)).toBeLessThan(4);
    expect((await box('Notify[step 39]').boundingBox())!.height).toBeGreaterThanOrEqual(38);
    expect(await canvas.boundingBox()).toEqual(room);
    expect((await catwalk.panel('Inspector').boundingBox())!.height).toBeGreaterThan(300);

    await catwalk.panel('Problems').getByRole('tab', { name: 'Run order' }).click();
    await expect(catwalk.panel('Problems').getByRole('tab', { name: 'Run order' })).toBeFocused();
    await expect(page.getByRole('listbox', { name: 'Run order' })).toBeVisible();
    expect((await catwalk.panel('Problems').boundingBox())!.height).toBeGreaterThan(200);
  },
);

test(
  'an exported HTML file opens, closes and finds by itself',
  { tag: '@browser' },
  async ({ catwalk, page }) => {
    const { panel } = await openGraph(catwalk);
    await panel.getByRole('button', { name: 'Export graph' }).click();
    await page.getByRole('tab', { name: 'HTML' }).click();
    const html = await catwalk.saveWith(page.getByRole('button', { name: 'Save', exact: true }));
    await page.goto('about:blank');
    await page.setContent(html);

    const box = (name: string) => page.getByRole('treeitem', { name, exact: true });
    await box('Class[Web::Service]').click();
    await expect(box('Service[nginx]')).toBeVisible();
    await box('Class[Web::Service]').locator('[data-sign]').click();
    await expect(box('Service[nginx]')).toHaveCount(0);

    await page.getByRole('searchbox').fill('step 39');
    await page.keyboard.press('Enter');
    await expect.poll(() => offCentre(box('Notify[step 39]'), page.getByRole('tree'))).toBeLessThan(4);
    await expect(page.getByRole('contentinfo')).toContainText('Notify[step 39] · manifests/site.pp:3');
    expect(await catwalk.accessibilityFaults()).toEqual([]);
  },
);
