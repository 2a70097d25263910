import { create } from 'zustand';
import type { Params, RequestName, Result } from '../../src-shared/api';
import { ApiClient, type RequestOptions } from '../../src-shared/api/client';
import type { Channel } from '../../src-shared/api/protocol';
import { valueOf } from '../../src-shared/failure';
import { SocketChannel } from './socket-channel';

declare global {
  interface Window {
    /** Set by Electron's preload; absent in a browser. */
    catwalk?: Channel;
  }
}

export const isElectron = window.catwalk !== undefined;

export const useConnection = create<{ connected: boolean }>(() => ({ connected: true }));

function onConnection(connected: boolean): void {
  if (!connected) api.failPending({ code: 'disconnected', message: 'The connection to Catwalk was lost.' });
  useConnection.setState({ connected });
}

/** `api.request` gives a failure as a value; `api.on` listens to the service's events. */
export const api = new ApiClient(window.catwalk ?? new SocketChannel(onConnection));

/** Like `api.request`, but a failure is thrown, as a `FailureError`. */
export async function call<Name extends RequestName>(name: Name, params: Params<Name>, options?: RequestOptions<Name>): Promise<Result<Name>> {
  return valueOf(await api.request(name, params, options));
}
