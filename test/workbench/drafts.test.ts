import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { requests, type RequestName } from '../../src-shared/api';
import { openWorkbench, startWorkbench, temporaryFolder, writeFiles } from '../support/workbench';

const PATH = 'manifests/site.pp';
const SITE = { [PATH]: '# saved\n' };
const draft = (id: string, text: string, path = PATH) => ({ id, path, text, baseId: null });

test('a draft replaces only those that it names, and the newest is compiled', async () => {
  const { call, workbench } = await openWorkbench(SITE);
  await call('drafts/set', draft('a', 'first'));
  await call('drafts/set', { ...draft('b', 'second'), replaces: ['a'] });
  await call('drafts/set', { ...draft('c', 'rival'), replaces: ['a'] });
  expect(workbench.drafts.overlay()).toEqual({ [PATH]: 'rival' });
  await call('drafts/discard', { ids: ['a'] });
  await call('files/save', { path: PATH, text: 'rival', baseId: null, overwrite: true });
  expect(await call('drafts/list', {})).toEqual([draft('b', 'second')]);
});

test('a draft as the first release stored it opens whole, and can be replaced', async () => {
  const { call, workbench } = await openWorkbench(SITE);
  const value = { path: PATH, text: '# café\r\n', baseId: 'old' };
  const digest = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 32);
  const envelope = { format: 1, key: PATH, checksum: digest(JSON.stringify(value)), value };
  writeFiles(workbench.codebase.store('drafts').folder, {
    [`${digest(PATH)}.json`]: JSON.stringify(envelope),
  });

  const [found] = await call('drafts/list', {});
  expect(found).toMatchObject(value);
  await call('drafts/set', { ...draft('next', 'more'), replaces: [found!.id] });
  expect(await call('drafts/list', {})).toEqual([draft('next', 'more')]);
});

test('drafts are stored again if their folder is removed', async () => {
  const { call, workbench, folder } = await openWorkbench(SITE);
  await call('drafts/set', draft('a', 'typed'));
  rmSync(workbench.codebase.store('drafts').folder, { recursive: true });
  expect(await call('drafts/list', {})).toEqual([draft('a', 'typed')]);
  const next = startWorkbench();
  await next.call('codebase/open', { path: folder });
  expect(await next.call('drafts/list', {})).toEqual([draft('a', 'typed')]);
});

test('the unsaved text of a deleted folder lies beside its copy in the trash', async () => {
  const { call } = await openWorkbench({ ...SITE, 'data/a.yaml': 'saved' });
  await call('drafts/set', draft('a', 'one', 'data/a.yaml'));
  await call('drafts/set', draft('b', 'other', 'data/a.yaml'));
  const { keptAt } = await call('files/delete', { path: 'data' });
  const [saved, ...unsaved] = ['', '.unsaved', '.unsaved-2'].map((suffix) =>
    readFileSync(join(keptAt + suffix, 'a.yaml'), 'utf8'),
  );
  expect([saved, unsaved.sort()]).toEqual(['saved', ['one', 'other']]);
  expect(await call('drafts/list', {})).toEqual([]);
});

test('no request that was meant for one codebase reaches the next', async () => {
  const { api, call, folder } = await openWorkbench(SITE);
  api.root = folder;
  const other = temporaryFolder(SITE);
  await call('codebase/open', { path: other });

  const answered: string[] = [];
  for (const name of Object.keys(requests) as RequestName[]) {
    if (name.startsWith('host/') || name.startsWith('welcome/')) continue;
    const params = { path: 'new', kind: 'file', scope: 'codebase', key: 'key', value: 1 };
    const outcome = await api.request(name, params as never);
    if (outcome.ok || outcome.failure.code !== 'other-codebase') answered.push(name);
  }
  expect(answered).toEqual(['codebase/open', 'codebase/open-example', 'codebase/current']);
  expect(readdirSync(other)).toEqual(['manifests']);
  expect(await call('state/read', { scope: 'user', key: 'key' })).toBeNull();
});
