/**
 * `released-home.json` has every file that commit 58cc280 left in an empty `CATWALK_HOME`, and the codebase that it had
 * open. Its `catwalk open --browser` was sent the window's requests, with a Forge, a git repository and an archive
 * served on loopback: set the Forge, fetch the modules, import facts, change settings, compare `production` with
 * `next`, mark the change of `owner` as reviewed, leave two drafts, and remember a theme. Only the two folders' paths
 * were then replaced, by `<home>`, `<root>` and `<digest of root>`.
 */
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { NodeDiff } from '../../src-shared/diff/change';
import { startWorkbench, temporaryHome, temporaryRepository, writeFiles } from '../support/workbench';
import { metadata } from '../support/metadata';

const node = 'web01.example.com';

const written: Record<'codebase' | 'branch' | 'home', Record<string, string>> = JSON.parse(
  readFileSync(new URL('released-home.json', import.meta.url), 'utf8'),
);

/** As that commit had it, whatever the stores do today. */
const digestOf = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 32);

async function openReleasedHome() {
  const home = temporaryHome();
  const root = temporaryRepository(written.codebase, { next: written.branch });
  const inJson = (path: string) => JSON.stringify(path).slice(1, -1);
  const placed = (text: string) =>
    text
      .replaceAll('<home>', inJson(home))
      .replaceAll('<root>', inJson(root))
      .replaceAll('<digest of root>', digestOf(root));
  for (const [path, recorded] of Object.entries(written.home)) {
    // The stand-in modules of the recording have too little metadata for Puppet, which would ignore them.
    const text = path.endsWith('/metadata.json') ? metadata(JSON.parse(recorded)) : recorded;
    const moved = placed(text) === text ? undefined : JSON.parse(placed(text));
    const checksum = moved && digestOf(JSON.stringify(moved.value));
    writeFiles(home, { [placed(path)]: moved ? JSON.stringify({ ...moved, checksum }) : text });
  }
  const service = startWorkbench();
  const { recent } = await service.call('welcome/list', {});
  expect(recent).toMatchObject([{ root, exists: true }]);
  await service.call('codebase/open', { path: root });
  return { ...service, home, root };
}

test('settings, imported facts and stored modules give the same catalog, with no server', async () => {
  const { call, reportOf, home } = await openReleasedHome();
  expect((await call('codebase/nodes', {})).nodes).toEqual([node]);
  const { catalog, incomplete } = await reportOf({ node });
  const values = catalog?.resources
    .filter(({ type }) => type === 'Notify' || type === 'File')
    .map(({ title, parameters }) => [title, parameters?.message ?? parameters?.content]);
  expect(Object.fromEntries(values ?? [])).toEqual({
    ntp: '1.0.0',
    lib: '1.2.0',
    motd: '0.2.0',
    ssh: '3.0.0',
    port: '80',
    '/etc/issue': 'gold r7 web uid=0',
  });
  expect(incomplete).toBe(false);
  expect(await call('settings/read', {})).toMatchObject({
    own: { puppet: '7', silenced: ['empty-collector'] },
    team: { factDefaults: { rack: 'r0' } },
  });
  expect(await call('modules/stored', { query: '' })).toHaveLength(4);
  expect(await call('modules/forge', {})).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mirror$/);
  expect(await call('state/read', { scope: 'user', key: 'theme' })).toBe('dark');
  expect((await call('settings/team-file', {})).factsFiles).toHaveLength(1);
  expect(readdirSync(home, { recursive: true }).filter((name) => `${name}`.endsWith('.damaged'))).toEqual([]);
});

test('drafts come back, each still based on its file', async () => {
  const { call } = await openReleasedHome();
  const { contentId } = await call('files/read', { path: 'README.md' });
  const drafts = await call('drafts/list', {});
  expect(drafts.toSorted((a, b) => a.path.localeCompare(b.path))).toMatchObject([
    { path: 'notes/new.txt', text: 'Never saved', baseId: null },
    { path: 'README.md', text: 'Ours, and half a sentence é\n', baseId: contentId },
  ]);
});

test('the reviewed change is still marked, and the other is not', async () => {
  const { call } = await openReleasedHome();
  const findings: NodeDiff['findings'] = [];
  await call(
    'diff/run',
    { from: { rev: 'production' }, to: { rev: 'next' } },
    { onProgress: (step) => step.kind === 'node' && findings.push(...step.diff.findings) },
  );
  const reviewed = await call('diff/reviewed', {});
  expect(
    findings.map((finding) => ({ ...finding, isReviewed: reviewed.includes(finding.mark!) })),
  ).toMatchObject([
    { resource: 'File[/etc/issue]', isReviewed: true },
    { resource: 'Notify[port]', isReviewed: false },
  ]);
});
