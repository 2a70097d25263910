import { useCallback, useEffect, useRef, useState } from 'react';
import type { Graph } from '../../src-shared/graph/graph';
import { layOut, layOutToFit, type Elk } from '../../src-shared/graph/layout';
import type { ViewOptions } from '../../src-shared/graph/options';
import { useAsync } from '../ui';
import type { ShownLayout } from './keep-place';
import { LayoutEngine } from './layout-engine';
import { ViewBuilder } from './view-builder';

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
  const latest = useRef<ShownLayout>(undefined);
  const load = useCallback(
    async (signal: AbortSignal): Promise<ShownLayout> => {
      const subject = JSON.stringify([graph.node, options.scope, options.filters, options.depth]);
      const view = await views.build(graph, options);
      signal.throwIfAborted();
      const elk: Elk = (input) =>
        signal.aborted ? Promise.reject(signal.reason as Error) : engine.run(input);
      // Opening a box or editing the code does not turn the picture.
      const flow = latest.current?.subject === subject ? latest.current.flow : undefined;
      const layout = await (flow ? layOut(view, elk, flow) : layOutToFit(view, elk));
      signal.throwIfAborted();
      return (latest.current = { ...layout, subject, options });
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
