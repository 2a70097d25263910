import { commit, git } from '../support/git';
import type { Catwalk } from './support/catwalk';
import { expect, test } from './support/fixtures';

const site = (more: string) => `class ntp ($server) {
  file { '/etc/ntp.conf': content => "# For \${trusted['certname']}\\nserver \${server}\\n" } ~> service { 'ntp': }
}
include ntp
node web1, web2 { ${more} }
node db1 {}
`;

const BASE = {
  'hiera.yaml': 'version: 5\n',
  'data/common.yaml': '---\nntp::server: old.example.com\n',
  'manifests/site.pp': site(`package { 'telnet': }`),
};
const BRANCH = {
  'data/common.yaml': '---\nntp::server: new.example.com\n',
  'manifests/site.pp': site(''),
  'README.md': 'Read me\n',
};

async function repositoryWithBranch(catwalk: Catwalk) {
  const root = await catwalk.door.write(BASE);
  git(root, 'init', '--initial-branch=production');
  commit(root);
  git(root, 'checkout', '-b', 'new-ntp');
  commit(root, BRANCH);
  git(root, 'checkout', 'production');
  return root;
}

test('a branch is reviewed from start to end', async ({ catwalk, page }) => {
  const root = await repositoryWithBranch(catwalk);
  await catwalk.start(root);
  await catwalk.showView('Compare');
  const panel = catwalk.panel('Compare');
  const changes = panel.getByRole('treegrid', { name: 'Changes' });
  const detail = panel.getByRole('article');
  const tab = (name: string) => panel.getByRole('tablist', { name: 'Comparison' }).getByRole('tab', { name });

  await test.step('one change on three nodes is one row, with its text, cause and consequence', async () => {
    await panel.getByRole('button', { name: 'new-ntp' }).click();
    await expect(panel).toContainText('3 nodes: 3 changed.');
    await expect(changes.getByRole('row', { name: /ntp\.conf/ })).toContainText('3 nodes');
    await expect(changes.getByRole('row', { name: /telnet.*stays on the machine/ })).toContainText('2 nodes');
    await expect(detail).toContainText('Service[ntp]: would restart');
    await expect(detail.getByRole('group', { name: 'Text' })).toContainText('new.example.com');
  });

  await test.step('the cause leads to the edited line on the branch', async () => {
    await detail.getByRole('button', { name: 'data/common.yaml:2' }).click();
    await expect(catwalk.panel('Editor').locator('.view-lines')).toContainText('new.example.com');
    await catwalk.showView('Compare');
  });

  await test.step('each edited file says what it affects', async () => {
    await tab('Edited files').click();
    await expect(panel.getByRole('option', { name: /README/ })).toContainText('unreached');
    await expect(panel.getByRole('option', { name: /site\.pp/ })).toContainText('2 changes on 2 nodes');
  });

  await test.step("a node's graph marks the changes, and is exported", async () => {
    await tab('Nodes').click();
    await panel.getByRole('option', { name: /web1/ }).click();
    await expect(detail.getByRole('treeitem', { name: 'Package[telnet]' })).toHaveAttribute(
      'data-mark',
      'removed',
    );
    await detail.getByRole('button', { name: 'Export graph' }).click();
    expect(await catwalk.saveWith(page.getByRole('dialog').getByRole('button', { name: 'Save' }))).toMatch(
      /production to new-ntp[^]*>removed</,
    );
  });

  await test.step('filters narrow the list', async () => {
    await tab('Changes').click();
    await catwalk.pick('Filter by node', 'db1');
    await expect(changes).not.toContainText('telnet');
    await catwalk.pick('Filter by node', 'All nodes');
    await catwalk.pick('Filter by type', 'Package');
    await expect(changes).not.toContainText('ntp');
    await catwalk.pick('Filter by type', 'All types');
    await panel.getByRole('textbox', { name: 'Filter changes' }).fill('old.example');
    await expect(changes).not.toContainText('telnet');
    await panel.getByRole('textbox', { name: 'Filter changes' }).clear();
  });

  await test.step('the keyboard marks changes, and the marks outlive a restart', async () => {
    await changes.press('r');
    await expect(detail.getByRole('heading')).toHaveText('Package[telnet]');
    await changes.press('j');
    await changes.press('r');
    await expect(panel).toContainText('2 of 5 reviewed');
    expect(await catwalk.accessibilityFaults()).toEqual([]);
    await catwalk.start(root);
    await catwalk.showView('Compare');
    await expect(panel).toContainText('2 of 5 reviewed');
    await panel.getByRole('button', { name: 'Mark all listed changes as reviewed' }).click();
    await panel.getByRole('button', { name: 'Hide reviewed changes' }).click();
    await expect(panel).toContainText('Every change has been reviewed');
  });

  await test.step('the report is saved', async () => {
    await panel.getByRole('button', { name: 'Report' }).click();
    expect(await catwalk.saveWith(page.getByRole('menuitem', { name: 'Save as HTML' }))).toContain(
      'caused by data/common.yaml:2',
    );
    await panel.getByRole('button', { name: 'Report' }).click();
    expect(await catwalk.saveWith(page.getByRole('menuitem', { name: 'Save as Markdown' }))).toMatch(
      /^### \d+ nodes?: /,
    );
  });
});

test('without a repository, two nodes can still be compared', async ({ catwalk, page }) => {
  await catwalk.open(BASE);
  await catwalk.showView('Compare');
  const panel = catwalk.panel('Compare');
  await expect(panel).toContainText('is not in a git repository');

  await panel.getByRole('button', { name: 'Nodes, facts and ignore rules' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: /^Node: / }).click();
  await page.keyboard.type('web1');
  await page.keyboard.press('Enter');
  await catwalk.pick('On the old side', 'db1');
  await dialog.getByRole('textbox', { name: 'Ignore' }).fill('File[*]');
  await dialog.getByRole('button', { name: 'Compare' }).click();
  await expect(panel).toContainText('1 node: 1 changed. 1 change ignored.');
  await expect(panel.getByRole('row', { name: /Package\[telnet\]/ })).toContainText('added');
});

test('a cancelled comparison says what it did not reach, and gives no report', async ({ catwalk }) => {
  const root = await repositoryWithBranch(catwalk);
  await catwalk.door.write({ 'manifests/site.pp': site('1000000.each |$a| { 1000000.each |$b| { } }') });
  git(root, 'checkout', '-b', 'endless');
  commit(root);
  git(root, 'checkout', 'production');
  await catwalk.start(root);
  await catwalk.showView('Compare');
  const panel = catwalk.panel('Compare');
  await panel.getByRole('button', { name: 'endless' }).click();
  await expect(panel).toContainText('Compared 1 of 3 nodes');
  await panel.getByRole('button', { name: 'Cancel' }).click();
  await expect(panel).toContainText('Cancelled after 1 of 3 nodes. The others may differ too.');
  await expect(panel).not.toContainText(/no changes/i);
  await expect(panel.getByRole('button', { name: 'Report' })).toBeDisabled();
});

test('edits that no catalog can show are not called "no changes"', async ({ catwalk }) => {
  const fact = 'modules/app/lib/facter/tier.rb';
  const files = (word: string) => ({
    'manifests/site.pp': `node web1 { notify { "tier \${facts['tier']}": } }\nnode db1 { package { '${word}': } }\n`,
    [fact]: `Facter.add(:tier) { setcode { '${word}' } }\n`,
  });
  const root = await catwalk.door.write({ ...files('live'), 'facts/web1.json': '{"tier": "live"}' });
  git(root, 'init', '--initial-branch=production');
  commit(root);
  git(root, 'checkout', '-b', 'tiers');
  commit(root, files('test'));
  git(root, 'checkout', 'production');
  await catwalk.start(root);
  await catwalk.showView('Compare');
  const panel = catwalk.panel('Compare');

  await panel.getByRole('button', { name: 'tiers' }).click();
  await expect(panel).toContainText('The effect of 2 edited files is not known.');
  await panel.getByText('Gaps in the fleet').click();
  await expect(panel.getByText('No known node gets the node definition db1')).toBeVisible();
  await panel.getByRole('button', { name: 'Show the edited files' }).click();
  await expect(panel.getByRole('option', { name: /site\.pp/ })).toContainText('unreached');
  await expect(panel.getByRole('option', { name: /tier\.rb/ })).toContainText('runs on agents');
  await expect(panel.getByRole('article')).toContainText('web1 uses the fact tier, at manifests/site.pp:1.');
});
