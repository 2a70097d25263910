import type { ReactNode } from 'react';
import { InspectorPanel } from '../inspector/inspector-panel';
import { ProblemsPanel } from '../problems/problems-panel';
import { SidebarPanel } from '../sidebar/sidebar-panel';
import { useWorkbench } from '../store';
import { PanelBoundary, Split } from '../ui';
import { EditorPanel, GraphPanel } from './panels';
import { useFirstFile } from './use-first-file';

const guarded = (name: string, panel: ReactNode): ReactNode => (
  <PanelBoundary name={name}>{panel}</PanelBoundary>
);

const SIDEBAR = guarded('The sidebar', <SidebarPanel />);
const EDITOR = guarded('The editor', <EditorPanel />);
const GRAPH = guarded('The graph', <GraphPanel />);
const PROBLEMS = guarded('The problems list', <ProblemsPanel />);
const INSPECTOR = guarded('The inspector', <InspectorPanel />);

export function ExploreView(): ReactNode {
  const panes = useWorkbench((state) => state.panes);
  useFirstFile();
  const code = (
    <Split
      id="code"
      panes={[
        { id: 'editor', content: EDITOR, minSize: 200, hidden: !panes.editor },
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
        { id: 'problems', content: PROBLEMS, size: '35%', minSize: 100, hidden: !panes.problems },
      ]}
    />
  );
  return (
    <Split
      id="explore"
      panes={[
        { id: 'sidebar', content: SIDEBAR, size: 236, minSize: 200, hidden: !panes.sidebar },
        { id: 'centre', content: middle, minSize: 400 },
        { id: 'inspector', content: INSPECTOR, size: 300, minSize: 240, hidden: !panes.inspector },
      ]}
    />
  );
}
