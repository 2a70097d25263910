import { create } from 'zustand';
import type { Params, RequestName, Result } from '../../src-shared/api';
import type { RequestOptions } from '../../src-shared/api/client';
import { valueOf } from '../../src-shared/failure';
import { connect } from './connect';

export const isElectron = window.catwalk !== undefined;

export const useConnection = create<{ connected: boolean }>(() => ({ connected: true }));

/** `api.request` gives a failure as a value; `api.on` listens to the service's events. */
export const api = connect((connected) => useConnection.setState({ connected }));

/** Like `api.request`, but a failure is thrown, as a `FailureError`. */
export async function call<Name extends RequestName>(
  name: Name,
  params: Params<Name>,
  options?: RequestOptions<Name>,
): Promise<Result<Name>> {
  return valueOf(await api.request(name, params, options));
}
