import { useCallback, useEffect, useState } from 'react';
import { buildPictureView } from '../../src-shared/graph/declutter';
import type { Graph } from '../../src-shared/graph/graph';
import { layOut, type Layout } from '../../src-shared/graph/layout';
import type { ViewOptions } from '../../src-shared/graph/options';
import { useAsync } from '../ui';
import { LayoutEngine } from './layout-engine';

export interface ShownLayout extends Layout {
  /** The same for as long as the user is looking at the same thing. */
  subject: string;
  options: ViewOptions;
}

export interface LayoutState {
  /** The latest that is ready. It stays while the next is being made. */
  layout?: ShownLayout;
  error?: unknown;
  busy: boolean;
  cancel(): void;
  retry(): void;
}

export function useLayout(graph: Graph, options: ViewOptions): LayoutState {
  const [engine] = useState(() => new LayoutEngine());
  useEffect(
    () => () => {
      engine.stop('the graph was closed');
      engine.dispose();
    },
    [engine],
  );
  const load = useCallback(async (): Promise<ShownLayout> => {
    const subject = JSON.stringify([graph.node, options.scope, options.filters, options.depth]);
    const layout = await layOut(buildPictureView(graph, options), (input) => engine.run(input));
    return { ...layout, subject, options };
  }, [engine, graph, options]);
  const { value, error, loading, reload } = useAsync(load);
  return {
    layout: value,
    error,
    busy: loading,
    cancel: () => engine.stop('the layout was cancelled'),
    retry: reload,
  };
}
