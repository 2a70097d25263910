import { expect, test } from 'vitest';
import { unpackModule } from '../../src-main/modules/sources/archive';
import { archiveOf, moduleFiles } from '../support/forge';
import { commit, git, temporaryRepository } from '../support/workbench';
import { openWithForge, pinning } from './support';

const release = (version: string) => ({
  [`vendor/puppet/cache/Acme-ntp-${version}.tar.gz`]: archiveOf(moduleFiles('acme-ntp', version, {}, 'x/')),
});

test.each([
  ["mod 'acme/ntp', '1.0.0'", '1.0.0'],
  ["mod 'acme/ntp', '< 2.0.0'", '1.10.0'],
  ["mod 'acme/ntp'", '2.0.0'],
])("librarian-puppet's archives serve %s, with no download and nothing stored", async (pin, version) => {
  const { versionInUse, install, leftovers, call } = await openWithForge({
    ...pinning(pin),
    ...['1.0.0', '1.9.0', '1.10.0', '2.0.0'].map(release).reduce((all, each) => ({ ...all, ...each })),
  });
  expect(await versionInUse()).toBe(version);
  expect((await call('modules/list', {})).modules).toMatchObject([{ state: 'vendored', version }]);
  expect([await install(), leftovers()]).toEqual([[], []]);
});

test('a locked commit has its archive, and lies where librarian-puppet is told to put it', async () => {
  const sha = 'ab'.repeat(20);
  const { versionInUse, call } = await openWithForge({
    ...pinning("mod 'ntp', :git => 'https://git.example.com/ntp.git'"),
    'Puppetfile.lock': `GIT\n  remote: https://git.example.com/ntp.git\n  ref: master\n  sha: ${sha}\n  specs:\n    ntp (0.1.0)\n`,
    '.librarian/puppet/config': '---\nLIBRARIAN_PUPPET_PATH: vendor/modules\n',
    'environment.conf': 'modulepath = /srv/puppet/vendor/modules',
    [`vendor/puppet/source/${sha}.tar.gz`]: archiveOf(moduleFiles('acme-ntp', '0.1.0')),
  });
  expect(await versionInUse()).toBe('0.1.0');
  expect((await call('modules/list', {})).modules).toMatchObject([{ path: 'vendor/modules/ntp' }]);
});

test('each revision has its own archives', async () => {
  const folder = temporaryRepository({ ...pinning("mod 'acme/ntp'"), ...release('1.0.0') });
  git(folder, 'checkout', '--quiet', '-b', 'newer');
  commit(folder, release('2.0.0'));
  const { versionInUse } = await openWithForge(folder);
  expect([await versionInUse('production'), await versionInUse()]).toEqual(['1.0.0', '2.0.0']);
});

test('a damaged archive is named, and its module is missing', async () => {
  const path = 'vendor/puppet/cache/acme-ntp-1.0.0.tar.gz';
  const { call, compile } = await openWithForge({
    ...pinning("mod 'acme/ntp'"),
    [path]: 'a Git LFS pointer',
  });
  expect((await call('modules/list', {})).modules).toMatchObject([
    { state: 'missing', note: `${path} is not used. The archive is damaged (it is not in tar format).` },
  ]);
  expect((await compile()).incomplete).toBe(true);
});

test('a name too long for a header is read from the entry before it', () => {
  const path = `manifests/${'long/'.repeat(60)}é.pp`;
  const record = ` path=${path}\n`;
  const pax = `${Buffer.byteLength(record) + 3}${record}`;
  for (const [type, text] of [
    ['NextFileHasLongPath', `${path}\0`],
    ['ExtendedHeader', pax],
  ] as const) {
    const { tree } = unpackModule(archiveOf({ long: { type, text }, short: 'class a {}', 'lib/b': 'b' }));
    expect([tree.readText(path), tree.readText('lib/b')]).toEqual(['class a {}', 'b']);
  }
});
