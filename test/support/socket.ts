import { once } from 'node:events';
import { WebSocket } from 'ws';
import { ApiClient } from '../../src-shared/api/client';

/** A client of the browser door's API, as the page is. Rejects if the door refuses. */
export async function connectTo(address: string, headers: Record<string, string> = {}) {
  const socket = new WebSocket(address, { headers });
  await once(socket, 'open');
  socket.on('error', () => socket.terminate());
  const api = new ApiClient({
    send: (message) => socket.send(message),
    listen: (listener) => socket.on('message', (data) => listener(String(data))),
  });
  return { socket, api };
}
