import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { teamSettingsJsonSchema } from '../../src-main/workbench/settings/team-settings';
import { openWorkbench, startWorkbench, temporaryFolder } from '../support/workbench';

const SITE = { 'manifests/site.pp': 'node default { notify { "tier ${facts[tier]}": } }' };
const node = 'default.example.com';

type Call = Awaited<ReturnType<typeof openWorkbench>>['call'];

const lastTitle = async (call: Call, name = node) =>
  (await call('node/compile', { node: name })).report.catalog?.resources.at(-1)?.title;

test("a user's settings win over catwalk.yaml, last, and stay out of the codebase", async () => {
  const { call, folder } = await openWorkbench({
    ...SITE,
    'catwalk.yaml': 'puppet: 8\nfactOverrides: {tier: team}',
  });
  expect(await lastTitle(call)).toBe('tier team');
  await call('settings/update', { change: { factOverrides: { tier: 'mine' } } });
  const again = startWorkbench();
  await again.call('codebase/open', { path: folder });
  expect(await lastTitle(again.call)).toBe('tier mine');
  expect(await again.call('settings/read', {})).toMatchObject({
    puppet: '8',
    overridden: true,
    detected: { version: '7' },
  });
  expect(readdirSync(folder)).toEqual(['catwalk.yaml', 'manifests']);
  await again.call('settings/update', { change: { factOverrides: null } });
  expect(await lastTitle(again.call)).toBe('tier team');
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
  ['puppet: [', 'Unable to parse catwalk.yaml'],
])('catwalk.yaml %j is refused', async (text, message) => {
  const { call } = await openWorkbench({ ...SITE, 'catwalk.yaml': text });
  await expect(call('node/compile', { node })).rejects.toThrow(message);
  expect((await call('settings/read', {})).teamFileProblem).toContain(message);
});

test('a bad change is refused, and nothing is stored', async () => {
  const { call } = await openWorkbench(SITE);
  await expect(call('settings/update', { change: { puppet: '5' as '7' } })).rejects.toThrow(
    'The setting puppet',
  );
  expect((await call('settings/read', {})).own.puppet).toBeUndefined();
});

test('a link out of the codebase is offered, and followed once allowed', async () => {
  const outside = temporaryFolder({ 'm/manifests/init.pp': "class m { notify { 'outside': } }" });
  const folder = temporaryFolder({ 'manifests/site.pp': 'include m' });
  symlinkSync(outside, join(folder, 'modules'), 'junction');
  const { call } = await openWorkbench(folder);
  const { outsideFolders } = await call('settings/read', {});
  expect(outsideFolders).toHaveLength(1);
  expect(await lastTitle(call)).not.toBe('outside');
  await call('settings/update', { change: { allowRead: outsideFolders } });
  expect(await lastTitle(call)).toBe('outside');
});

test('imported facts become a node', async () => {
  const { call } = await openWorkbench(SITE);
  const base64 = Buffer.from('\ufefffqdn => pc1.example.com\r\ntier => gold\r\n', 'utf16le').toString(
    'base64',
  );
  expect(await call('facts/import', { fileName: 'facts.txt', base64 })).toEqual({
    nodes: ['pc1.example.com'],
  });
  expect((await call('codebase/nodes', {})).nodes).toContain('pc1.example.com');
  expect(await lastTitle(call, 'pc1.example.com')).toBe('tier gold');
});

test('the published schema is the one in force', async () => {
  const path = '../../resources/catwalk.schema.json';
  await expect(`${JSON.stringify(teamSettingsJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(path);
});
