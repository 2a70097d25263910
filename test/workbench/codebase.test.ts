import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installerFor } from '../../src-main/engine/modules/remote';
import type { EventName, Events } from '../../src-shared/api';
import type { ApiClient } from '../../src-shared/api/client';
import { moduleFiles } from '../support/forge';
import {
  git,
  openWorkbench,
  startWorkbench,
  temporaryFolder,
  temporaryHome,
  temporaryRepository,
  writeFiles,
} from '../support/workbench';

const site = (title: string) => ({ 'manifests/site.pp': `node 'a.example.com' { notify { '${title}': } }` });

const next = <Name extends EventName>(api: ApiClient, name: Name, wanted = (_: Events[Name]) => true) =>
  new Promise<Events[Name]>((resolve) => api.on(name, (payload) => wanted(payload) && resolve(payload)));

async function titles({ reportOf }: ReturnType<typeof startWorkbench>, rev?: string) {
  const report = await reportOf({ node: 'a.example.com', rev });
  return report.catalog?.resources.filter(({ type }) => type === 'Notify').map(({ title }) => title);
}

test('a compile sees a draft at once, and a revision never does', async () => {
  const service = await openWorkbench(temporaryRepository(site('saved'), { other: site('other') }));
  expect(await titles(service)).toEqual(['saved']);
  void service.call('drafts/set', {
    path: 'manifests/site.pp',
    text: site('draft')['manifests/site.pp'],
    baseId: null,
  });
  expect([await titles(service), await titles(service, 'HEAD'), await titles(service, 'other')]).toEqual([
    ['draft'],
    ['saved'],
    ['other'],
  ]);
  await service.call('drafts/discard', { ids: ['manifests/site.pp'] });
  expect(await titles(service)).toEqual(['saved']);
});

test('a change on disk is announced and compiled, also in a new folder', async () => {
  const service = await openWorkbench(site('old'));
  const { api, folder } = service;
  expect(await titles(service)).toEqual(['old']);
  const changed = (path: string) => next(api, 'files/changed', ({ paths }) => paths.includes(path));
  await Promise.all([changed('manifests/more'), mkdirSync(join(folder, 'manifests/more'))]);
  await Promise.all([
    changed('manifests/more/b.pp'),
    writeFiles(folder, { 'manifests/more/b.pp': "notify { 'new': }" }),
  ]);
  expect(await titles(service)).toEqual(['new', 'old']);
});

test('a branch switch is announced', async () => {
  const service = await openWorkbench(temporaryRepository(site('saved'), { other: site('other') }));
  const switched = next(service.api, 'codebase/changed');
  git(service.folder, 'checkout', 'other');
  expect((await switched)?.git?.branch).toBe('other');
  expect(await titles(service)).toEqual(['other']);
});

test('a revision borrows facts that were never committed', async () => {
  const folder = temporaryRepository({ 'manifests/site.pp': "notify { $facts['rack']: }" });
  writeFiles(folder, { 'facts/a.example.com.json': '{"rack": "r7"}' });
  expect(await titles(await openWorkbench(folder), 'HEAD')).toEqual(['r7']);
});

test('data behind a link that leads outside makes the result incomplete, until that is allowed', async () => {
  const outside = temporaryFolder({ 'common.yaml': 'title: from outside' });
  const folder = temporaryFolder({
    'hiera.yaml': 'version: 5',
    'manifests/site.pp': "notify { lookup('title', undef, undef, 'default'): }",
  });
  symlinkSync(outside, join(folder, 'data'));
  const service = await openWorkbench(folder);
  const report = await service.reportOf({ node: 'a.example.com' });
  expect(report.incomplete).toBe(true);
  expect(report.diagnostics.at(-1)?.message).toContain(`--allow-read ${outside}`);
  service.workbench.codebase.updateSettings(() => ({ allowRead: [outside] }));
  expect(await titles(service)).toEqual(['from outside']);
});

test('what cannot be opened fails plainly, and the open codebase stays', async () => {
  const { api, call, folder } = await openWorkbench(site('a'));
  const codeOf = async (path: string) =>
    ((await api.request('codebase/open', { path })) as { failure?: { code: string } }).failure?.code;
  expect(await codeOf(join(folder, 'absent'))).toBe('no-such-folder');
  expect(await codeOf(temporaryFolder({ README: '' }))).toBe('no-puppet-code');
  expect((await call('welcome/list', {})).recent).toMatchObject([
    { root: (await call('codebase/current', {}))?.root },
  ]);
});

test('requests are checked', async () => {
  temporaryHome();
  const { api } = startWorkbench();
  expect(await api.request('files/read', { path: 1 } as never)).toMatchObject({
    failure: { code: 'bad-request' },
  });
  expect(await api.request('constructor' as never, {} as never)).toMatchObject({
    failure: { code: 'bad-request' },
  });
  expect(await api.request('files/read', { path: 'a' })).toMatchObject({ failure: { code: 'no-codebase' } });
});

test('an example becomes a clean repository with its branches, and keeps the edits made to it', async () => {
  temporaryHome();
  const { call } = startWorkbench();
  const { id } = (await call('welcome/list', {})).examples[0]!;
  const { root } = await call('codebase/open-example', { id });
  expect(git(root, 'status', '--porcelain')).toBe('');
  expect((await call('codebase/revisions', {})).length).toBeGreaterThan(1);
  writeFiles(root, { mine: 'kept' });
  await call('codebase/open-example', { id });
  expect(readFileSync(join(root, 'mine'), 'utf8')).toBe('kept');
  await expect(call('codebase/open-example', { id: '..' })).rejects.toMatchObject({
    code: 'no-such-example',
  });
});

test("the window's state is kept for each codebase", async () => {
  const { call, folder } = await openWorkbench(site('a'));
  const place = { scope: 'codebase', key: 'tabs' } as const;
  await call('state/write', { ...place, value: ['a.pp'] });
  await call('codebase/open', { path: temporaryFolder(site('b')) });
  expect(await call('state/read', place)).toBeNull();
  await call('codebase/open', { path: folder });
  expect(await call('state/read', place)).toEqual(['a.pp']);
});

test('the outline of a node has its resources and their containers, but no values', async () => {
  const { call } = await openWorkbench({
    'manifests/site.pp': "notify { 'a': message => 'value' }\n@notify { 'virtual': }\ninclude nowhere",
  });
  const outline = await call('node/outline', { node: 'web1' });
  expect(outline).toMatchObject({
    partial: true,
    incomplete: false,
    diagnostics: [{ code: 'unknown-class' }],
  });
  expect(outline.catalog.resources.slice(3)).toEqual([
    { type: 'Notify', title: 'a', file: 'manifests/site.pp', line: 1 },
  ]);
  expect(outline.catalog.edges).toContainEqual({ source: 'Class[main]', target: 'Notify[a]' });
});

test('the problems of a node come by themselves, and are those of its report', async () => {
  const { call } = await openWorkbench({ 'manifests/site.pp': 'notice($unset)\ninclude nowhere' });
  const at = { node: 'web1' };
  const { diagnostics } = await call('node/problems', at);
  expect(diagnostics.map(({ code }) => code)).toEqual(['unknown-class', 'unknown-variable']);
  expect(diagnostics).toEqual((await call('node/outline', at)).diagnostics);
});

test('the window takes up a module that another process installs', async () => {
  const service = await openWorkbench({
    'manifests/site.pp': "node 'a.example.com' { include ntp }",
    Puppetfile: "mod 'acme-ntp', '1.0.0'",
  });
  expect(await titles(service)).toEqual([]);
  const announced = next(service.api, 'inputs/changed', ({ cause }) => cause === 'modules');
  const { home } = service.workbench.engine;
  await (
    await installerFor(home, new AbortController().signal)
  ).add(temporaryFolder(moduleFiles('acme-ntp', '1.0.0')));
  await announced;
  expect(await titles(service)).toEqual(['ntp']);
});
