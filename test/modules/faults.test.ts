import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, watch, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { ModuleRepository } from '../../src-main/modules/repository';
import { MAX_UNPACKED_BYTES } from '../../src-main/modules/sources/archive';
import { Home } from '../../src-main/storage/home';
import { catwalk, CLI } from '../support/cli';
import { archiveOf, moduleFiles } from '../support/forge';
import { openWithForge, pinning } from './support';

const CODEBASE = pinning("mod 'acme/ntp', '1.0.0'");
const FILES = moduleFiles('acme-ntp', '1.0.0', {}, 'ntp/');

const MEGABYTE = 2 ** 20;
const bomb = () =>
  Buffer.concat(Array(MAX_UNPACKED_BYTES / MEGABYTE + 1).fill(gzipSync(Buffer.alloc(MEGABYTE))));

test.each([
  ['a path that climbs out', () => archiveOf({ ...FILES, 'ntp/../../x': '' }), 'leads out of it'],
  ['an absolute path', () => archiveOf({ ...FILES, '/x': '' }), 'leads out of it'],
  [
    'a link out',
    () => archiveOf({ ...FILES, 'ntp/l': { type: 'SymbolicLink', linkpath: '../..' } }),
    'leads out',
  ],
  ['a hard link out', () => archiveOf({ ...FILES, 'ntp/l': { type: 'Link', linkpath: '/x' } }), 'leads out'],
  ['an absurd size', bomb, 'unpacks to more than'],
  [
    'an entry that claims more than there is',
    () => archiveOf({ ...FILES, 'ntp/x': { size: 99999 } }),
    'is damaged',
  ],
  ['its end missing', () => archiveOf(FILES).subarray(0, 80), 'is damaged'],
  ['no tar in it', () => Buffer.from('<html>Sign in</html>'), 'is damaged'],
])('an archive with %s is refused, and leaves nothing', async (_, archive, fault) => {
  const { forge, install, leftovers } = await openWithForge(CODEBASE);
  forge.publish('acme-ntp', '1.0.0', { archive: archive() });
  expect(await install()).toMatchObject([
    { failure: { code: 'bad-archive', message: expect.stringContaining(fault) } },
  ]);
  expect(leftovers()).toEqual([]);
});

test('a wrong download and one that is cut off leave nothing, and the next try works', async () => {
  const { forge, install, leftovers } = await openWithForge(CODEBASE);
  forge.publish('acme-ntp', '1.0.0');
  forge.misbehave(/storage/, (_, response) => response.end(archiveOf(FILES)));
  forge.misbehave(/storage/, (_, response) =>
    response.writeHead(200, { 'content-length': 999 }).write('x', () => response.destroy()),
  );
  forge.misbehave(/releases/, (_, response) => response.end('<html>'));
  for (const code of ['bad-answer', 'bad-checksum', 'cut-off'])
    expect(await install()).toMatchObject([{ failure: { code } }]);
  expect(leftovers()).toEqual([]);
  expect(await install()).toMatchObject([{ state: 'installed' }]);
});

test('an install shows its progress, and can be cancelled', async () => {
  const { forge, api, leftovers } = await openWithForge(CODEBASE);
  forge.publish('acme-ntp', '1.0.0');
  const hungUp = new Promise((resolve) =>
    forge.misbehave(/storage/, (_, response) =>
      response.on('close', resolve).writeHead(200, { 'content-length': 9 }).write('abc'),
    ),
  );
  const controller = new AbortController();
  const onProgress = (progress: object) => 'total' in progress && progress.total === 9 && controller.abort();
  expect(await api.request('modules/install', {}, { signal: controller.signal, onProgress })).toMatchObject({
    failure: { code: 'cancelled' },
  });
  await hungUp;
  expect(leftovers()).toEqual([]);
});

test.skipIf(process.platform === 'win32')(
  'a disk that takes no more gives a clear error, and leaves nothing',
  async () => {
    const { forge, folder, install, leftovers } = await openWithForge(CODEBASE);
    forge.publish('acme-ntp', '1.0.0', { archive: archiveOf({ ...FILES, 'ntp/z': 'x'.repeat(100_000) }) });
    const limited = spawn('sh', [
      '-c',
      'ulimit -f 8; exec "$@"',
      'sh',
      process.execPath,
      CLI,
      'modules',
      'install',
      folder,
    ]);
    expect((await limited.stdout.toArray()).join('')).toMatch(
      /failed +ntp: Could not store the module in .*: the file would be larger/,
    );
    expect(leftovers()).toEqual([]);
    expect(await install()).toMatchObject([{ state: 'installed' }]);
  },
);

function publishLarge(forge: Awaited<ReturnType<typeof openWithForge>>['forge']) {
  const filler = Array.from({ length: 3000 }, (_, index) => [
    `ntp/files/${index}`,
    randomBytes(8).toString('hex'),
  ]);
  return forge.publish('acme-ntp', '1.0.0', {
    archive: archiveOf({ ...FILES, ...Object.fromEntries(filler) }),
  });
}

test('a kill in mid-install leaves no half of a module', async () => {
  const { forge, folder, repository, install, versionInUse } = await openWithForge(CODEBASE);
  publishLarge(forge);
  mkdirSync(join(repository, 'scratch'), { recursive: true });
  const watcher = watch(join(repository, 'scratch'));
  const child = spawn(process.execPath, [CLI, 'modules', 'install', folder]);
  await once(watcher, 'change');
  watcher.close();
  child.kill('SIGKILL');
  await once(child, 'exit');
  const modules = new ModuleRepository(new Home());
  expect(modules.checksums().filter((checksum) => !modules.isWhole(checksum))).toEqual([]);
  await install();
  expect(await versionInUse()).toBe('1.0.0');
});

test('the window and the command line can install at once', async () => {
  const { forge, folder, repository, install, versionInUse } = await openWithForge(CODEBASE);
  const archive = publishLarge(forge);
  const waiting: ServerResponse[] = [];
  forge.misbehave(
    /storage/,
    (_, response) => waiting.push(response) === 2 && waiting.forEach((each) => each.end(archive)),
    2,
  );
  expect(await Promise.all([install(), catwalk('modules', 'install', folder)])).toMatchObject([
    [{ state: 'installed' }],
    { status: 0 },
  ]);
  expect([await versionInUse(), readdirSync(join(repository, 'store')).length]).toEqual(['1.0.0', 1]);
});

test('a damaged index is rebuilt, and a damaged module is fetched again', async () => {
  const { forge, call, repository, install, versionInUse } = await openWithForge(CODEBASE);
  forge.publish('acme-ntp', '1.0.0');
  await install();
  const [stored] = await call('modules/stored', { query: '' });
  expect(stored).toMatchObject({
    name: 'acme-ntp',
    version: '1.0.0',
    origins: [forge.address],
    provides: ['ntp'],
  });
  const index = join(repository, 'index.sqlite');
  for (const damage of [readFileSync(index).subarray(0, 5000), 'not a database', '']) {
    writeFileSync(index, damage);
    expect(await call('modules/stored', { query: '' })).toEqual([stored]);
  }
  writeFileSync(join(repository, 'store', stored!.checksum, 'manifests/init.pp'), '');
  expect(await install()).toMatchObject([{ state: 'installed' }]);
  expect(await versionInUse()).toBe('1.0.0');
});

test.each([
  ['Puppetfile', "mod 'a',\n  :git => '/srv/a'\n  :ref => 'b'", 'error'],
  ['Puppetfile', "mod ENV['MODULE'].strip", 'warning'],
  ['environments/other/Puppetfile', "mod 'a/b',", 'warning'],
])('an unreadable %s with %j is a problem of the severity %s', async (file, text, severity) => {
  const { compile } = await openWithForge({ 'manifests/site.pp': "notify { 'a': }", [file]: text });
  const { diagnostics, catalog } = await compile();
  expect(diagnostics).toMatchObject([{ code: 'bad-pin', file, severity }]);
  expect(catalog === null).toBe(severity === 'error');
});
