import { execFileSync } from 'node:child_process';
import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { ComparisonRequest } from '../../src-shared/api/diff';
import { editText, outcomeOf, summaryOf } from '../../src-shared/diff/wording';
import { openWorkbench, startWorkbench, temporaryRepository } from '../support/workbench';
import { compareThrough, CONCAT, diffOf, HIERA, SITE, summaries } from './support';

type Files = Record<string, string>;

const FACTS = { 'facts/web1.json': '{"zone": "a"}' };
const BASE = "notify { 'base': }\n";

/** Each `OLD` in the files becomes `NEW`. */
async function compare(files: Files, request: Partial<ComparisonRequest> = {}) {
  const marked = Object.entries(files).filter(([, text]) => text.includes('OLD'));
  const edits = Object.fromEntries(marked.map(([file, text]) => [file, text.replaceAll('OLD', 'NEW')]));
  const result = await compareThrough(await openWorkbench(files), { from: {}, to: { edits }, ...request });
  return { ...result, outcome: outcomeOf(result.nodes, result.editedFiles), file: result.editedFiles[0] };
}

async function editsIn(folder: string, from: string, to?: string) {
  const workbench = startWorkbench();
  await workbench.call('codebase/open', { path: folder });
  const { editedFiles } = await compareThrough(workbench, { from: { rev: from }, to: { rev: to } });
  return Object.fromEntries(editedFiles.map(({ file, verdict }) => [file, verdict]));
}

const git = (folder: string, ...args: string[]) =>
  execFileSync('git', ['-C', folder, '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args]);

test('a submodule that moves between commits that were never fetched is not evaluated', async () => {
  const folder = temporaryRepository({ ...FACTS, [SITE]: BASE, 'modules/app/README': '' });
  for (const digit of ['1', '2']) {
    for (const path of ['modules/ntp', 'docs/theme'])
      git(folder, 'update-index', '--add', '--cacheinfo', `160000,${digit.repeat(40)},${path}`);
    git(folder, 'commit', '-qm', digit);
  }
  expect(await editsIn(folder, 'HEAD^', 'HEAD')).toEqual({ 'modules/ntp': 'not-evaluated' });
  expect(await editsIn(folder, 'HEAD^')).toEqual({ 'modules/ntp': 'not-evaluated' });
  expect(await editsIn(folder, 'HEAD')).toEqual({});
});

test('a link that leads nowhere, and a mode, are edits under any mount', async () => {
  const folder = temporaryRepository({
    ...FACTS,
    [SITE]: "file { '/a': source => 'puppet:///private/a', recurse => true, source_permissions => use }",
    'fileserver.conf': '[private]\npath /etc/puppet/private\n',
    'private/a/run': '',
  });
  symlinkSync('/opt/one', join(folder, 'private/a/current'));
  chmodSync(join(folder, 'private/a/run'), 0o755);
  expect(await editsIn(folder, 'HEAD')).toEqual({
    'private/a/current': 'causes-changes',
    'private/a/run': 'causes-changes',
  });
});

test.each<[string, string, Files]>([
  ['a setting of the server', 'puppet.conf', { [SITE]: BASE, 'puppet.conf': '[main]\nstrict = OLD\n' }],
  [
    'a program whose output is a stub',
    'bin/ask',
    {
      [SITE]: "notify { generate('/etc/puppet/bin/ask'): }",
      'catwalk.yaml': "version: 1\nstubs:\n  generate('/etc/puppet/bin/ask'): one\n",
      'bin/ask': 'echo OLD',
    },
  ],
])('%s is not evaluated', async (_, file, files) => {
  expect(await compare({ ...FACTS, ...files })).toMatchObject({
    outcome: 'inconclusive',
    file: { file, verdict: 'not-evaluated' },
  });
});

test('an unreached manifest that no longer parses is said not to', async () => {
  const { file } = await compare({
    ...FACTS,
    [SITE]: BASE,
    'modules/a/manifests/init.pp': '# OLD\nclass a { ) }',
  });
  expect(file).toMatchObject({ verdict: 'unreached', reason: expect.stringContaining('parse, at line 2') });
});

describe('made-up facts', () => {
  const HIERARCHY = (path: string): Files => ({
    'hiera.yaml': `version: 5\nhierarchy: [{ name: one, path: "${path}" }]\n`,
  });
  const onNode = (code: string): Files => ({ [SITE]: `node 'web1' { ${BASE} ${code} }` });

  test.each<[string, Files]>([
    ['a condition', onNode("if $facts['gpu'] { notify { 'OLD': } }")],
    [
      'the hierarchy',
      {
        ...onNode("lookup('a', undef, undef, 1)"),
        ...HIERARCHY('%{facts.gpu}.yaml'),
        'data/x.yaml': 'a: OLD',
      },
    ],
  ])('that lack what %s reads leave unreached code in doubt', async (_, files) => {
    expect(await compare(files)).toMatchObject({
      outcome: 'inconclusive',
      file: { verdict: 'unreached', reason: expect.stringContaining('lack gpu') },
    });
    expect(await compare({ ...files, ...FACTS })).toMatchObject({ outcome: 'same' });
  });

  test('that lack nothing are only named', async () => {
    expect(await compare(onNode("$a = 1 if $facts['kernel'] == $a { notify { 'OLD': } }"))).toMatchObject({
      outcome: 'same',
      file: { verdict: 'unreached', reason: expect.stringContaining('The facts of web1 are made up.') },
    });
  });

  test('the data of a node that is not known is in doubt', async () => {
    const files = { ...FACTS, [SITE]: BASE, ...HIERARCHY('nodes/%{trusted.certname}.yaml') };
    expect(await compare({ ...files, 'data/nodes/db1.yaml': 'a: OLD' })).toMatchObject({
      outcome: 'inconclusive',
      file: { verdict: 'unreached', reason: expect.stringContaining('db1') },
    });
    expect(await compare({ ...files, 'data/nodes/web1.yaml': 'a: OLD' })).toMatchObject({ outcome: 'same' });
  });
});

describe('the order of keys that look like numbers', () => {
  const [UP, DOWN] = ["{ '80' => a, '443' => b }", "{ '443' => b, '80' => a }"];

  test.each([
    ["notify { 'a': message => Deferred('join', [{ ports => HASH }]) }", ['Notify[a]: message changed']],
    ["concat_fragment { 'a': target => '/a', content => HASH }", ['Concat_fragment[a]: content changed']],
    ["notify { 'a': message => HASH }", []],
  ])('in %s', (code, changes) => {
    const side = (hash: string): Files => ({ ...CONCAT, [SITE]: code.replace('HASH', hash) });
    expect(summaries(diffOf(side(UP), side(DOWN)))).toEqual(changes);
  });
});

test.each([[undefined], [['mon1']]])(
  "a collector's change has its exporter's causes, of %j",
  async (named) => {
    const { nodes, editedFiles } = await compare(
      {
        ...FACTS,
        ...HIERA,
        'facts/mon1.json': '{}',
        'data/web1.yaml': 'other: 1\nport: OLD\n',
        [SITE]: `node 'web1' { @@file { '/check': content => lookup('port') } }
        node 'mon1' { notice('OLD')
          File <<| |>> ~> service { 'mon': ensure => running } }`,
      },
      { nodes: named },
    );
    const { findings = [] } = nodes.find(({ node }) => node === 'mon1') ?? {};
    expect(findings.map((finding) => [summaryOf(finding), ...finding.causes.map(editText)])).toEqual([
      ['File[/check]: content changed', 'data/web1.yaml:2'],
      ['Service[mon]: would restart', 'data/web1.yaml:2'],
    ]);
    expect(editedFiles[0]).toMatchObject({ file: 'data/web1.yaml', verdict: 'causes-changes' });
  },
);
