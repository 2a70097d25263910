import { expect, test } from 'vitest';
import type { Params } from '../../src-shared/api';
import { summaryOf } from '../../src-shared/diff/wording';
import type { HistoryEntry } from '../../src-shared/questions/history';
import { git, openWorkbench, temporaryFolder, writeFiles, type Files } from '../support/workbench';
import { HIERA, SITE } from './support';

const MOTD = 'modules/app/manifests/init.pp';
const OTHER = 'modules/other/manifests/init.pp';
const app = (more = '') =>
  `class app ($text = 'none') { file { '/etc/motd': content => epp('app/motd.epp'), ${more} } }`;

const START = {
  ...HIERA,
  [SITE]: 'node a { include app, other }',
  [MOTD]: app(),
  [OTHER]: 'class other {}',
  'modules/app/templates/motd.epp': '<%= $app::text %>',
};

function commitAll(folder: string, commits: Record<string, Files>) {
  for (const [subject, files] of Object.entries(commits)) {
    writeFiles(folder, files);
    git(folder, 'add', '--all');
    git(folder, 'commit', '--quiet', '--message', subject);
  }
}

function repositoryOf(commits: Record<string, Files>) {
  const folder = temporaryFolder();
  git(folder, 'init', '--quiet', '--initial-branch=production');
  commitAll(folder, commits);
  return folder;
}

async function logOf(folder: string, more: Partial<Params<'questions/history'>> = {}) {
  const { call } = await openWorkbench(folder);
  const entries: HistoryEntry[] = [];
  const onProgress = (entry: HistoryEntry) => void entries.push(entry);
  const summary = await call('questions/history', { node: 'a', ref: '/etc/motd', ...more }, { onProgress });
  const lines = entries.map(
    ({ commit, changes }) => `${commit?.subject}: ${changes.map(summaryOf).join('; ')}`,
  );
  return { ...summary, entries, lines };
}

test('changes through code, data and templates are found without compiling the rest, as if each were compiled', async () => {
  const folder = repositoryOf({
    Start: START,
    'Other data': { 'data/common.yaml': 'other: 1\n' },
    'Set a key': { 'data/nodes/a.yaml': 'app::text: hello\n' },
    'Other code': { [OTHER]: "class other { notify { 'a': } }" },
    'Unset it': { 'data/nodes/a.yaml': null },
    Template: { 'modules/app/templates/motd.epp': '<%= $app::text %>!' },
    Override: { [OTHER]: "class other { File <| |> { mode => '0600' } }" },
    'Take it back': { [OTHER]: 'class other {}' },
    Comment: { [MOTD]: `# An app.\n${app()}` },
    'More data': { 'data/common.yaml': 'other: 2\n' },
  });
  writeFiles(folder, { [MOTD]: app("require => Class['other']") });
  const log = await logOf(folder);
  expect(log.lines).toEqual([
    'undefined: Class[Other] -> File[/etc/motd]: added',
    'Take it back: File[/etc/motd]: mode changed',
    'Override: File[/etc/motd]: mode changed',
    'Template: File[/etc/motd]: content changed',
    'Unset it: File[/etc/motd]: content changed',
    'Set a key: File[/etc/motd]: content changed',
    'Start: File[/etc/motd]: added',
  ]);
  expect(log).toMatchObject({ commits: 10, evaluated: 8, end: 'root' });
  expect((await logOf(folder, { everyCommit: true })).entries).toEqual(log.entries);
  expect(await logOf(folder, { rev: 'HEAD', most: 1 })).toMatchObject({ lines: [log.lines[1]], end: 'most' });
});

test('a change that nothing in its commit gives away is found by halving', async () => {
  const folder = repositoryOf({
    Start: { ...START, 'data/common.yaml': 'anchor: &a one\napp::text: *a\n' },
    Before: { notes: '1' },
    Anchor: { 'data/common.yaml': 'anchor: &a two\napp::text: *a\n' },
    After: { notes: '2' },
  });
  expect((await logOf(folder)).lines).toEqual([
    'Anchor: File[/etc/motd]: content changed',
    'Start: File[/etc/motd]: added',
  ]);
});

test('a merge names the commit behind it, and broken commits are no removal', async () => {
  const folder = repositoryOf({
    Unfinished: { ...START, [MOTD]: 'class app {' },
    Start: START,
    Break: { [MOTD]: 'class app {' },
    Mend: { [MOTD]: app("mode => '0600'") },
  });
  git(folder, 'checkout', '--quiet', '-b', 'topic');
  commitAll(folder, { 'The reason': { 'data/common.yaml': 'app::text: hi' }, Aside: { notes: '' } });
  git(folder, 'checkout', '--quiet', 'production');
  git(folder, 'merge', '--quiet', '--no-ff', '--message', 'Merge', 'topic');
  expect(await logOf(folder)).toMatchObject({
    entries: [
      { commit: { subject: 'Merge', author: 'Test' }, merged: [{ subject: 'The reason' }] },
      { commit: { subject: 'Mend' }, since: { subject: 'Break' } },
    ],
    unknownBefore: { commit: { subject: 'Start' } },
  });
});

test('a resource that is gone has a history, in a subfolder too, and one that never was has none', async () => {
  const inside = (files: Files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`puppet/${path}`, text]));
  const top = repositoryOf({
    Before: { notes: '' },
    Start: inside(START),
    Remove: inside({ [MOTD]: 'class app {}' }),
  });
  expect((await logOf(`${top}/puppet`)).lines).toEqual([
    'Remove: File[/etc/motd]: removed',
    'Start: File[/etc/motd]: added',
  ]);
  await expect(logOf(`${top}/puppet`, { ref: '/etc/never' })).rejects.toThrow('No commit was found');
});

test('a value that became a secret is not shown from the time before', async () => {
  const site = (content: string) => ({ [SITE]: `node a { file { '/etc/motd': content => ${content} } }` });
  const folder = repositoryOf({
    Start: site("'letmein'"),
    'Use Xk29!fjeiQpz': site("'sesame'"),
    Wrap: site(`"\${Sensitive('Xk29!fjeiQpz').unwrap}"`),
  });
  const { entries } = await logOf(folder);
  expect(entries).toHaveLength(3);
  expect(JSON.stringify(entries)).not.toMatch(/letmein|sesame|Xk29/);
});

test("a secret has the same number in a commit's message and in its changes", async () => {
  const site = (secret: string) => ({
    [SITE]: `node a { $key = Sensitive('${secret}').unwrap notify { $key: } file { '/etc/motd': content => "key \${key}" } }`,
  });
  const folder = repositoryOf({ Start: site('Xk29fjeiQpz'), 'Drop Xk29fjeiQpz': site('Pq71zmvbLw') });
  const [{ commit, changes }] = (await logOf(folder)).entries as [HistoryEntry];
  expect(commit?.subject).toBe('Drop ‹secret 1›');
  expect(changes).toMatchObject([{ parameters: [{ from: 'key ‹secret 1›', to: 'key ‹secret 2›' }] }]);
});
