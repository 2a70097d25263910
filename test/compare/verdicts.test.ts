import { describe, expect, test } from 'vitest';
import type { ComparisonRequest } from '../../src-shared/api/diff';
import type { FileVerdict } from '../../src-shared/diff/change';
import { writeDiffHtml } from '../../src-shared/diff/reports/html';
import { writeDiffJson } from '../../src-shared/diff/reports/json';
import { writeDiffMarkdown } from '../../src-shared/diff/reports/markdown';
import { writeDiffText } from '../../src-shared/diff/reports/text';
import { outcomeOf } from '../../src-shared/diff/wording';
import { emptinessOf } from '../../src-shared/graph/legend';
import { DEFAULT_VIEW } from '../../src-shared/graph/options';
import { buildView } from '../../src-shared/graph/view';
import { catwalk } from '../support/cli';
import { openWorkbench, temporaryHome, temporaryRepository } from '../support/workbench';
import { compareThrough, HIERA, SITE } from './support';

type Files = Record<string, string>;
type Edits = Record<string, string | null>;

const APP = 'modules/app/manifests/init.pp';
const COMMON = 'data/common.yaml';
const BASE: Files = {
  ...HIERA,
  [COMMON]: 'zone: a\n',
  'facts/web1.json': '{"zone": "a"}',
  [SITE]: "notify { 'base': }\n",
};
const withApp = (code: string): Files => ({ [SITE]: "notify { 'base': }\ninclude app\n", [APP]: code });
const UNKNOWN_NODE = { 'manifests/nodes.pp': "node default {}\nnode 'db1' { include app }\n" };

/** Unless edits are given, each `OLD` in the files becomes `NEW`. */
async function compare(files: Files, edits?: Edits, request: Partial<ComparisonRequest> = {}) {
  const marked = Object.entries(files).filter(([, text]) => text.includes('OLD'));
  const to = {
    edits: edits ?? Object.fromEntries(marked.map(([file, text]) => [file, text.replaceAll('OLD', 'NEW')])),
  };
  const result = await compareThrough(await openWorkbench({ ...BASE, ...files }), {
    from: {},
    to,
    ...request,
  });
  return {
    comparison: { from: 'old', to: 'new', ...result },
    outcome: outcomeOf(result.nodes, result.editedFiles),
    verdicts: Object.fromEntries(result.editedFiles.map(({ file, verdict }) => [file, verdict])),
    file: result.editedFiles[0]!,
  };
}

describe('a true "no changes"', () => {
  test.each<[string, Files, Edits | undefined, FileVerdict]>([
    ['a comment', withApp("# OLD\nclass app { if false { notify { 'a': } } }"), undefined, 'no-effect'],
    ['a renamed variable', withApp("class app { $vOLD = 'a' notify { $vOLD: } }"), undefined, 'no-effect'],
    [
      'a respelt condition',
      withApp("class app { if $::zone == 'b' { notify { 'b': } } }"),
      { [APP]: "class app { if $facts['zone'] == 'b' { notify { 'b': } } }" },
      'no-effect',
    ],
    [
      'a comment in data',
      { [COMMON]: '# OLD\nzone: a\n', ...withApp('class app ($a = 1) {}') },
      undefined,
      'no-effect',
    ],
    [
      'a comment in a fact',
      { 'modules/app/lib/facter/a.rb': 'Facter.add(:a) {}\n' },
      { 'modules/app/lib/facter/a.rb': '# Why\nFacter.add(:a) {} # How\n' },
      'no-effect',
    ],
    ['a comment in a Puppetfile', { Puppetfile: '# OLD\n' }, undefined, 'no-effect'],
    ['a fact that nothing reads', { 'facts/web1.json': '{"zone": "OLD"}' }, undefined, 'no-effect'],
    [
      'a renamed variable, despite a gap',
      { ...UNKNOWN_NODE, [SITE]: "$vOLD = 'a' notify { $vOLD: }" },
      undefined,
      'no-effect',
    ],
    ['a README, despite a gap', { ...UNKNOWN_NODE, 'README.md': 'OLD' }, undefined, 'unreached'],
    [
      'a spec, despite a gap',
      { ...UNKNOWN_NODE, 'modules/app/spec/fixtures/a.pp': "notify { 'OLD': }" },
      undefined,
      'unreached',
    ],
    ['a comment, despite a gap', { ...UNKNOWN_NODE, [APP]: '# OLD\nclass app {}' }, undefined, 'no-effect'],
  ])('%s', async (_, files, edits, verdict) => {
    const { outcome, file, comparison } = await compare(files, edits);
    expect([outcome, file.verdict]).toEqual(['same', verdict]);
    expect(
      writeDiffText(comparison, (_style, text) => text, false)
        .split('\n')
        .slice(3),
    ).toEqual(['Edited files', expect.stringContaining(file.file), '', 'No changes on 1 node.']);
  });

  test('unrelated resources that swap places', async () => {
    const { outcome, file } = await compare(
      { [SITE]: "exec { '/a': }\nexec { '/b': }" },
      { [SITE]: "exec { '/b': }\nexec { '/a': }" },
    );
    expect([outcome, file.verdict]).toEqual(['same', 'order-only']);
  });
});

describe.each<[string, Files]>([
  ['a class that is not included', { [APP]: "class app { notify { 'OLD': } }" }],
  ['a branch', withApp("class app { if $zone == 'b' { $a = 'OLD' } }")],
  ['a case', withApp("class app { case $zone { 'a': {} 'OLD': { fail() } } }")],
  ['a selector', withApp("class app { $a = $zone ? { 'a' => 1, default => 'OLD' } }")],
  ['a lambda', withApp("class app { [].each |$a| { notice('OLD') } }")],
  ['a define', withApp("class app {}\ndefine app::part { $a = 'OLD' }")],
  ['a virtual resource', withApp("class app { @notify { 'a': message => 'OLD' } }")],
  ['an overridden default', { ...withApp("class app ($a = 'OLD') {}"), [COMMON]: 'app::a: 1\n' }],
  ['a Hiera key', { ...withApp('class app ($a) {}'), [COMMON]: 'app::a: 1\nother: OLD\n' }],
  [
    'a shadowed Hiera key',
    { ...withApp('class app ($a) {}'), 'data/web1.yaml': 'app::a: 1\n', [COMMON]: 'app::a: OLD\n' },
  ],
  [
    'a branch of EPP',
    {
      ...withApp("class app { notice(epp('app/a.epp')) }"),
      'modules/app/templates/a.epp': '<% if false { %>OLD<% } %>',
    },
  ],
  [
    'a branch of ERB',
    {
      ...withApp("class app { notice(template('app/a.erb')) }"),
      'modules/app/templates/a.erb': 'é<% if @ssl %>OLD<% end %>',
    },
  ],
  ['a file that is not served', { 'modules/app/files/.ssh/keys': 'OLD' }],
])('an edit to %s that no known node gets to', (_, files) => {
  test('is unreached', async () => {
    const { outcome, file } = await compare(files);
    expect([outcome, file.verdict]).toEqual(['same', 'unreached']);
  });

  test('is in doubt while a node is not known', async () => {
    const { outcome, file } = await compare({ ...files, ...UNKNOWN_NODE });
    expect([outcome, file.verdict]).toEqual(['inconclusive', 'unreached']);
  });

  test('is not evaluated while a node is incomplete', async () => {
    const { outcome, file } = await compare({
      ...files,
      'manifests/ask.pp': "$answer = generate('/bin/ask')",
    });
    expect([outcome, file.verdict]).toEqual(['inconclusive', 'not-evaluated']);
  });
});

test.each<[string, Files]>([
  ['a variable', { [SITE]: "notify { 'base': }\n$version = 'OLD'" }],
  [
    'an entry of a hash',
    { [SITE]: "notify { lookup('names')[$zone]: }", [COMMON]: 'names: {a: one, b: OLD}\n' },
  ],
])('%s that is read but gets into no catalog may be meant for a node that is not known', async (_, files) => {
  expect(await compare(files)).toMatchObject({ outcome: 'same', file: { verdict: 'no-effect' } });
  expect(await compare({ ...files, ...UNKNOWN_NODE })).toMatchObject({
    outcome: 'inconclusive',
    file: { verdict: 'unreached' },
  });
});

describe('not evaluated', () => {
  test('an edit that only a failing node reads', async () => {
    const { file } = await compare(withApp("class app { notify { 'OLD': } fail('no') }"));
    expect(file).toMatchObject({
      verdict: 'not-evaluated',
      reason: 'It is read by web1, which did not compile.',
    });
  });

  test('a pin that moves between versions that are not at hand', async () => {
    const pin = (version: string) => ({ Puppetfile: `mod 'acme/ntp', '${version}'\n` });
    const { outcome, file } = await compare(pin('1.0.0'), pin('2.0.0'));
    expect([outcome, file.verdict, file.reason]).toEqual([
      'inconclusive',
      'not-evaluated',
      expect.stringContaining('ntp'),
    ]);
  });

  test('a node that does not compile is never said to have no differences', async () => {
    const { call } = await openWorkbench({ ...BASE, [SITE]: "fail('no')" });
    const graph = await call('diff/graph', { from: {}, to: { edits: { [SITE]: '' } }, node: 'web1' });
    expect(emptinessOf(buildView(graph, { ...DEFAULT_VIEW, scope: { kind: 'changes' } }))).toMatch(
      /does not compile/,
    );
  });
});

describe('code that agents run', () => {
  const LIB = 'modules/app/lib';
  const TYPES = {
    [`${LIB}/puppet/type/base.rb`]: 'Puppet::Type.newtype(:base) { newparam(:name) }',
    [`${LIB}/puppet/type/knob.rb`]: 'Puppet::Type.newtype(:knob) { newparam(:name) }',
  };
  const FUNCTION = `${LIB}/puppet/functions/app/read.rb`;
  const functionOf = (body: string) =>
    `Puppet::Functions.create_function(:'app::read') { def read; ${body}; end }`;

  test.each<[string, string, Files]>([
    [
      'a fact',
      "notice($facts['tier'])",
      { [`${LIB}/facter/a.rb`]: "Facter.add(:tier) { setcode { 'OLD' } }" },
    ],
    [
      'a fact behind a fact',
      'notice($::tier)',
      {
        [`${LIB}/facter/a.rb`]: "Facter.add(:rack) { setcode { 'OLD' } }",
        [`${LIB}/facter/b.rb`]: 'Facter.add(:tier) { setcode { Facter.value(:rack) } }',
      },
    ],
    ['an external fact', "notice($facts['tier'])", { 'modules/app/facts.d/a.txt': 'tier=OLD\n' }],
    [
      "a fact's library",
      "notice($facts['tier'])",
      {
        [`${LIB}/puppet_x/app/rack.rb`]: "RACK = 'OLD'",
        [`${LIB}/facter/a.rb`]:
          "require_relative '../puppet_x/app/rack'\nFacter.add(:tier) { setcode { RACK } }",
      },
    ],
    [
      'a type',
      "knob { 'a': }",
      {
        [`${LIB}/puppet/type/knob.rb`]:
          "Puppet::Type.newtype(:knob) { newparam(:name); def refresh; 'OLD'; end }",
      },
    ],
    [
      "a provider's parent",
      "knob { 'a': }",
      {
        ...TYPES,
        [`${LIB}/puppet/provider/base/plain.rb`]:
          "Puppet::Type.type(:base).provide(:plain) { def create; 'OLD'; end }",
        [`${LIB}/puppet/provider/knob/ini.rb`]:
          'Puppet::Type.type(:knob).provide(:ini, parent: Puppet::Type.type(:base).provider(:plain)) {}',
      },
    ],
    [
      'a deferred function',
      "notify { 'a': message => Deferred('app::read', []) }",
      { [FUNCTION]: functionOf("'OLD'") },
    ],
  ])('%s names the nodes and lines that depend on it', async (_, use, files) => {
    const { outcome, file } = await compare({ ...files, [SITE]: `notify { 'base': }\n${use}\n` });
    expect(outcome).toBe('inconclusive');
    expect(file).toMatchObject({
      verdict: 'runs-on-agents',
      dependents: { nodes: ['web1'], code: [{ file: SITE, line: 2 }] },
    });
  });

  test.each(['@tier', "@facts['tier']", "scope['::tier']"])(
    'a template that reads %s depends on the fact',
    async (read) => {
      const template = 'modules/app/templates/a.erb';
      const { file } = await compare({
        [SITE]: "notify { template('app/a.erb'): }",
        [template]: `é\n<%= ${read} %>`,
        [`${LIB}/facter/a.rb`]: "Facter.add(:tier) { setcode { 'OLD' } }",
      });
      expect(file.dependents).toEqual({ nodes: ['web1'], code: [{ file: template, line: 2 }] });
    },
  );

  test('a function that only the server calls is judged by the catalogs', async () => {
    const { outcome, file } = await compare({
      [SITE]: 'notify { app::read(): }',
      [FUNCTION]: functionOf("vOLD = 'a'; vOLD"),
    });
    expect([outcome, file.verdict]).toEqual(['same', 'no-effect']);
  });
});

describe('causes', () => {
  const ZONED = { [SITE]: "notify { 'a': message => $facts['zone'] }" };

  test.each<[string, Files, Edits]>([
    ['a facts file', ZONED, { 'facts/web1.json': '{"zone": "b"}' }],
    ["a new node's facts", {}, { 'facts/web2.json': '{"zone": "b"}' }],
    ["a retired node's facts", { 'facts/web2.json': '{"zone": "b"}' }, { 'facts/web2.json': null }],
  ])('%s', async (_, files, edits) => {
    const { verdicts, comparison } = await compare(files, edits);
    const named = comparison.nodes.flatMap(({ findings }) => findings.flatMap(({ causes }) => causes));
    expect(verdicts).toEqual(Object.fromEntries(Object.keys(edits).map((file) => [file, 'causes-changes'])));
    expect(new Set(named.map(({ file }) => file))).toEqual(new Set(Object.keys(edits)));
  });
});

test('every report gives the verdict, its reason and the gap behind it', async () => {
  const { comparison } = await compare({ ...UNKNOWN_NODE, [APP]: "class app { notify { 'OLD': } }" });
  const text = writeDiffText(comparison, (_, each) => each, false);
  for (const report of [
    text,
    writeDiffMarkdown(comparison),
    writeDiffHtml(comparison),
    writeDiffJson(comparison),
  ])
    for (const words of ['unreached', 'No known node reads it', 'the node definition db1'])
      expect(report).toContain(words);
  expect(text).toMatch(/No changes found on 1 node\. The effect of 1 edited file is not known\.$/);
});

test("octocatalog-diff's format has the verdicts and the status too", async () => {
  temporaryHome();
  const fact = 'modules/app/lib/facter/a.rb';
  const folder = temporaryRepository(BASE, { edit: { [fact]: 'Facter.add(:a) {}' } });
  const { status, stdout, stderr } = await catwalk(
    'diff',
    folder,
    '--from',
    'production',
    '--to',
    'edit',
    '--format',
    'octocatalog',
  );
  expect(status).toBe(3);
  expect(JSON.parse(stdout)).toMatchObject({
    diff: [],
    editedFiles: [{ file: fact, verdict: 'runs-on-agents' }],
  });
  expect(stderr).toContain(`${fact}: runs on agents`);
});
