import { useCallback } from 'react';
import type { Params, RequestName, Result } from '../../src-shared/api';
import { useAsync, type Async } from '../ui/use-async';
import { call } from './index';

/**
 * Asks again, cancelling the last request, whenever the parameters or `version` change (see `inputsVersion`
 * and `compileVersion` in the store). Asks nothing while `params` is undefined.
 */
export function useRequest<Name extends RequestName>(
  name: Name,
  params: Params<Name> | undefined,
  version = 0,
): Async<Result<Name>> {
  const question = JSON.stringify({ params });
  const load = useCallback(
    (signal: AbortSignal) => {
      const asked = (JSON.parse(question) as { params?: Params<Name> }).params;
      return asked && call(name, asked, { signal });
    },
    [name, question],
  );
  return useAsync(load, version);
}
