import { useEffect } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { setHighlight } from './actions';
import { useWorkbench, type Highlight } from './state';

/** The parameters of a request about the chosen node; undefined while there is none. */
export function useNodeAt(): { node: string; rev?: string } | undefined {
  return useWorkbench(useShallow(({ node, rev }) => (node === undefined ? undefined : { node, rev })));
}

/**
 * Holds a highlight on the graph while the component is mounted, until it is dismissed or another takes its
 * place. A new `request` brings it back.
 */
export function useHighlight(highlight: Highlight | undefined, request?: object): void {
  const described = JSON.stringify(highlight ?? null);
  useEffect(() => {
    const shown = JSON.parse(described) as Highlight | null;
    if (!shown) return undefined;
    setHighlight(shown);
    return () => {
      if (useWorkbench.getState().highlight === shown) setHighlight(undefined);
    };
  }, [described, request]);
}
