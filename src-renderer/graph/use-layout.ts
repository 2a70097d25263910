import { useCallback, useEffect, useState } from 'react';
import type { Graph } from '../../src-shared/graph/graph';
import { layOut, type GraphLayout } from '../../src-shared/graph/layout';
import type { ViewOptions } from '../../src-shared/graph/options';
import { useAsync } from '../ui';
import { LayoutEngine } from './layout-engine';
import { ViewBuilder } from './view-builder';

export interface ShownLayout extends GraphLayout {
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

export interface LayoutWorkers {
  engine: LayoutEngine;
  views: ViewBuilder;
}

const newWorkers = (): LayoutWorkers => ({ engine: new LayoutEngine(), views: new ViewBuilder() });

function start({ engine, views }: LayoutWorkers): void {
  engine.warmUp();
  views.start();
}

let spare: LayoutWorkers | undefined;

/** Starts the workers that the next graph will take. */
export function prepareLayoutWorkers(): void {
  start((spare ??= newWorkers()));
}

/** They start at once, so call this in a component that is there before the graph, and outlasts it. */
export function useLayoutWorkers(): LayoutWorkers {
  const [workers] = useState(() => spare ?? newWorkers());
  useEffect(() => {
    const { engine, views } = workers;
    if (workers === spare) spare = undefined;
    else start(workers);
    return () => {
      engine.stop('the graph was closed');
      engine.dispose();
      views.dispose();
    };
  }, [workers]);
  return workers;
}

export function useLayout(graph: Graph, options: ViewOptions, { engine, views }: LayoutWorkers): LayoutState {
  const load = useCallback(
    async (signal: AbortSignal): Promise<ShownLayout> => {
      const subject = JSON.stringify([graph.node, options.scope, options.filters, options.depth]);
      const view = await views.build(graph, options);
      signal.throwIfAborted();
      const layout = await layOut(view, (input) => engine.run(input));
      return { ...layout, subject, options };
    },
    [engine, views, graph, options],
  );
  const { value, error, loading, reload } = useAsync(load);
  return {
    layout: value,
    error,
    busy: loading,
    cancel: () => engine.stop('the layout was cancelled'),
    retry: reload,
  };
}
