import { useCallback, useState } from 'react';
import type { Params, Result } from '../../src-shared/api';
import type { NodesProgress } from '../../src-shared/api/overview';
import { call } from '../api';
import { useWorkbench } from '../store';
import { useAsync, type Async } from '../ui/use-async';

type ReportName =
  | 'overview/unused'
  | 'overview/query'
  | 'validate/run'
  | `questions/${'describe' | 'handbook' | 'uses' | 'deletion'}`;

/** The version of the inputs as of when the overview was last on screen: typing elsewhere compiles no fleet. */
function useShownVersion(): number {
  const current = useWorkbench(({ view, inputsVersion }) =>
    view === 'overview' ? inputsVersion : undefined,
  );
  const [shown, setShown] = useState(current ?? 0);
  if (current !== undefined && current !== shown) setShown(current);
  return current ?? shown;
}

/** A report over all nodes of the chosen revision, with its progress. Asks nothing while `params` is undefined. */
export function useFleetReport<Name extends ReportName>(
  name: Name,
  params: Params<Name> | undefined,
): Async<Result<Name>> & { progress?: NodesProgress } {
  const rev = useWorkbench((state) => state.rev);
  const [progress, setProgress] = useState<NodesProgress>();
  const question = JSON.stringify(params ? { ...params, rev } : null);
  const load = useCallback(
    (signal: AbortSignal) => {
      const asked = JSON.parse(question) as Params<ReportName> | null;
      const answer = asked && call<ReportName>(name, asked, { signal, onProgress: setProgress });
      return (answer ?? undefined) as Promise<Result<Name>> | undefined;
    },
    [name, question],
  );
  return { ...useAsync(load, useShownVersion()), progress };
}
