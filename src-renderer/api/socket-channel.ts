import { SOCKET_PATH, type Channel } from '../../src-shared/api/protocol';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

/** The browser door's socket. It reconnects by itself; what is sent meanwhile waits its turn. */
export class SocketChannel implements Channel {
  private socket: WebSocket;
  private waiting: string[] = [];
  private listener?: (message: string) => void;
  private retryMs = FIRST_RETRY_MS;
  private connected = true;

  constructor(private readonly onConnection: (connected: boolean) => void) {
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
    const address = new URL(SOCKET_PATH, location.href);
    address.protocol = address.protocol.replace('http', 'ws');
    const socket = new WebSocket(address);
    socket.onmessage = ({ data }) => this.listener?.(String(data));
    socket.onopen = () => {
      this.retryMs = FIRST_RETRY_MS;
      for (const message of this.waiting.splice(0)) socket.send(message);
      this.announce(true);
    };
    socket.onclose = () => {
      // Their callers are about to hear that they failed, so these must not be sent later.
      if (this.connected) this.waiting = [];
      this.announce(false);
      setTimeout(() => (this.socket = this.open()), this.retryMs);
      this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
    };
    return socket;
  }

  private announce(connected: boolean): void {
    if (connected === this.connected) return;
    this.connected = connected;
    this.onConnection(connected);
  }
}
