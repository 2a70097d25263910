import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withoutShared, withShared } from '../../src-main/project/settings/sharing';
import { parseValue, valueText } from '../../src-renderer/settings/value-text';
import { parseFactOverrides } from '../../src-shared/diff/fact-overrides';
import type { CodebaseSettings } from '../../src-shared/settings';
import { openWorkbench } from '../support/workbench';

const SITE = {
  'manifests/site.pp': "node 'a.example.com', 'b.example.com' { notify { \"${facts['tier']}\": } }",
};
const base64Of = (text: string) => Buffer.from(text).toString('base64');

const TEAM = `# Ask ops before changing this.
version: 1
puppet: 7 # until the upgrade

stubs:
  mode: 0644
  on: yes
  release: 22.10
serverPaths:
  /etc/puppet/data: data # mounted
nodes:
  # The shop
  a.example.com:
    trusted: { extensions: { pp_role: web } }
`;

test.each([
  ['silenced: [a, b]\nnodes:\n    a:\n        classes:\n            - x\n', '    b:\n        hidden: true\n'],
  ['nodes:\n  a:\n    classes:\n    - x\n', '  b:\n    hidden: true\n'],
])('sharing keeps the layout of %j', (team, added) => {
  expect(withShared(team, { nodes: { b: { hidden: true } } }).text).toBe(team + added);
});

test('sharing adds to catwalk.yaml, and leaves out only the entries that are personal', () => {
  const own: CodebaseSettings = {
    puppet: '8',
    serverPaths: { '/srv/private': '/home/me/private', '/srv/files': 'files' },
    nodes: {
      'a.example.com': { trusted: { extensions: { pp_zone: 'dmz' } } },
      'b.example.com': { facts: '/home/me/b.json' },
      'c.example.com': { facts: '/home/me/c.json', factOverrides: { release: '22.10' } },
    },
  };
  expect(withShared(TEAM, own)).toEqual({
    text: `${TEAM.replace('7 #', '"8" #')
      .replace('# mounted\n', '# mounted\n  /srv/files: files\n')
      .replace(
        'web }',
        'web, pp_zone: dmz }',
      )}  c.example.com:\n    factOverrides:\n      release: "22.10"\n`,
    leftOut: ['serverPaths./srv/private', 'nodes.b.example.com.facts', 'nodes.c.example.com.facts'],
  });
});

test.each<[string, string, CodebaseSettings, string]>([
  ['nothing new', 'stubs:   {a: b}\n', { stubs: { a: 'b' } }, 'stubs:   {a: b}\n'],
  ['only comments', '# Soon\n', { strict: true }, '# Soon\nstrict: true\n'],
  ['an empty key', 'stubs: # none yet\nenc:\n', { stubs: { a: 'b' } }, '# none yet\nstubs:\n  a: b\nenc:\n'],
  ['a list of names', 'silenced:\n  - a # noisy\n', { silenced: ['b'] }, 'silenced:\n  - a # noisy\n  - b\n'],
  [
    'a list of classes',
    'nodes:\n  a:\n    classes:\n      - m # first\n',
    { nodes: { a: { classes: { k: {} } } } },
    'nodes:\n  a:\n    # first\n    classes:\n      m: {}\n      k: {}\n',
  ],
  [
    'an anchor',
    'nodes:\n  a: &web\n    facts: x\n  b: *web\n',
    { nodes: { a: { hidden: true } } },
    'nodes:\n  a: &web\n    facts: x\n    hidden: true\n  b: { facts: x }\n',
  ],
  [
    'a merge key',
    'nodes:\n  a: &web\n    facts: x\n  b:\n    <<: *web\n',
    { nodes: { b: { facts: 'z' } } },
    'nodes:\n  a: &web\n    facts: x\n  b:\n    <<: *web\n    facts: z\n',
  ],
])('sharing into a file with %s', (_, before, own, after) => {
  expect(withShared(before, own).text).toBe(after);
});

test.each<[string, CodebaseSettings, string]>([
  ['puppet:    7   #old\n\n\nstubs: {a:   b,c: [ 1,2 ]}  \n# End', { strict: true }, '$\nstrict: true\n'],
  ['---\nstubs:\n   a: >\n      one\n      two\n   b:   "\\x41"\n', { stubs: { c: 'd' } }, '$   c: d\n'],
  ['nodes:\n  a:\n       hidden: true\n', { nodes: { a: { facts: 'x' } } }, '$       facts: x\n'],
  ['stubs:\n  a:  b', { stubs: { c: 'd' }, strict: true }, '$\n  c: d\nstrict: true\n'],
  [
    'stubs:\n  a:  b\n\n# Why\nenc:  e\n',
    { stubs: { c: 'd' } },
    'stubs:\n  a:  b\n  c: d\n\n# Why\nenc:  e\n',
  ],
  ['{\n  "stubs": {"a":1}\n}\n', { stubs: { c: 'd, e\nf' } }, '{\n  "stubs": {"a":1, "c": "d, e\\nf"}\n}\n'],
  ['stubs: {}   # none\nenc:  e\n', { stubs: { c: 'd' } }, '# none\nstubs:\n  c: d\nenc:  e\n'],
])('only bytes are added to %j', (team, own, after) => {
  expect(withShared(team, own).text).toBe(after.replace('$', team));
});

test.each([
  ['stubs:\n  a: 1 # why\n  b:   2\n', 'stubs:\n  # why\n  b:   2\n'],
  ['stubs: {a: 1,  b:  2}\n', 'stubs: {b:  2}\n'],
  ['stubs: {b:  2, # why\n  a: 1 }\n', 'stubs: {b:  2 # why\n              }\n'],
])('an entry leaves %j without a trace, but for its comment', (team, after) => {
  expect(withoutShared(team, ['stubs', 'a'])).toBe(after);
});

test('an entry that only a merge key gives is not removed by halves', () => {
  const text = 'factDefaults: &all\n  a: 1\n  b: 2\nfactOverrides:\n  <<: *all\n';
  expect(() => withoutShared(text, ['factOverrides', 'a'])).toThrow('Edit the file yourself');
});

test("a node's extensions, classes and variables are added to the team's", async () => {
  const team = 'nodes: {a: {trusted: {extensions: {x: 1}}, classes: [m], parameters: {p: 1}}}';
  const { call } = await openWorkbench({ ...SITE, 'catwalk.yaml': team });
  const a = { trusted: { extensions: { y: 2 } }, classes: { k: {} }, parameters: { q: 2 } };
  await call('settings/update', { change: { nodes: { a } } });
  expect((await call('settings/read', {})).effective.nodes?.a).toEqual({
    trusted: { extensions: { x: 1, y: 2 } },
    classes: { m: {}, k: {} },
    parameters: { p: 1, q: 2 },
  });
});

test('imported facts are copied only when asked, and then serve a colleague without hiding other nodes', async () => {
  const { call, folder } = await openWorkbench({ ...SITE, 'catwalk.yaml': '# Ours\r\nversion: 1\r\n' });
  await call('facts/import', {
    fileName: 'a.json',
    base64: base64Of('{"fqdn": "a.example.com", "tier": "gold"}'),
  });
  await call('settings/save-team-file', {});
  expect(existsSync(join(folder, 'catwalk-facts'))).toBe(false);
  await call('settings/save-team-file', { copyFacts: true });
  expect(await call('settings/team-file', {})).toMatchObject({ leftOut: [], factsFiles: [] });
  expect(readFileSync(join(folder, 'catwalk.yaml'), 'utf8')).toBe(
    '# Ours\r\nversion: 1\r\nnodes:\r\n  a.example.com:\r\n    facts: catwalk-facts/a.example.com.json\r\n',
  );
  const colleague = await openWorkbench(folder);
  expect((await colleague.call('codebase/nodes', {})).nodes).toEqual(['a.example.com', 'b.example.com']);
  expect((await colleague.call('facts/read', { node: 'a.example.com' })).facts.tier).toBe('gold');
});

test.each([
  ['{}', 'the facts of a machine: it is empty'],
  ['{"name": "shop", "version": "1.0.0", "os": ["linux"]}', 'it has name, version, os, but no fact such as'],
  ['ntp::servers: [a]', 'it has ntp::servers, but no fact'],
  [
    '[{"certname": "a", "facts": {"kernel": "Linux"}}, {"certname": "b", "facts": {}}]',
    'the facts of b: it is empty',
  ],
  ['', 'holds no facts'],
])('%j is not imported as facts', async (text, cause) => {
  const { call } = await openWorkbench(SITE);
  const file = { fileName: 'x.json', base64: base64Of(text), node: 'a.example.com' };
  await expect(call('facts/import', file)).rejects.toThrow(cause);
  expect((await call('settings/read', {})).own.nodes).toBeUndefined();
});

test('each setting that names nothing has a fault of its own', async () => {
  const { call, folder } = await openWorkbench(SITE);
  const gone = join(folder, 'gone');
  const paths = { root: 'r', manifest: 'm', hieraConfig: 'h', enc: 'e', facts: 'f' };
  const lists = { modulePath: ['manifests', 'mods'], eyamlKeys: [gone], allowRead: [gone] };
  const nodes = { a: { facts: 'a.json' }, b: { facts: 'debian-12' } };
  await call('settings/update', { change: { ...paths, ...lists, nodes, serverPaths: { '/srv': 's' } } });
  expect((await call('settings/read', {})).faults).toEqual({
    ...Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, `There is no ${path}.`])),
    modulePath: 'There is no mods.',
    eyamlKeys: `There is no ${gone}.`,
    allowRead: `There is no ${gone}.`,
    'serverPaths./srv': 'There is no s.',
    'nodes.a.facts': 'There is no a.json.',
  });
});

test.each([
  ['22.10', '22.10'],
  ['12e45', '12e45'],
  ['22.04', 22.04],
  ['12', 12],
])('the typed value %s keeps its spelling', (text, value) => {
  expect(parseValue(text)).toBe(value);
  expect(parseValue(valueText(value))).toBe(value);
  expect(parseFactOverrides([`release=${text}`])).toEqual({ release: value });
});
