import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import { SOCKET_PATH } from '../../../src-shared/api/protocol';
import { FailureError } from '../../../src-shared/failure';
import { attempt, errorCodeOf } from '../../storage/disk-errors';
import type { Store } from '../../storage/store';
import { Connection } from '../../workbench/connection';
import type { Workbench } from '../../workbench/workbench';
import { pageFile } from '../page-files';
import { admittedPath } from './guard';

const LOOPBACK = '127.0.0.1';
const PORTS_REMEMBERED = 8;

export interface BrowserDoor {
  /** With the token. */
  address: string;
  close(): Promise<void>;
}

function refuse(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${text}\n`);
}

async function servePage(request: IncomingMessage, response: ServerResponse, token: string): Promise<void> {
  const path = admittedPath(request, token);
  if (path === undefined)
    return refuse(response, 403, 'Open the whole address that Catwalk printed when it started.');
  if (request.method !== 'GET' && request.method !== 'HEAD')
    return refuse(response, 405, 'Only GET is served.');
  const file = await pageFile(path);
  if (!file) return refuse(response, 404, 'There is no such page.');
  response.writeHead(200, file.headers).end(file.body);
}

function attach(socket: WebSocket, workbench: Workbench): void {
  const connection = new Connection(workbench, (message) => socket.send(message));
  socket
    .on('message', (data) => connection.receive(data.toString()))
    .on('error', () => socket.terminate())
    .on('close', () => connection.close());
}

const portOf = (server: Server): number => (server.address() as AddressInfo).port;

const listen = (server: Server, port: number): Promise<unknown> =>
  once(server.listen(port, LOOPBACK), 'listening');

/** A browser keeps what was typed while Catwalk was down for pages of the same port only, so earlier ports come first. */
async function listenOnFreePort(server: Server, memory: Store<number[]>): Promise<void> {
  const earlier = memory.get('ports') ?? [];
  for (const port of earlier) if (!server.listening) await listen(server, port).catch(() => {});
  if (!server.listening) await listen(server, 0);
  const ports = [...new Set([portOf(server), ...earlier])].slice(0, PORTS_REMEMBERED);
  attempt(() => memory.set('ports', ports));
}

/** Serves the renderer and the API on this machine's loopback address. Port 0 takes any free one. */
export async function openBrowserDoor(workbench: Workbench, port: number): Promise<BrowserDoor> {
  const token = randomBytes(24).toString('base64url');
  const sockets = new WebSocketServer({ noServer: true });
  const server = createServer((request, response) => void servePage(request, response, token));
  server.on('upgrade', (request, stream, head) => {
    if (admittedPath(request, token) === SOCKET_PATH) {
      sockets.handleUpgrade(request, stream, head, (socket) => attach(socket, workbench));
    } else {
      stream.on('error', () => stream.destroy()).end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    }
  });

  const listening =
    port === 0 ? listenOnFreePort(server, workbench.engine.home.store('browser')) : listen(server, port);
  await listening.catch((error: unknown) => {
    const cause =
      errorCodeOf(error) === 'EADDRINUSE' ? 'is in use' : `cannot be used (${errorCodeOf(error)})`;
    throw new FailureError(
      'port-unavailable',
      `Port ${port} ${cause}. Choose another with --port, or leave that out.`,
    );
  });

  return {
    address: `http://${LOOPBACK}:${portOf(server)}/${token}/`,
    async close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
