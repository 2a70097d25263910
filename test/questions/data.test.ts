import { expect, test } from 'vitest';
import { openWorkbench, type Files } from '../support/workbench';
import { HIERA, NODES, SITE } from './support';

const CODEBASE = {
  ...HIERA,
  ...NODES,
  [SITE]: `package { 'web': name => lookup('package') }
file { '/a': content => Sensitive(lookup('password')), mode => lookup('mode', undef, undef, '0600') }
file { '/b': source => 'puppet:///modules/app/b' }`,
  'modules/app/files/b': '',
  'data/common.yaml': 'package: apache2\npassword: letmein\n',
  'data/nodes/b.yaml': 'package: httpd\npassword: sesame\n',
};

test('each distinct value comes with its nodes, and secrets stay apart and masked', async () => {
  const { call } = await openWorkbench(CODEBASE);
  const values = async (key: string) => (await call('questions/values', { key })).values;
  expect(await values('package')).toMatchObject([
    { value: 'apache2', nodes: ['a'], places: [{ file: 'data/common.yaml', line: 1 }] },
    { value: 'httpd', nodes: ['b'] },
  ]);
  expect(await values('mode')).toMatchObject([{ found: false, nodes: ['a', 'b'] }]);
  expect(await values('password')).toMatchObject([{ masked: true }, { masked: true }]);
  expect(JSON.stringify(await values('password'))).not.toMatch(/letmein|sesame/);
});

test('queries know lookups, files and names, and refuse what is no query', async () => {
  const { call } = await openWorkbench(CODEBASE);
  const rows = async (text: string) => (await call('overview/query', { text })).rows;
  expect(await rows('Package[apache2]')).toEqual([['a', 'Package[web]', SITE, 1]]);
  expect(await rows("SELECT key, found, value, level FROM lookups WHERE node = 'b' ORDER BY key")).toEqual([
    ['mode', 0, null, null],
    ['package', 1, 'httpd', 'node'],
    ['password', 1, 'Sensitive [value redacted]', 'node'],
  ]);
  expect(
    await rows(
      "SELECT node, served FROM files WHERE path IN ('data/nodes/b.yaml', 'modules/app/files/b') ORDER BY 1, 2",
    ),
  ).toEqual([
    ['a', 1],
    ['b', 0],
    ['b', 1],
  ]);
  expect(await rows('Package[nginx]')).toEqual([]);
  for (const text of [
    'which nodes run nginx?',
    'nodes without Package[httpd]',
    'resources { type = "Package" }',
    'Package[httpd',
  ])
    await expect(rows(text)).rejects.toThrow('not a query');
});

async function redundant(code: string, data: Files) {
  const { call } = await openWorkbench({ ...HIERA, ...NODES, [SITE]: code, ...data });
  const report = await call('overview/unused', { thirdParty: false });
  return report.redundant.map(({ name, place }) => `${place.file} ${name}`);
}

test('an override is redundant only if the very next level has the very same value', async () => {
  const code =
    "['same', 'case', 'back', 'kept', 'alias'].each |$key| { lookup($key) }\nlookup('merged', undef, 'deep')";
  expect(
    await redundant(code, {
      'data/common.yaml': 'same: [1]\ncase: a\nback: 1\nkept: 1\nalias: 2\nmerged: {a: [1, 1]}',
      'data/sites/ams.yaml': 'back: 2',
      'data/nodes/a.yaml': 'same: [1]\ncase: A\nback: 1\nkept: &one 1\nalias: *one\nmerged: {a: [1, 1]}',
    }),
  ).toEqual(['data/nodes/a.yaml same']);
});

test('nor is it redundant if one of its nodes needs it, or failed before it asked', async () => {
  const shared = {
    'hiera.yaml': HIERA['hiera.yaml'].replace('nodes/%{trusted.certname}', 'top'),
    'data/top.yaml': 'key: 1',
    'data/common.yaml': 'key: 1',
  };
  expect(await redundant("lookup('key')", shared)).toEqual(['data/top.yaml key']);
  expect(await redundant("lookup('key')", { ...shared, 'data/sites/fra.yaml': 'key: 2' })).toEqual([]);
  const failing =
    "lookup('other', undef, undef, 0)\nif $facts['site'] == 'ams' or fail('no') { lookup('key') }";
  expect(await redundant(failing, shared)).toEqual([]);
});
