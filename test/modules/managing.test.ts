import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { catwalk } from '../support/cli';
import { moduleFiles } from '../support/forge';
import { git, temporaryFolder, temporaryRepository } from '../support/workbench';
import { openWithForge, pinning } from './support';

test('a branch that only moves a pin shows its catalog change with the server switched off', async () => {
  const repository = temporaryRepository(pinning("mod 'acme/ntp', '1.0.0'"), {
    newer: pinning("mod 'acme/ntp', '2.0.0'"),
  });
  const { forge } = await openWithForge(repository);
  for (const version of ['1.0.0', '2.0.0']) forge.publish('acme-ntp', version);
  for (const rev of ['production', 'newer']) {
    expect(await catwalk('modules', 'install', repository, '--rev', rev)).toMatchObject({ status: 0 });
  }
  forge.close();
  const { status, stdout } = await catwalk(
    'diff',
    repository,
    '--from',
    'production',
    '--to',
    'newer',
    '--format',
    'json',
  );
  expect(status).toBe(2);
  expect(JSON.parse(stdout).nodes).toMatchObject([
    {
      incomplete: false,
      changes: [{ resource: 'Notify[ntp]', parameters: [{ from: '1.0.0', to: '2.0.0' }] }],
    },
  ]);
});

describe('dependencies', () => {
  async function resolving(puppetfile: string, files = {}) {
    const service = await openWithForge({ ...pinning(puppetfile), ...files });
    const { forge } = service;
    forge.publish('acme-ntp', '1.0.0', { needs: { 'acme/lib': '1.x', 'acme/extra': '>= 1.0.0' } });
    forge.publish('acme-ntp', '2.0.0', { needs: { 'acme/lib': '2.x' } });
    for (const version of ['1.0.0', '1.5.0', '2.0.0']) forge.publish('acme-lib', version);
    forge.publish('acme-extra', '1.0.0');
    forge.publish('acme-extra', '2.0.0', { needs: { 'acme/lib': '2.x' } });
    await service.install();
    return service;
  }

  test('are shown as unmet or conflicting, and resolved on request', async () => {
    const { call } = await resolving("mod 'acme/ntp', '1.0.0'\nmod 'acme/lib', '2.0.0'\n");
    expect((await call('modules/list', {})).modules[1]?.dependencies).toMatchObject([
      { name: 'lib', state: 'conflict', found: '2.0.0' },
      { name: 'extra', state: 'unmet' },
    ]);
    const { edit } = await call('modules/resolve', {});
    expect(edit?.after).toBe("mod 'acme/ntp', '1.0.0'\nmod 'acme/lib', '1.5.0'\nmod 'acme-extra', '1.0.0'\n");
  });

  test('move the module that asks, where the one that is asked for is committed', async () => {
    const { call } = await resolving(
      "mod 'acme/ntp', '1.0.0'",
      moduleFiles('acme-lib', '2.0.0', {}, 'modules/lib/'),
    );
    expect((await call('modules/resolve', {})).changes).toEqual([
      { slug: 'acme-ntp', from: '1.0.0', to: '2.0.0' },
    ]);
  });

  test('say so when nothing fits', async () => {
    const { call } = await resolving(
      "mod 'acme/ntp', '1.0.0'",
      moduleFiles('acme-lib', '3.0.0', {}, 'modules/lib/'),
    );
    await expect(call('modules/resolve', {})).rejects.toThrow("ntp's need for acme-lib 1.x");
  });
});

test('trying a version fetches it and leaves the Puppetfile alone', async () => {
  const { forge, call, versionInUse } = await openWithForge(pinning("mod 'acme/ntp', '1.0.0'"));
  forge.publish('acme-ntp', '2.0.0');
  const edit = await call('modules/try', { name: 'ntp', version: '2.0.0' });
  expect((await call('files/read', { path: 'Puppetfile' })).text).toBe(edit.before);
  await call('drafts/set', { path: edit.path, text: edit.after, baseId: null });
  expect(await versionInUse()).toBe('2.0.0');
  await expect(call('modules/try', { name: 'ntp', version: '9.0.0' })).rejects.toThrow(
    'has no release 9.0.0 of acme-ntp',
  );
});

test('a git ref is tried under the option for its kind', async () => {
  const repository = temporaryRepository(moduleFiles('acme-ntp', '1.0.0'), {
    next: moduleFiles('acme-ntp', '2.0.0'),
  });
  git(repository, 'tag', 'v1');
  const id = git(repository, 'rev-parse', '--short', 'next');
  const line = (option: string) => `mod 'ntp', :git => '${pathToFileURL(repository)}', ${option}`;
  for (const [before, version, after] of [
    [":tag => 'v1'", 'next', ":branch => 'next'"],
    ["branch: 'next'", 'v1', "tag: 'v1'"],
    [":tag => 'v1'", id, `:commit => '${id}'`],
    [":ref => 'v1'", 'next', ":ref => 'next'"],
  ] as const) {
    const { call } = await openWithForge(pinning(line(before)));
    expect((await call('modules/try', { name: 'ntp', version })).after).toBe(line(after));
  }
});

test('an unknown class names the stored module that has it', async () => {
  const { forge, call, install, compile } = await openWithForge(pinning("mod 'acme/ntp', '1.0.0'"));
  forge.publish('acme-ntp', '1.0.0');
  await install();
  await call('codebase/open', { path: temporaryFolder(pinning('')) });
  expect((await compile()).diagnostics[0]?.message).toContain('The stored module acme-ntp 1.0.0 has it.');
});

test('the commands list, search, report what is outdated, and prune', async () => {
  const { forge, folder, install } = await openWithForge(pinning("mod 'acme/ntp', '1.0.0'"));
  for (const version of ['1.0.0', '2.0.0']) forge.publish('acme-ntp', version);
  forge.deprecate('acme-ntp', 'acme-chrony');
  await install();
  const output = async (...args: string[]) => (await catwalk('modules', ...args)).stdout;
  expect(await output('list', folder)).toBe('ntp  1.0.0  stored  pinned to 1.0.0\n');
  expect(await output('outdated', folder)).toBe(
    'ntp  1.0.0  -> 2.0.0  deprecated: Unmaintained (use acme-chrony)\n',
  );
  expect(await output('search', 'ntp', '--forge')).toMatch(
    /^acme-ntp +1\.0\.0 +stored +ntp\nacme-ntp +2\.0\.0 +Forge/,
  );
  expect(await output('prune')).toBe('');
  expect(await output('prune', '--days', '0')).toMatch(/^acme-ntp +1\.0\.0/);
  expect(JSON.parse(await output('list', '--format', 'json'))).toEqual({ stored: [] });
});
