import { Maximize2, Minimize2, Workflow } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Place } from '../../src-shared/diagnostic';
import type { Graph } from '../../src-shared/graph/graph';
import { describeWorkingTree } from '../../src-shared/graph/legend';
import { DEFAULT_VIEW, type ViewOptions } from '../../src-shared/graph/options';
import { useRequest } from '../api/use-request';
import { runCommand } from '../commands/registry';
import {
  openPlace,
  selectResource,
  setHighlight,
  useRemembered,
  useWorkbench,
  type WorkbenchState,
} from '../store';
import { EmptyState, ErrorState, IconButton, LoadingState, Panel } from '../ui';
import { GraphView } from './graph-view';
import { activeEdgeTest, viewForHighlight } from './highlight';
import { useLayoutWorkers, type LayoutWorkers } from './use-layout';

export function GraphPanel(): ReactNode {
  const node = useWorkbench((state) => state.node);
  const rev = useWorkbench((state) => state.rev);
  const isCompiled = useWorkbench((state) => state.compilation !== undefined);
  const failure = useWorkbench((state) => state.compileFailure);
  const workers = useLayoutWorkers();
  const version = useWorkbench((state) => state.compileVersion);
  const {
    value: graph,
    error,
    reload,
  } = useRequest('graph/read', node && isCompiled ? { node, rev } : undefined, version);

  function content(): ReactNode {
    if (!node)
      return (
        <EmptyState icon={Workflow} title="No node is chosen">
          Choose a node to see the order in which its resources are applied.
        </EmptyState>
      );
    if (failure ?? error)
      return (
        <ErrorState
          title="There is no graph"
          error={failure?.message ?? error}
          onRetry={error ? reload : undefined}
        />
      );
    return graph?.node === node ? (
      <NodeGraph key={node} graph={graph} workers={workers} />
    ) : (
      <LoadingState label={`Compiling ${node}…`} />
    );
  }
  return <Panel label="Graph">{content()}</Panel>;
}

const revisionOf = ({ rev, codebase }: WorkbenchState): string | undefined =>
  rev ?? describeWorkingTree(codebase?.git);

/** A click does not bring back an editor that was put away. */
function goToPlace(place: Place, deliberate: boolean): void {
  if (deliberate || useWorkbench.getState().panes.editor) openPlace(place, { focus: false });
}

function NodeGraph({ graph, workers }: { graph: Graph; workers: LayoutWorkers }): ReactNode {
  const chosen = useWorkbench((state) => state.selection);
  const highlight = useWorkbench((state) => state.highlight);
  const hasEditor = useWorkbench((state) => state.panes.editor);
  const revision = useWorkbench(revisionOf);
  const [options, setOptions] = useViewOptions(graph);
  const selection = useMemo(
    () => chosen && { ref: chosen.ref, opens: chosen.by === 'catalog' || chosen.by === 'link' },
    [chosen],
  );
  const isActiveEdge = useMemo(() => activeEdgeTest(highlight), [highlight]);

  return (
    <GraphView
      graph={graph}
      options={options}
      workers={workers}
      selection={selection}
      isActiveEdge={isActiveEdge}
      scopeLabel={options.scope.kind === 'everything' ? undefined : highlight?.label}
      onOptions={setOptions}
      onSelect={(ref) => selectResource(ref, 'graph')}
      onPlace={goToPlace}
      revision={revision}
      isMain
    >
      <IconButton
        icon={hasEditor ? Maximize2 : Minimize2}
        label={hasEditor ? 'Maximise the graph' : 'Bring back the other panes'}
        onClick={() => void runCommand('maximise-graph')}
      />
    </GraphView>
  );
}

/** The user's own view, which is remembered. A highlight lies over it until it is dismissed. */
function useViewOptions(graph: Graph): [ViewOptions, (options: ViewOptions) => void] {
  const highlight = useWorkbench((state) => state.highlight);
  const [own, setOwn] = useRemembered('codebase', `graph.view.${graph.node}`, DEFAULT_VIEW);
  const [adjusted, setAdjusted] = useState<{ from: string; options: ViewOptions }>();
  // As text, so that moving from step to step, or an edit that leaves the cycle alone, is not a new view.
  const suggestion = highlight && JSON.stringify(viewForHighlight(highlight, graph, own));
  const suggested = useMemo(
    () => (suggestion ? (JSON.parse(suggestion) as ViewOptions) : undefined),
    [suggestion],
  );
  const options = adjusted && adjusted.from === suggestion ? adjusted.options : (suggested ?? own);

  function setOptions(next: ViewOptions): void {
    if (suggestion && next.scope === options.scope) return setAdjusted({ from: suggestion, options: next });
    setHighlight(undefined);
    if (!suggestion) return setOwn(next);
    const isWayBack =
      next.scope.kind === 'everything' && own.scope.kind === 'everything' && next.toggled.length === 0;
    return isWayBack ? undefined : setOwn({ ...next, showImplied: own.showImplied });
  }
  return [options, setOptions];
}
