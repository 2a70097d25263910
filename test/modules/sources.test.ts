import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { installerFor } from '../../src-main/engine/modules/remote';
import { Home } from '../../src-main/storage/home';
import { archiveOf, moduleFiles, serveOnLoopback, sha256, startForge } from '../support/forge';
import { commit, git, temporaryFolder, temporaryRepository, writeFiles } from '../support/workbench';
import { openWithForge, pinning, SITE } from './support';

describe('the Forge', () => {
  test('is asked nothing until the user fetches, and nothing is written into the codebase', async () => {
    const { forge, call, compile, install, versionInUse, folder } = await openWithForge(
      pinning("mod 'acme/ntp', '1.0.0'"),
    );
    forge.publish('acme-ntp', '1.0.0');
    expect((await call('modules/list', {})).modules).toMatchObject([{ name: 'ntp', state: 'missing' }]);
    expect([(await compile()).incomplete, forge.requests]).toEqual([true, []]);

    expect(await install()).toEqual([{ name: 'ntp', state: 'installed', resolved: '1.0.0' }]);
    expect([await versionInUse(), (await compile()).incomplete]).toEqual(['1.0.0', false]);
    expect(forge.requests[0]?.headers['user-agent']).toMatch(/^Catwalk\/\d\S* \(.+\)$/);
    expect(readdirSync(folder).sort()).toEqual(['Puppetfile', 'manifests']);
    expect(await call('files/read', { path: 'modules/ntp/manifests/init.pp' })).toMatchObject({
      readOnly: true,
    });
  });

  test('gives the newest release in a range, over several pages, and that is remembered until an update', async () => {
    const { forge, call, install, versionInUse } = await openWithForge(pinning("mod 'acme/ntp', '1.x'"));
    for (const version of ['1.0.0', '1.2.0', '2.0.0', '1.10.0', '1.11.0-rc1'])
      forge.publish('acme-ntp', version);
    forge.publish('acme-ntp', '1.12.0', { json: { deleted_at: '2020-01-01' } });
    await install();
    forge.publish('acme-ntp', '1.13.0');
    await install();
    expect((await call('modules/list', {})).modules[0]?.pin?.resolved?.to).toBe('1.10.0');
    await install(undefined, true);
    expect(await versionInUse()).toBe('1.13.0');
  });

  test('is asked again after 429 and 5xx, but not for ever', async () => {
    const { forge, install } = await openWithForge(pinning("mod 'acme/ntp', '1.0.0'"));
    forge.publish('acme-ntp', '1.0.0');
    const refuse = (status: number, times: number) =>
      forge.misbehave(
        /releases/,
        (_, response) => response.writeHead(status, { 'retry-after': '0' }).end(),
        times,
      );
    refuse(503, 4);
    expect(await install()).toMatchObject([
      { failure: { message: expect.stringContaining('answered 503') } },
    ]);
    refuse(429, 3);
    expect(await install()).toMatchObject([{ state: 'installed' }]);
  });

  test('may give only an MD5 checksum, but must give one', async () => {
    const { forge, install } = await openWithForge(
      pinning("mod 'acme/a', '1.0.0'\nmod 'acme/b', '1.0.0'\nmod 'acme/c', '1.0.0'"),
    );
    const archive = archiveOf(moduleFiles('acme-a', '1.0.0'));
    const file_md5 = createHash('md5').update(archive).digest('hex');
    forge.publish('acme-a', '1.0.0', { archive, json: { file_sha256: null, file_md5 } });
    forge.publish('acme-b', '1.0.0', { json: { file_sha256: null } });
    expect(await install()).toMatchObject([
      { state: 'installed' },
      { failure: { code: 'bad-checksum' } },
      { failure: { code: 'not-on-forge' } },
    ]);
  });

  test("that the user chose wins over a Puppetfile's, and alone gets the token", async () => {
    const other = await startForge();
    onTestFinished(other.close);
    const { forge, install } = await openWithForge(
      pinning(`mod 'acme/ntp', '1.0.0'\nforge '${other.address}'\nmod 'acme/lib', '1.0.0'`),
    );
    vi.stubEnv('CATWALK_FORGE_TOKEN', 'test-token');
    forge.publish('acme-lib', '1.0.0');
    forge.publish('acme-ntp', '1.0.0', { archive: other.publish('acme-ntp', '1.0.0') });
    forge.misbehave(/files\/1$/, (_, response) =>
      response.writeHead(302, { location: `${other.address}/v3/files/0` }).end(),
    );
    expect(await install()).toMatchObject([{ state: 'installed' }, { state: 'installed' }]);
    expect(new Set(forge.requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set(['Bearer test-token']),
    );
    expect(new Set(other.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
  });

  test('that one codebase names gets no token, and does not supply the others', async () => {
    const other = await startForge();
    onTestFinished(other.close);
    other.publish('acme-ntp', '1.0.0');
    const { call, install } = await openWithForge(
      pinning(`forge '${other.address}'\nmod 'acme/ntp', '1.0.0'`),
    );
    vi.stubEnv('CATWALK_FORGE', undefined);
    vi.stubEnv('CATWALK_FORGE_TOKEN', 'test-token');
    expect(await install()).toMatchObject([{ state: 'installed' }]);
    expect(new Set(other.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]));
    for (const pin of ["mod 'acme/ntp', '1.0.0'", "mod 'acme/ntp'"]) {
      await call('codebase/open', { path: temporaryFolder(pinning(pin)) });
      expect((await call('modules/list', {})).modules).toMatchObject([{ state: 'missing' }]);
    }
  });

  test('is reached through the proxy that the environment names', async () => {
    const { forge, install } = await openWithForge(pinning("mod 'acme/ntp', '1.0.0'"));
    forge.publish('acme-ntp', '1.0.0');
    const proxy = await serveOnLoopback((_, response) => response.writeHead(405).end());
    onTestFinished(proxy.close);
    const tunnels = new Set();
    proxy.server.on('connect', ({ url }, client) => {
      tunnels.add(url);
      const upstream = connect(Number(new URL(forge.address).port), '127.0.0.1').on('error', () =>
        client.destroy(),
      );
      client.on('error', () => upstream.destroy()).write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(upstream).pipe(client);
    });
    vi.stubEnv('http_proxy', proxy.address);
    for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, undefined);
    expect(await install()).toMatchObject([{ state: 'installed' }]);
    expect([...tunnels]).toEqual([new URL(forge.address).host]);
  });
});

describe('git', () => {
  function remote() {
    const folder = temporaryRepository(moduleFiles('acme-ntp', '1.0.0'), {
      next: moduleFiles('acme-ntp', '3.0.0'),
    });
    const first = git(folder, 'rev-parse', 'HEAD');
    git(folder, 'tag', '--annotate', '--message', 'First', 'v1');
    commit(folder, moduleFiles('acme-ntp', '2.0.0'));
    return { folder, first, url: pathToFileURL(folder).href };
  }

  test.each([
    ['', '2.0.0'],
    [", tag: 'v1'", '1.0.0'],
    [", branch: 'next'", '3.0.0'],
    [", ref: 'origin/next'", '3.0.0'],
    [", commit: 'FULL'", '1.0.0'],
    [", ref: 'SHORT'", '1.0.0'],
  ])('serves a pin with %j', async (options, version) => {
    const { url, first } = remote();
    const pin = `mod 'ntp', git: '${url}'${options.replace('FULL', first).replace('SHORT', first.slice(0, 8))}`;
    const { install, versionInUse, repository } = await openWithForge(pinning(pin));
    expect(await install()).toMatchObject([{ state: 'installed' }]);
    expect([await versionInUse(), readdirSync(join(repository, 'scratch'))]).toEqual([version, []]);
  });

  test(':control_branch is resolved for each side', async () => {
    const pin = `mod 'ntp', git: '${remote().url}', branch: :control_branch, default_branch: 'production'`;
    const { install, versionInUse } = await openWithForge(
      temporaryRepository(pinning(pin), { next: {}, other: {} }),
    );
    for (const rev of [undefined, 'next', 'other']) await install(rev);
    expect([await versionInUse(), await versionInUse('next'), await versionInUse('other')]).toEqual([
      '2.0.0',
      '3.0.0',
      '2.0.0',
    ]);
  });

  test('says which ref or remote is missing', async () => {
    const { url } = remote();
    const { install } = await openWithForge(
      pinning(`mod 'a', git: '${url}', tag: 'v9'\nmod 'b', git: '${url}/absent'`),
    );
    expect(await install()).toMatchObject([
      { failure: { message: `${url} has no tag 'v9'.` } },
      { failure: { code: 'git-failed' } },
    ]);
  });

  test('takes an address or a ref as data, never as an option or a command', async () => {
    const marker = join(temporaryFolder(), 'ran');
    const addresses = [`ext::touch ${marker}`, `--upload-pack=touch ${marker}`, '../relative'];
    const pins = addresses.map((address, index) => `mod 'm${index}', git: '${address}'`);
    pins.push(`mod 'ref', git: '${remote().url}', ref: '--upload-pack=touch ${marker}'`);
    const { install } = await openWithForge(pinning(pins.join('\n')));
    const codes = (await install()).map((result) => result.state === 'failed' && result.failure.code);
    expect([codes, existsSync(marker)]).toEqual([
      ['bad-address', 'bad-address', 'bad-address', 'no-such-ref'],
      false,
    ]);
  });
});

test('a tarball is checked against its pin, and links inside it become copies', async () => {
  const { 'manifests/init.pp': manifest } = moduleFiles('acme-ntp', '1.0.0');
  const archive = archiveOf({
    'ntp/real.pp': manifest!,
    'ntp/manifests/init.pp': { type: 'SymbolicLink', linkpath: '../real.pp' },
    'ntp/spec/fixtures/modules/ntp': { type: 'SymbolicLink', linkpath: '/home/author/ntp' },
  });
  const server = await serveOnLoopback((_, response) => response.end(archive));
  onTestFinished(server.close);
  const pin = (name: string, digest: string) =>
    `mod '${name}', type: 'tarball', source: '${server.address}/x', version: '${digest}'\n`;
  const { install, versionInUse } = await openWithForge(
    pinning(pin('ntp', sha256(archive)) + pin('other', 'ab')),
  );
  expect(await install()).toMatchObject([{ state: 'installed' }, { failure: { code: 'bad-checksum' } }]);
  expect(await versionInUse()).toBe('1.0.0');
});

test('a folder of archives can be added, and a damaged one fails alone', async () => {
  const { versionInUse } = await openWithForge(temporaryRepository(pinning("mod 'acme/ntp', '1.0.0'")));
  const cache = temporaryFolder({
    'a.tar.gz': 'damaged',
    'b.tar.gz': archiveOf(moduleFiles('acme-ntp', '1.0.0')),
  });
  expect(installerFor(new Home()).add(cache)).toMatchObject([
    { name: 'a.tar.gz', state: 'failed' },
    { state: 'installed' },
  ]);
  expect(await versionInUse('production')).toBe('1.0.0');
});

test("a server's module path and an archive can be added by hand", async () => {
  const codebase = temporaryRepository(pinning("mod 'acme/ntp', '1.0.0'"), {
    any: pinning("mod 'acme/ntp'"),
  });
  const { versionInUse, forge } = await openWithForge(codebase);
  const folder = temporaryFolder({
    ...moduleFiles('acme-ntp', '1.0.0', {}, 'ntp/'),
    'own/manifests/init.pp': '',
    README: '',
  });
  expect(installerFor(new Home()).add(folder)).toMatchObject([
    { state: 'installed' },
    { name: 'own', state: 'failed' },
  ]);
  writeFiles(folder, { 'ntp.tar.gz': archiveOf(moduleFiles('acme-ntp', '2.0.0')) });
  installerFor(new Home()).add(join(folder, 'ntp.tar.gz'));
  expect([await versionInUse('production'), await versionInUse('any'), forge.requests]).toEqual([
    '1.0.0',
    '2.0.0',
    [],
  ]);
  expect(() => installerFor(new Home()).add(temporaryFolder({ 'a/b': '' }))).toThrow(
    'is not a module and holds none',
  );
});

describe('a module in the codebase', () => {
  const deployed = moduleFiles('acme-ntp', '1.0.0', {}, 'modules/ntp/');

  test('wins over its pin if it is committed', async () => {
    const { install, versionInUse } = await openWithForge(
      temporaryRepository({ ...pinning("mod 'acme/ntp', '2.0.0'"), ...deployed }),
    );
    expect([await install(), await versionInUse(), await versionInUse('HEAD')]).toEqual([
      [],
      '1.0.0',
      '1.0.0',
    ]);
  });

  test('serves a revision only if it fits, when it is merely deployed', async () => {
    const files = { ...pinning("mod 'acme/ntp', '1.0.0'"), '.gitignore': 'modules' };
    const folder = temporaryRepository(files, { moved: pinning("mod 'acme/ntp', '2.0.0'") });
    writeFiles(folder, deployed);
    const { compile, versionInUse } = await openWithForge(folder);
    expect([await versionInUse('production'), await versionInUse('moved')]).toEqual(['1.0.0', undefined]);
    const { incomplete, diagnostics } = await compile('moved');
    expect(incomplete).toBe(true);
    expect(diagnostics).toContainEqual(
      expect.objectContaining({
        file: 'Puppetfile',
        line: 1,
        message: 'The deployed modules/ntp (1.0.0) is not the pinned 2.0.0, so it is not used.',
      }),
    );
  });

  test('is known by its commit if it is a deployed clone', async () => {
    const upstream = temporaryRepository(moduleFiles('acme-ntp', '1.0.0'), { next: { README: '' } });
    const pin = (branch: string) =>
      pinning(`mod 'ntp', git: '${pathToFileURL(upstream).href}', branch: '${branch}'`);
    const folder = temporaryRepository(pin('production'), { moved: pin('next') });
    git(folder, 'clone', upstream, 'modules/ntp');
    const { versionInUse } = await openWithForge(folder);
    expect([await versionInUse('production'), await versionInUse('moved')]).toEqual(['1.0.0', undefined]);
  });

  test('marks the working tree as incomplete while it is out of date', async () => {
    const { forge, compile, install, versionInUse } = await openWithForge({
      ...pinning("mod 'acme/ntp', '2.0.0'"),
      ...deployed,
    });
    expect([await versionInUse(), (await compile()).incomplete]).toEqual(['1.0.0', true]);
    forge.publish('acme-ntp', '2.0.0');
    await install();
    expect([await versionInUse(), (await compile()).incomplete]).toEqual(['2.0.0', false]);
  });

  test('is compared with its release', async () => {
    const changed = { 'modules/ntp/manifests/init.pp': 'class ntp {\n}\n', 'modules/ntp/files/extra': 'x\n' };
    const { forge, call } = await openWithForge({ ...SITE, ...deployed, ...changed });
    forge.publish('acme-ntp', '1.0.0');
    expect((await call('modules/upstream', { name: 'ntp' })).files).toMatchObject([
      { path: 'files/extra', change: 'added' },
      { path: 'manifests/init.pp', change: 'changed', patch: expect.stringContaining("\n-  notify { 'ntp'") },
    ]);
  });
});
