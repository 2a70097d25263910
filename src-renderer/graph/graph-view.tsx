import { ImageDown, SearchX } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useState, type ReactNode } from 'react';
import { shownRef } from '../../src-shared/catalog';
import type { Place, Ref } from '../../src-shared/diagnostic';
import { nameOfBox } from '../../src-shared/graph/box-tree';
import type { GraphChange, Graph, GraphEdge } from '../../src-shared/graph/graph';
import { emptinessOf } from '../../src-shared/graph/legend';
import { NO_FILTERS, type ViewOptions } from '../../src-shared/graph/options';
import { PALETTES } from '../../src-shared/graph/palette';
import type { Point, SceneBox, SceneEdge } from '../../src-shared/graph/scene';
import { buildView, closedAbove, type View } from '../../src-shared/graph/view';
import { useCommands } from '../commands/registry';
import { useWorkbench } from '../store';
import { Banner, Button, EmptyState, ErrorState, LoadingState, Menu, Spinner, type MenuItem } from '../ui';
import { ChoicePopover } from './choice-button';
import { edgeChoices } from './choices';
import { ExportDialog } from './export-dialog';
import { GraphToolbar } from './graph-toolbar';
import styles from './overlays.module.css';
import { SceneCanvas, type CanvasActions } from './scene-canvas';
import { useLayout, type LayoutWorkers } from './use-layout';
import { withScope, withToggled } from './view-changes';

interface GraphViewProps {
  graph: Graph;
  options: ViewOptions;
  workers: LayoutWorkers;
  onOptions: (options: ViewOptions) => void;
  /** With `opens`, the boxes around the resource are opened when this object changes. */
  selection: { ref: Ref; opens: boolean } | undefined;
  onSelect: (ref: Ref | undefined) => void;
  /** `deliberate`: the user asked for the source, and did not merely click on something. */
  onPlace: (place: Place & { change?: GraphChange }, deliberate: boolean) => void;
  /** Named in an exported picture. */
  revision: string | undefined;
  /** Whether this is the graph that the palette's and the menu's Export mean. */
  isMain?: boolean;
  scopeLabel?: string;
  isActiveEdge?: (edge: SceneEdge) => boolean;
  /** More buttons for the toolbar. */
  children?: ReactNode;
}

/** A graph with its toolbar. Both the Explore view and the Compare view show one. */
export function GraphView(props: GraphViewProps): ReactNode {
  const { graph, options, onOptions, selection, onSelect, onPlace, isMain } = props;
  const palette = PALETTES[useWorkbench((state) => state.theme)];
  const { layout, error, busy, cancel, retry } = useLayout(graph, options, props.workers);
  const [menu, setMenu] = useState<{ at: Point; box: SceneBox }>();
  const [edgeList, setEdgeList] = useState<{ at: Point; edges: GraphEdge[] }>();
  const [isExporting, setExporting] = useState(false);
  const [searches, setSearches] = useState(0);
  const commands = useMemo(
    () =>
      isMain
        ? [{ id: 'export-graph', title: 'Export graph…', icon: ImageDown, run: () => setExporting(true) }]
        : [],
    [isMain],
  );
  useCommands(commands);
  const view = layout?.scene.view;

  function openWayTo(ref: Ref, from = options): void {
    const closed = closedAbove(ref, graph, from);
    if (closed.length > 0 || from !== options) onOptions(withToggled(from, closed, true));
  }
  const followSelection = useEffectEvent((ref: Ref) => openWayTo(ref));
  useEffect(() => {
    if (selection?.opens) followSelection(selection.ref);
  }, [selection]);

  function find(ref: Ref): void {
    const everything = { ...withScope(options, { kind: 'everything' }), filters: NO_FILTERS };
    const showing = [options, everything].find((candidate) => buildView(graph, candidate).standIns.has(ref));
    openWayTo(ref, showing ?? { ...everything, showEmpty: true });
    onSelect(ref);
    setSearches(searches + 1);
  }

  const actions: CanvasActions = {
    toggle: (box) => box.size > 0 && onOptions(withToggled(options, [box.id], !box.open)),
    showMenu: (box, at) => setMenu({ box, at }),
    pick(box, deliberate) {
      if (box && !box.resource && deliberate) actions.toggle(box);
      // Most of an open stage is backdrop, and a click there means "nothing".
      const resource = box?.kind === 'stage' && box.open && !deliberate ? undefined : box?.resource;
      onSelect(resource?.ref);
      if (resource) onPlace(resource, deliberate);
    },
    pickEdge(edge, at) {
      const [only, ...others] = edge.members;
      if (only && others.length === 0) onPlace(only, true);
      else setEdgeList({ edges: edge.members, at });
    },
  };

  function menuOf(box: SceneBox, at: Point): MenuItem[] {
    const { resource } = box;
    const toggle =
      box.size > 0
        ? [{ label: box.open ? 'Close' : 'Open', hint: 'Space', run: () => actions.toggle(box) }]
        : [];
    const edges = view ? edgesOf(box, view) : [];
    const listEdges = {
      label: 'Go to one of its edges…',
      disabled: edges.length === 0,
      run: () => setEdgeList({ edges, at }),
    };
    if (!resource) return [...toggle, listEdges];
    const { ref } = resource;
    const other = selection && selection.ref !== ref ? selection.ref : undefined;
    return [
      ...toggle,
      { label: 'Go to source', hint: 'Enter', disabled: !resource.file, run: () => actions.pick(box, true) },
      listEdges,
      {
        label: 'Show what is around it',
        run: () => onOptions(withScope(options, { kind: 'around', ref, hops: 1 })),
      },
      ...(other
        ? [
            {
              label: `Show paths between it and ${shownRef(other)}`,
              run: () => onOptions(withScope(options, { kind: 'paths', from: other, to: ref })),
            },
          ]
        : []),
    ];
  }

  function content(): ReactNode {
    if (error) return <ErrorState title="The graph could not be drawn" error={error} onRetry={retry} />;
    if (!layout || !view) return <LoadingState label="Laying out the graph…" />;
    if (view.boxes.length === 0)
      return (
        <EmptyState icon={SearchX} title="Nothing to show">
          {emptinessOf(view)}
        </EmptyState>
      );
    const selected = selection && view.standIns.get(selection.ref);
    return (
      <SceneCanvas
        layout={layout}
        palette={palette}
        selected={selected}
        searches={searches}
        actions={actions}
        isActiveEdge={props.isActiveEdge}
      />
    );
  }

  return (
    <>
      <GraphToolbar {...props} selected={selection?.ref} onFind={find} onExport={() => setExporting(true)} />
      {view && view.boxes.length > 0 && emptinessOf(view) && <Banner>{emptinessOf(view)}</Banner>}
      {layout?.fallback && !busy && (
        <Banner action={<Button onClick={retry}>Try again</Button>}>
          The boxes are in a plain grid, because {layout.fallback}.
        </Banner>
      )}
      <div className={styles.stage} aria-busy={busy}>
        {content()}
        {busy && layout && (
          <div className={styles.busy}>
            <Spinner /> Laying out…
            <Button variant="ghost" onClick={cancel}>
              Cancel
            </Button>
          </div>
        )}
      </div>
      {isExporting && (
        <ExportDialog
          graph={graph}
          options={options}
          revision={props.revision}
          onClose={() => setExporting(false)}
        />
      )}
      {menu && (
        <Menu
          label={nameOfBox(menu.box)}
          items={menuOf(menu.box, menu.at)}
          anchor={menu.at}
          onClose={() => setMenu(undefined)}
        />
      )}
      {edgeList && (
        <ChoicePopover
          label="Go to an edge"
          anchor={edgeList.at}
          listChoices={() => edgeChoices(edgeList.edges)}
          onPick={(edge) => onPlace(edge, true)}
          onClose={() => setEdgeList(undefined)}
        />
      )}
    </>
  );
}

/** Those of an open box include its contents'. */
function edgesOf(box: SceneBox, { boxes, edges, withheld }: View): GraphEdge[] {
  const within = new Set<string | undefined>([box.id]);
  for (const { id, parent } of boxes) if (within.has(parent)) within.add(id);
  return [...edges, ...withheld]
    .filter(({ from, to }) => within.has(from) || within.has(to))
    .flatMap(({ members }) => members);
}
