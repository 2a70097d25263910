import { useState, useSyncExternalStore, type ReactNode } from 'react';
import { isSound } from '../../src-shared/basis';
import { InspectorPanel } from '../inspector/inspector-panel';
import { ProblemsPanel } from '../problems/problems-panel';
import { SidebarPanel } from '../sidebar/sidebar-panel';
import { diagnosticsOf, useWorkbench, type WorkbenchState } from '../store';
import { PanelBoundary, Split } from '../ui';
import { EditorPanel, GraphPanel } from './panels';
import { useFirstFile } from './use-first-file';

const guarded = (name: string, panel: ReactNode): ReactNode => (
  <PanelBoundary name={name}>{panel}</PanelBoundary>
);

const SIDEBAR = guarded('The sidebar', <SidebarPanel />);
const EDITOR = guarded('The editor', <EditorPanel />);
const GRAPH = guarded('The graph', <GraphPanel />);

/** In a narrower window, four columns would leave the graph a third of it or less. */
const WIDE = '(width >= 1600px)';

function watchWidth(onChange: () => void): () => void {
  const query = matchMedia(WIDE);
  query.addEventListener('change', onChange);
  return () => query.removeEventListener('change', onChange);
}

/** The share of the height, in percent, that the bottom pane needs. At 0 it is folded. */
function roomForFindings(state: WorkbenchState): number {
  const { bottomTab, compilation, compileFailure } = state;
  const diagnostics = diagnosticsOf(state);
  if (bottomTab !== 'problems' || compileFailure || diagnostics.some(({ severity }) => severity === 'error'))
    return 35;
  return diagnostics.length > 0 || (compilation && !isSound(compilation.basis)) ? 25 : 0;
}

/** It does not shrink over unsaved edits, where errors come and go with each key. */
function useRoomForFindings(): number {
  const needed = useWorkbench(roomForFindings);
  const isEditing = useWorkbench((state) => state.unsavedFiles.length > 0);
  const [before, setBefore] = useState(needed);
  const room = isEditing ? Math.max(before, needed) : needed;
  if (room !== before) setBefore(room);
  return room;
}

export function ExploreView(): ReactNode {
  const panes = useWorkbench((state) => state.panes);
  const hasSelection = useWorkbench((state) => state.selection !== undefined);
  const isWide = useSyncExternalStore(watchWidth, () => matchMedia(WIDE).matches);
  const findingsRoom = useRoomForFindings();
  const foldsProblems = findingsRoom === 0;
  useFirstFile();
  const isStacked = !isWide && panes.inspector;
  const foldsInspector = isStacked && panes.sidebar && !hasSelection;
  const inspector = guarded('The inspector', <InspectorPanel folded={foldsInspector} />);
  const problems = guarded('The problems list', <ProblemsPanel folded={foldsProblems} />);
  const side = (
    <Split
      id="side"
      direction="vertical"
      panes={[
        { id: 'lists', content: SIDEBAR, hidden: !panes.sidebar },
        { id: 'inspected', content: inspector, size: '58%', hidden: !isStacked, folded: foldsInspector },
      ]}
    />
  );
  const code = (
    <Split
      id="code"
      panes={[
        {
          id: 'editor',
          content: EDITOR,
          size: panes.graph ? '42%' : undefined,
          minSize: 200,
          hidden: !panes.editor,
        },
        { id: 'graph', content: GRAPH, minSize: 200, hidden: !panes.graph },
      ]}
    />
  );
  const middle = (
    <Split
      id="middle"
      direction="vertical"
      panes={[
        { id: 'top', content: code },
        {
          id: 'problems',
          content: problems,
          size: `${findingsRoom}%`,
          minSize: 100,
          hidden: !panes.problems,
          folded: foldsProblems,
        },
      ]}
    />
  );
  return (
    <Split
      id="explore"
      panes={[
        {
          id: 'sidebar',
          content: side,
          size: isWide ? 236 : 272,
          minSize: 200,
          hidden: !panes.sidebar && !isStacked,
        },
        { id: 'centre', content: middle, minSize: 400 },
        {
          id: 'inspector',
          content: inspector,
          size: 300,
          minSize: 240,
          hidden: !panes.inspector || isStacked,
        },
      ]}
    />
  );
}
