import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { openBrowserDoor } from '../../src-main/hosts/browser/door';
import { connectTo } from '../support/socket';
import { startWorkbench, temporaryFolder, temporaryHome } from '../support/workbench';

type Headers = Record<string, string>;

async function openDoor() {
  temporaryHome();
  const { workbench } = startWorkbench();
  const door = await openBrowserDoor(workbench, 0);
  onTestFinished(() => door.close());
  const { port, pathname: base, origin } = new URL(door.address);

  async function fetchPath(path: string, headers: Headers = {}) {
    const [response] = (await once(get({ host: '127.0.0.1', port, path, headers }), 'response')) as [
      IncomingMessage,
    ];
    return response.resume();
  }
  const connect = (path = `${base}api`, headers: Headers = { origin }) => connectTo(origin + path, headers);
  return { workbench, door, port, base, fetchPath, connect };
}

test('the page is served on loopback, under a strict policy', async () => {
  const { door, base, fetchPath } = await openDoor();
  expect(door.address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
  const { statusCode, headers } = await fetchPath(base);
  expect(statusCode).toBe(200);
  expect(headers['content-security-policy']).toContain("default-src 'none'; script-src 'self';");
  expect((await fetchPath(base, { host: 'localhost:8080' })).statusCode).toBe(200);
});

test('a missing or wrong token is refused', async () => {
  const { base, fetchPath, connect } = await openDoor();
  for (const prefix of ['/', '//', `/${'x'.repeat(32)}/`, `${base.slice(0, -2)}/`]) {
    expect((await fetchPath(prefix)).statusCode).toBe(403);
    await expect(connect(`${prefix}api`)).rejects.toThrow('403');
  }
});

test.each<Headers>([
  { host: 'other.example' },
  { host: 'localhost.other.example' },
  { origin: 'https://other.example' },
  { origin: 'http://127.0.0.1:1' },
  { origin: 'null' },
])('the header %j is refused, even with the token', async (headers) => {
  const { base, fetchPath, connect } = await openDoor();
  expect((await fetchPath(base, headers)).statusCode).toBe(403);
  await expect(connect(`${base}api`, headers)).rejects.toThrow('403');
});

test('no path leads out of the built page', async () => {
  const { base, fetchPath } = await openDoor();
  for (const path of [
    '../main/cli.js',
    'assets/../../main/cli.js',
    '..%2fmain%2fcli.js',
    '..\\main\\cli.js',
    '%',
  ]) {
    expect((await fetchPath(base + path)).statusCode).toBe(404);
  }
});

test('nonsense and a dropped connection cost nothing', async () => {
  const { connect } = await openDoor();
  const first = await connect();
  for (const nonsense of ['', '{', 'null', '{"type":"request"}']) first.socket.send(nonsense);
  await first.api.request('codebase/open', { path: temporaryFolder({ 'manifests/site.pp': '' }) });
  const draft = { id: 'one', path: 'a.pp', text: 'unsaved', baseId: null };
  await first.api.request('drafts/set', draft);
  first.socket.terminate();
  expect(await (await connect()).api.request('drafts/list', {})).toEqual({ ok: true, value: [draft] });
});

test('a port that is taken gets a plain message', async () => {
  const { workbench, port } = await openDoor();
  await expect(openBrowserDoor(workbench, Number(port))).rejects.toThrow(`Port ${port} is in use.`);
});

test('a restart comes back at the same port with a new token, and a second Catwalk takes another', async () => {
  temporaryHome();
  const { workbench } = startWorkbench();
  const first = await openBrowserDoor(workbench, 0);
  const second = await openBrowserDoor(workbench, 0);
  onTestFinished(() => second.close());
  await first.close();
  const again = await openBrowserDoor(workbench, 0);
  onTestFinished(() => again.close());
  const [before, beside, after] = [first, second, again].map(({ address }) => new URL(address));
  expect(beside!.port).not.toBe(before!.port);
  expect(after!.port).toBe(before!.port);
  expect(after!.pathname).not.toBe(before!.pathname);
});
