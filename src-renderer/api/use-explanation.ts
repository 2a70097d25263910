import type { Params, RequestName, Result } from '../../src-shared/api';
import { useNodeAt, useWorkbench } from '../store';
import type { Async } from '../ui/use-async';
import { useRequest } from './use-request';

/** Asks about the chosen node and revision, and again after each of its compiles. */
export function useExplanation<Name extends RequestName>(
  name: Name,
  question: Omit<Params<Name>, 'node' | 'rev'>,
): Async<Result<Name>> {
  const at = useNodeAt();
  const compileVersion = useWorkbench((state) => state.compileVersion);
  return useRequest(name, at && ({ ...at, ...question } as Params<Name>), compileVersion);
}
