import { refOf } from '../../src-shared/catalog';
import type { Place, Ref } from '../../src-shared/diagnostic';
import {
  catalogOf,
  useWorkbench,
  type BottomTab,
  type CodebaseState,
  type Highlight,
  type OverviewTab,
  type PaneName,
  type Selection,
  type SidebarTab,
  type Supposition,
  type View,
} from './state';

const { getState, setState } = useWorkbench;

/** One node's result must never be shown under another's name. */
const NO_RESULT: Partial<CodebaseState> = {
  compilation: undefined,
  compileFailure: undefined,
  highlight: undefined,
  supposition: undefined,
};

export const showView = (view: View): void => setState({ view });

export function showPane(pane: PaneName, shown = true): void {
  const panes = { ...getState().panes, [pane]: shown };
  // The middle of the window is never left empty.
  if (!panes.editor && !panes.graph) panes[pane === 'editor' ? 'graph' : 'editor'] = true;
  setState(getState().panes[pane] === shown ? { view: 'explore' } : { panes, view: 'explore' });
}

export function showSidebar(sidebarTab: SidebarTab): void {
  setState({ sidebarTab });
  showPane('sidebar');
}

export function showBottomTab(bottomTab: BottomTab): void {
  setState({ bottomTab });
  showPane('problems');
}

export const showOverviewTab = (overviewTab: OverviewTab): void =>
  setState({ overviewTab, view: 'overview' });

export function showUses(thing: string | undefined): void {
  setState({ thing });
  showOverviewTab('uses');
}

export function suppose(supposition: Supposition | undefined): void {
  setState({ supposition });
  showBottomTab('run');
}

export function lookUp(hieraKey: string): void {
  setState({ hieraKey });
  showBottomTab('hiera');
}

export function chooseNode(node: string): void {
  if (node !== getState().node) setState({ ...NO_RESULT, node });
}

export function chooseRevision(rev: string | undefined): void {
  if (rev !== getState().rev) setState({ ...NO_RESULT, rev });
}

/** Shows a file of the chosen revision in the editor, at the place's line if it has one. */
export function openPlace(place: Place, { focus = true } = {}): void {
  if (!place.file) return;
  setState({ openRequest: { place: { ...place, file: place.file }, focus } });
  showPane('editor');
}

export function selectResource(ref: Ref | undefined, by: Selection['by']): void {
  setState({ selection: ref ? { ref, by } : undefined });
  if (ref && by === 'link') showPane('inspector');
}

/** Selects a resource, and shows its declaration too unless the user has put the editor away. */
export function revealResource(ref: Ref, by: Selection['by']): void {
  selectResource(ref, by);
  const { file, line } = catalogOf(getState())?.resources.find((resource) => refOf(resource) === ref) ?? {};
  if (getState().panes.editor) openPlace({ file, line }, { focus: false });
}

export const setHighlight = (highlight: Highlight | undefined): void => setState({ highlight });
