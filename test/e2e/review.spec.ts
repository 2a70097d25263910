import { commit, git } from '../support/git';
import type { Catwalk } from './support/catwalk';
import { expect, test } from './support/fixtures';

const site = (upgraded: string[]) => ({
  'manifests/site.pp': `node web1, web2, web3 {
  $version = if $trusted['certname'] in [${upgraded.join(', ')}] { '2.0' } else { '1.0' }
  package { 'app': ensure => $version }
  notify { 'zone': message => "in \${facts['zone']}" }
}
`,
});

async function openCompare(catwalk: Catwalk) {
  const root = await catwalk.door.write(site([]));
  git(root, 'init', '--initial-branch=production');
  commit(root);
  git(root, 'checkout', '-b', 'rollout');
  commit(root, site(['web1']));
  git(root, 'checkout', '-b', 'wider');
  commit(root, site(['web1', 'web2', 'web3']));
  git(root, 'checkout', 'production');
  await catwalk.start(root);
  await catwalk.showView('Compare');
  return { root, panel: catwalk.panel('Compare') };
}

test('a branch that moves is compared again, and its review does not spread with it', async ({ catwalk }) => {
  const { root, panel } = await openCompare(catwalk);
  await panel.getByRole('button', { name: 'rollout' }).click();
  await expect(panel).toContainText('3 nodes: 1 changed');
  await expect(panel).toContainText('Compiled as Puppet 7 (');
  await panel.getByRole('button', { name: 'Mark as reviewed' }).click();
  await expect(panel).toContainText('1 of 1 reviewed');

  git(root, 'update-ref', 'refs/heads/rollout', 'wider');
  await expect(panel).toContainText('3 nodes: 3 changed');
  await expect(panel).toContainText('0 of 1 reviewed');
  await expect(panel.getByRole('article')).toContainText(/Not reviewed on\s*web2\W+(and )?web3/);
});

test('Swap shows the rollback of a branch, and swapping back restores the merge base', async ({
  catwalk,
}) => {
  const { panel } = await openCompare(catwalk);
  const mergeBase = panel.getByRole('checkbox', { name: 'From the merge base' });
  const swap = panel.getByRole('button', { name: 'Swap the sides' });
  await panel.getByRole('button', { name: 'wider' }).click();
  await expect(panel).toContainText('3 nodes: 3 changed. From production to wider.');

  await swap.click();
  await expect(panel).toContainText('3 nodes: 3 changed. From wider to production.');
  await expect(mergeBase).not.toBeChecked();
  await swap.click();
  await expect(panel).toContainText('From production to wider.');
  await expect(mergeBase).toBeChecked();
});

test('changed facts go with their side, where they can be seen and taken away', async ({ catwalk, page }) => {
  const { panel } = await openCompare(catwalk);
  const options = panel.getByRole('button', { name: 'Nodes, facts and ignore rules' });
  const dialog = page.getByRole('dialog');
  const factsOn = (side: string) =>
    dialog.getByRole('textbox', { name: `Changed facts on the ${side} side` });
  await options.click();
  await factsOn('new').fill('zone=fra');
  await dialog.getByRole('button', { name: 'Compare' }).click();
  await expect(panel).toContainText('3 nodes: 3 changed.');

  await panel.getByRole('button', { name: 'Swap the sides' }).click();
  await expect(panel).toContainText(
    '3 nodes: 3 changed. From the working tree with other facts to production.',
  );
  await expect(options).toHaveAttribute('aria-pressed', 'true');
  await options.click();
  await expect(factsOn('old')).toHaveValue('zone=fra');
  await expect(factsOn('new')).toHaveValue('');
  await factsOn('old').clear();
  await dialog.getByRole('button', { name: 'Compare' }).click();
  await expect(panel).toContainText('No changes on 3 nodes.');
});
