import { ApiClient } from '../../src-shared/api/client';
import { SOCKET_PATH, type Channel } from '../../src-shared/api/protocol';
import { DISCONNECTED } from '../../src-shared/failure';

declare global {
  interface Window {
    /** Set by Electron's preload; absent in a browser. */
    catwalk?: Channel;
  }
}

const RECONNECT_MS = 1000;

/** A WebSocket that reopens when it drops, and holds messages back until it has. */
class SocketChannel implements Channel {
  private socket: WebSocket;
  private readonly waiting: string[] = [];
  private listener: (message: string) => void = () => {};

  constructor(private readonly onStatus: (connected: boolean) => void) {
    this.socket = this.open();
  }

  send(message: string): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(message);
    else this.waiting.push(message);
  }

  listen(listener: (message: string) => void): void {
    this.listener = listener;
  }

  private open(): WebSocket {
    const socket = new WebSocket(new URL(SOCKET_PATH, location.href).href.replace(/^http/, 'ws'));
    let opened = false;
    socket.onopen = () => {
      opened = true;
      for (const message of this.waiting.splice(0)) socket.send(message);
      this.onStatus(true);
    };
    socket.onmessage = (event: MessageEvent<string>) => this.listener(event.data);
    socket.onclose = () => {
      if (opened) this.onStatus(false);
      setTimeout(() => (this.socket = this.open()), RECONNECT_MS);
    };
    return socket;
  }
}

/**
 * Connects to the service through whichever door served this page. In a browser, `onStatus` hears of each
 * connection and loss; events sent in between are missed, so ask again for what is on screen.
 */
export function connect(onStatus: (connected: boolean) => void): ApiClient {
  if (window.catwalk) return new ApiClient(window.catwalk);
  const client: ApiClient = new ApiClient(
    new SocketChannel((connected) => {
      if (!connected) {
        client.failPending(DISCONNECTED);
      }
      onStatus(connected);
    }),
  );
  return client;
}
