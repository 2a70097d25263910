import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { ServerRequest } from '../../src-shared/api/site';
import type { ImportProgress } from '../../src-shared/site';
import { CLI } from '../support/cli';
import { storedFiles } from '../support/stored';
import { openWorkbench, temporaryFolder, temporaryHome } from '../support/workbench';
import { catalogRow, inventoryRow, startPuppetDb, type Asked } from './support';

const CODE = { 'manifests/site.pp': "class base { notify { 'a': } } include base" };

async function puppetDb(options?: Parameters<typeof startPuppetDb>[0]) {
  const server = await startPuppetDb(options);
  onTestFinished(server.stop);
  return server;
}

async function workbench() {
  const service = await openWorkbench(CODE);
  return { ...service, take: (from: ServerRequest) => service.call('site/import', { from }) };
}

const snapshotFiles = (home: string) => storedFiles(home).filter((file) => file.includes('snapshots'));

test("a snapshot's nodes become the fleet, with their facts, trusted data and latest reports", async () => {
  const {
    take,
    call,
    workbench: { codebase },
    folder,
    home,
  } = await workbench();
  const { url, asked } = await puppetDb();
  expect(await take({ url: `${url}/pdb/query/v4/` })).toMatchObject({
    source: url,
    nodes: 5,
    facts: 5,
    catalogs: 5,
    reports: 2,
    environments: { production: 5 },
  });
  expect(new Set(asked.map(({ request }) => request.url))).toEqual(new Set(['/pdb/query/v4']));
  expect((await call('codebase/nodes', {})).nodes).toHaveLength(5);
  const site = codebase.sites.current()!;
  expect(site.document('web1.a.example.com', 'report')?.status).toBe('changed');
  expect(site.document('web2.a.example.com', 'facts')).toMatchObject({
    values: { rack: 2, trusted: { extensions: { pp_role: 'web' } } },
  });
  expect(readdirSync(folder)).toEqual(['manifests']);
  const paths = snapshotFiles(home).flatMap((file) => [file, dirname(file)]);
  expect(new Set(paths.map((path) => statSync(path).mode & 0o777))).toEqual(new Set([0o600, 0o700]));
});

test('a large site is read in pages, with progress', async () => {
  const names = Array.from({ length: 60 }, (_, index) => `n${index}`);
  const rowsOf = (row: (name: string) => object) => names.map((name) => JSON.stringify(row(name)));
  const { url, asked } = await puppetDb({
    rows: {
      nodes: rowsOf((certname) => ({ certname, facts_timestamp: null })),
      factsets: rowsOf(inventoryRow),
      catalogs: rowsOf((name) => catalogRow(name, [])),
    },
  });
  const { call } = await workbench();
  const seen: ImportProgress[] = [];
  const site = await call('site/import', { from: { url } }, { onProgress: (each) => seen.push(each) });
  expect(site).toMatchObject({ nodes: 60, catalogs: 60 });
  const pages = asked.filter(({ entity }) => entity === 'catalogs');
  expect(pages.map(({ names }) => names?.length)).toEqual([25, 25, 10]);
  expect(seen.filter(({ stage }) => stage === 'catalogs').map(({ done }) => done)).toEqual([0, 25, 50]);
});

test('a filter chooses the nodes, and answers about the fleet say that it is partial', async () => {
  const { url, asked } = await puppetDb({
    intercept: (response, { entity }) => !entity && response.end('[{"certname": "db1.a.example.com"}]'),
  });
  const { take, call } = await workbench();
  expect(await take({ url, filter: 'facts.role = "db"' })).toMatchObject({ nodes: 1, catalogs: 1 });
  expect(asked[0]?.query).toBe('inventory[certname] { facts.role = "db" }');
  expect((await call('overview/survey', {})).basis.gaps).toMatchObject([{ code: 'node-not-known' }]);
});

describe('a failed import leaves the last snapshot whole', () => {
  const atCatalogs = (fail: (response: ServerResponse) => unknown) => ({
    intercept: (response: ServerResponse, { entity }: Asked) =>
      entity === 'catalogs' && (fail(response), true),
  });

  async function afterOneImport() {
    const service = await workbench();
    const site = await service.take({ url: (await puppetDb()).url });
    const files = snapshotFiles(service.home);
    async function expectAsBefore() {
      expect(await service.call('site/read', {})).toEqual(site);
      await expect.poll(() => snapshotFiles(service.home)).toEqual(files);
    }
    return { ...service, expectAsBefore };
  }

  test.each<[string, (response: ServerResponse) => unknown, RegExp]>([
    [
      'a cut connection',
      (response) => response.write('[{"certname": "', () => response.destroy()),
      /the connection was cut/,
    ],
    ['an answer that ends early', (response) => response.end('[{"certname": "'), /its answer is cut short/],
    ['a page from a proxy', (response) => response.end('<html>Sign in</html>'), /is not a JSON list of rows/],
    [
      'a broken row',
      (response) => response.end('[{"password": hunter2}]'),
      /its answer is not valid JSON\.$/,
    ],
    ['a refusal', (response) => response.writeHead(403).end(), /status 403.*allowlist/],
    [
      "a server's error",
      (response) => response.writeHead(500).end('Out of memory'),
      /status 500. Out of memory/,
    ],
  ])('%s', async (_, fail, message) => {
    const { take, expectAsBefore } = await afterOneImport();
    await expect(take({ url: (await puppetDb(atCatalogs(fail))).url })).rejects.toThrow(message);
    await expectAsBefore();
  });

  test('a server with no nodes, and one that has stopped', async () => {
    const { take, expectAsBefore } = await afterOneImport();
    const { url, stop } = await puppetDb({ rows: {} });
    await expect(take({ url })).rejects.toThrow('No active node was found');
    stop();
    await expect(take({ url })).rejects.toThrow('nothing listens there');
    await expectAsBefore();
  });

  test('a cancel', async () => {
    const { api, expectAsBefore } = await afterOneImport();
    const stop = new AbortController();
    const { url } = await puppetDb(atCatalogs(() => stop.abort()));
    const outcome = await api.request('site/import', { from: { url } }, { signal: stop.signal });
    expect(outcome).toMatchObject({ failure: { code: 'cancelled' } });
    await expectAsBefore();
  });

  test('Ctrl-C on the command line', async () => {
    const home = temporaryHome();
    const { url } = await puppetDb(atCatalogs(() => command.kill('SIGINT')));
    const command = execFile(process.execPath, [CLI, 'import', temporaryFolder(CODE), url]);
    expect(await once(command, 'exit')).toEqual([1, null]);
    expect(snapshotFiles(home)).toEqual([]);
  });
});

describe('credentials', () => {
  const TOKEN = '0Zk3-token-of-the-test';

  test('a token is sent, and neither stored nor repeated in an error', async () => {
    const { take, home } = await workbench();
    const tokenFile = join(temporaryFolder({ token: `\uFEFF${TOKEN}\r\n` }), 'token');
    const { url, asked } = await puppetDb();
    await take({ url, tokenFile });
    expect(new Set(asked.map(({ request }) => request.headers['x-authentication']))).toEqual(
      new Set([TOKEN]),
    );
    expect(storedFiles(home).filter((file) => readFileSync(file, 'latin1').includes(TOKEN))).toEqual([]);
    const echo = await puppetDb({
      intercept: (response) => response.writeHead(400).end(`Bad token ${TOKEN}`),
    });
    await expect(take({ url: echo.url, tokenFile })).rejects.toThrow(/Bad token …$/);
  });

  test('a redirect is not followed', async () => {
    const { take } = await workbench();
    const other = await puppetDb();
    const { url } = await puppetDb({
      intercept: (response) => response.writeHead(307, { location: other.url }).end(),
    });
    await expect(take({ url, token: TOKEN })).rejects.toThrow(`It redirects to ${other.url}`);
    expect(other.asked).toEqual([]);
  });

  test('a password in the address, and certificates without TLS, are refused before anything is sent', async () => {
    const { take } = await workbench();
    const { url, asked } = await puppetDb();
    await expect(take({ url: url.replace('//', '//me:hunter2@') })).rejects.toThrow('no name, password');
    await expect(take({ url, cacert: 'ca.pem' })).rejects.toThrow('need an address with https://');
    expect(asked).toEqual([]);
  });

  test('TLS is verified both ways, whatever the environment says', async () => {
    const folder = temporaryFolder();
    function selfSigned(name: string, altName: string) {
      const [cert, key] = [join(folder, `${name}.pem`), join(folder, `${name}.key`)];
      const how = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1'.split(' ');
      const who = ['-subj', `/CN=${name}`, '-addext', `subjectAltName=${altName}`];
      execFileSync('openssl', [...how, ...who, '-out', cert, '-keyout', key], { stdio: 'pipe' });
      return { cert, key };
    }
    const [server, client] = [
      selfSigned('server', 'IP:127.0.0.1'),
      selfSigned('client', 'DNS:client.example'),
    ];
    const serving = ({ cert, key }: typeof server) =>
      puppetDb({
        tls: {
          cert: readFileSync(cert),
          key: readFileSync(key),
          ca: readFileSync(client.cert),
          requestCert: true,
        },
      });
    const { take } = await workbench();
    const [{ url, asked }, misnamed] = [await serving(server), await serving(client)];
    vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
    await expect(take({ url, ...client })).rejects.toThrow('its certificate is not trusted');
    await expect(take({ url: misnamed.url, cacert: client.cert, ...client })).rejects.toThrow(
      'for another name',
    );
    await expect(take({ url, cacert: server.cert })).rejects.toThrow('may want a client certificate');
    await expect(take({ url, cacert: server.key })).rejects.toThrow('is not a certificate in PEM form');
    await expect(take({ url, cert: client.cert, key: server.key })).rejects.toThrow(
      'not a certificate and its key',
    );
    expect([...asked, ...misnamed.asked]).toEqual([]);
    expect(await take({ url, cacert: server.cert, ...client })).toMatchObject({ nodes: 5 });
  });
});
