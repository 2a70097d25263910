import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { teamSettingsSchema } from '../../src-shared/settings-schema';
import { openWorkbench, startWorkbench, temporaryFolder, type Files } from '../support/workbench';

const SITE = { 'manifests/site.pp': 'node default { notify { "tier ${facts[tier]}": } }' };
const node = 'default.example.com';

type ReportOf = Awaited<ReturnType<typeof openWorkbench>>['reportOf'];

const lastTitle = async (reportOf: ReportOf, name = node) =>
  (await reportOf({ node: name })).catalog?.resources.at(-1)?.title;

test("a user's settings win over catwalk.yaml, last, and stay out of the codebase", async () => {
  const { call, folder, reportOf } = await openWorkbench({
    ...SITE,
    'catwalk.yaml': 'puppet: 8\nfactOverrides: {tier: team}',
  });
  expect(await lastTitle(reportOf)).toBe('tier team');
  await call('settings/update', { change: { factOverrides: { tier: 'mine' } } });
  const again = startWorkbench();
  await again.call('codebase/open', { path: folder });
  expect(await lastTitle(again.reportOf)).toBe('tier mine');
  expect(await again.call('settings/read', {})).toMatchObject({
    puppet: '8',
    overridden: true,
    detected: { version: '7' },
  });
  expect(readdirSync(folder)).toEqual(['catwalk.yaml', 'manifests']);
  await again.call('settings/update', { change: { factOverrides: null } });
  expect(await lastTitle(again.reportOf)).toBe('tier team');
});

test('a saved catwalk.yaml holds what can be shared, and reads back the same', async () => {
  const { call, folder } = await openWorkbench(SITE);
  const shared = {
    puppet: '7' as const,
    factOverrides: {
      tier: 'yes',
      mode: '0644',
      time: '1:30',
      list: '1,000',
      ip: '::1',
      float: { __number: '1.0' },
    },
  };
  await call('settings/update', { change: { ...shared, allowRead: [temporaryFolder()], identify: true } });
  expect((await call('settings/team-file', {})).leftOut.sort()).toEqual(['allowRead', 'identify']);
  await call('settings/save-team-file', {});
  const other = await openWorkbench(folder);
  expect((await other.call('settings/read', {})).effective).toMatchObject(shared);
});

test.each([
  ['puppet: 7\nallowRead: [/]', 'line 2: allowRead: only a user can set this'],
  ['\nfacts: /etc/passwd', 'line 2: facts: must be a relative path inside the codebase'],
  ['nodes:\n  a:\n    facts: x/../../y', 'line 3: nodes.a.facts: must be a relative path'],
  ['modulepath: [a]', "line 1: modulepath: there is no such setting. Did you mean 'modulePath'?"],
  ['puppet: 3.8', 'line 1: puppet: must be 3 (for 2.6 to 3.8), 4, 5, 6, 7, 8 or 9'],
  ['version: 2', 'line 1: version: this Catwalk reads only version 1'],
  ['puppet: [', 'Unable to parse catwalk.yaml'],
])('catwalk.yaml %j is refused', async (text, message) => {
  const { call } = await openWorkbench({ ...SITE, 'catwalk.yaml': text });
  await expect(call('node/outline', { node })).rejects.toThrow(message);
  expect((await call('settings/read', {})).teamFileProblem).toContain(message);
});

test('catwalk.yaml takes the short forms that people write', async () => {
  const text = 'puppet: 8\nstubs:\nnodes:\n  a:\n  b: {classes: [m]}\n  c:\n    classes:\n      m:';
  const { call } = await openWorkbench({ ...SITE, 'catwalk.yaml': text });
  const { puppet, nodes } = (await call('settings/read', {})).effective;
  expect([puppet, nodes]).toEqual(['8', { a: {}, b: { classes: { m: {} } }, c: { classes: { m: {} } } }]);
});

test('a bad change is refused, and nothing is stored', async () => {
  const { call } = await openWorkbench(SITE);
  await expect(call('settings/update', { change: { puppet: '2' as '7' } })).rejects.toThrow(
    'The setting puppet',
  );
  expect((await call('settings/read', {})).own.puppet).toBeUndefined();
});

test('a link out of the codebase is offered, and followed once allowed', async () => {
  const outside = temporaryFolder({ 'm/manifests/init.pp': "class m { notify { 'outside': } }" });
  const folder = temporaryFolder({ 'manifests/site.pp': 'include m' });
  symlinkSync(outside, join(folder, 'modules'), 'junction');
  const { call, reportOf } = await openWorkbench(folder);
  const { outsideFolders } = await call('settings/read', {});
  expect(outsideFolders).toHaveLength(1);
  expect(await lastTitle(reportOf)).not.toBe('outside');
  await call('settings/update', { change: { allowRead: outsideFolders } });
  expect(await lastTitle(reportOf)).toBe('outside');
});

test('so is a link to one module, and one deeper in once a compile meets it', async () => {
  const outside = temporaryFolder({ 'm/manifests/init.pp': 'class m {}', 'texts/motd': 'hello' });
  const folder = temporaryFolder({
    'manifests/site.pp': "notice(file('own/motd'))",
    'modules/own/README': '',
  });
  symlinkSync(join(outside, 'm'), join(folder, 'modules/m'), 'junction');
  symlinkSync(join(outside, 'texts'), join(folder, 'modules/own/files'), 'junction');
  const { call } = await openWorkbench(folder);
  expect((await call('settings/read', {})).outsideFolders).toEqual([expect.stringMatching(/\/m$/)]);
  const met = (await call('overview/survey', {})).unknowns.flatMap(({ folder }) => folder ?? []);
  expect(met).toContainEqual(expect.stringMatching(/\/texts$/));
});

test.each([
  ['a lone manifest', 'é b/x.pp', { 'é b/x.pp': 'notify { it: }', 'é b/other.pp': 'fail()' }],
  [
    "a site's manifest, with the modules around it",
    'manifests/x.pp',
    {
      'manifests/x.pp': 'include m',
      'manifests/y.pp': 'fail()',
      'modules/m/manifests/init.pp': 'class m { notify { it: } }',
    },
  ],
  [
    "a module's manifest, as its module",
    'manifests/init.pp',
    { 'manifests/init.pp': 'class m { notify { it: } }' },
  ],
])('%s can be opened', async (_, path, files) => {
  const { call, reportOf } = await openWorkbench(join(temporaryFolder(files as Files), path));
  const { nodes } = await call('codebase/nodes', {});
  expect(await Promise.all(nodes.map((name) => lastTitle(reportOf, name)))).toEqual(['it']);
});

test('imported facts become a node', async () => {
  const { call, reportOf } = await openWorkbench(SITE);
  const base64 = Buffer.from('\ufefffqdn => pc1.example.com\r\ntier => gold\r\n', 'utf16le').toString(
    'base64',
  );
  expect(await call('facts/import', { fileName: 'facts.txt', base64 })).toEqual({
    nodes: ['pc1.example.com'],
  });
  expect((await call('codebase/nodes', {})).nodes).toContain('pc1.example.com');
  expect(await lastTitle(reportOf, 'pc1.example.com')).toBe('tier gold');
});

test('the published schema is the one in force', async () => {
  const path = '../../resources/catwalk.schema.json';
  const schema = { title: 'catwalk.yaml', ...z.toJSONSchema(teamSettingsSchema, { io: 'input' }) };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(path);
});
