import type { Outcome } from '../failure';

export type ClientMessage =
  /** `root` is the codebase that the caller means: null for none, absent for whichever is open. */
  | { type: 'request'; id: number; name: string; params: unknown; root?: string | null }
  | { type: 'cancel'; id: number };

export type ServiceMessage =
  | { type: 'progress'; id: number; progress: unknown }
  | { type: 'answer'; id: number; outcome: Outcome<unknown> }
  | { type: 'event'; name: string; payload: unknown };

/** Carries JSON messages in order. Electron's preload exposes one as `window.catwalk`. */
export interface Channel {
  send(message: string): void;
  listen(listener: (message: string) => void): void;
}

/** The name of Electron's one IPC channel. */
export const IPC_CHANNEL = 'catwalk';

/** The browser door's WebSocket, relative to the page. */
export const SOCKET_PATH = 'api';
