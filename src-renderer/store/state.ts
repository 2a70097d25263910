import { create } from 'zustand';
import type { Result } from '../../src-shared/api';
import type { CodebaseInfo, NodeOutline } from '../../src-shared/api/codebase';
import type { RunInput } from '../../src-shared/api/runs';
import { shownRef, type CatalogOutline, type PuppetVersion } from '../../src-shared/catalog';
import type { Diagnostic, Place, Ref } from '../../src-shared/diagnostic';
import type { Failure } from '../../src-shared/failure';
import type { Mark } from '../../src-shared/graph/options';

export type View = 'overview' | 'explore' | 'compare' | 'upgrade' | 'modules' | 'settings';
export type SidebarTab = 'files' | 'nodes' | 'catalog' | 'search';
export type OverviewTab = 'summary' | 'describe' | 'uses' | 'query' | 'unused' | 'files';
export type BottomTab = 'problems' | 'run' | 'real-run' | 'collectors' | 'hiera';
export type PaneName = 'sidebar' | 'editor' | 'graph' | 'problems' | 'inspector';
export type Theme = 'light' | 'dark';

/** The one resource that the cursor, the graph, the catalog tree and the inspector all follow. */
export interface Selection {
  ref: Ref;
  /** Who made it, so that they need not follow their own move. */
  by: 'editor' | 'graph' | 'catalog' | 'link';
}

/** What the graph is asked to bring out. `steps` are numbered from 1 in their order. */
export type Highlight =
  | { kind: 'cycle' | 'path'; label: string; steps: { from: Ref; to: Ref }[]; activeStep?: number }
  | { kind: 'refreshed' | 'skipped'; label: string; origin: Ref[]; resources: Ref[] }
  | { kind: 'run'; label: string; marks: [Ref, Mark][] };

/** What a simulated run supposes to change, or to fail. */
export interface Supposition {
  kind: 'change' | 'fail';
  ref: Ref;
}

/** The logs or reports that are being explained. They are never stored. */
export interface RealRun {
  inputs: RunInput[];
  nodes: string[];
  /** How the node was chosen, where they name none. */
  choice?: string;
}

/** A new object for every request, so that going to the same place twice is noticed. */
export interface OpenRequest {
  place: Place & { file: string };
  /** Whether the editor should take the keyboard. */
  focus: boolean;
}

/** What belongs to one opened codebase, and is dropped with it. */
export interface CodebaseState {
  codebase?: CodebaseInfo;
  /** A branch, tag or commit; undefined for the working tree. */
  rev?: string;
  /** Undefined until they are known. */
  nodes?: string[];
  node?: string;
  puppet?: PuppetVersion;
  settings?: Result<'settings/read'>;
  /** The chosen node's latest result. It stays while an edit is being compiled. */
  compilation?: NodeOutline;
  /** Why there is no result at all; errors in the Puppet code are in the report. */
  compileFailure?: Failure;
  compiling: boolean;
  /** The overview has been whole at least once. */
  wasSurveyed: boolean;
  selection?: Selection;
  highlight?: Highlight;
  openRequest?: OpenRequest;
  /** Written by the editor. */
  activeFile?: string;
  /** Kept up by the editor. */
  unsavedFiles: readonly string[];
  view: View;
  sidebarTab: SidebarTab;
  bottomTab: BottomTab;
  overviewTab: OverviewTab;
  /** The name or path whose uses are shown. */
  thing?: string;
  supposition?: Supposition;
  realRun?: RealRun;
  /** The key whose lookup is traced. */
  hieraKey?: string;
}

export interface WorkbenchState extends CodebaseState {
  /** False until the service has said whether a codebase is open. */
  ready: boolean;
  /** Rises whenever anything that a compile may read has changed: ask again. */
  inputsVersion: number;
  /** Rises when files, or the branch, change on disk; not with unsaved edits. */
  diskVersion: number;
  /** Rises with each new `compilation`. */
  compileVersion: number;
  panes: Record<PaneName, boolean>;
  themeChoice: Theme | 'system';
  theme: Theme;
}

export const ALL_PANES = { sidebar: true, editor: true, graph: true, problems: true, inspector: true };

export const NO_CODEBASE: CodebaseState = {
  codebase: undefined,
  rev: undefined,
  nodes: undefined,
  node: undefined,
  puppet: undefined,
  settings: undefined,
  compilation: undefined,
  compileFailure: undefined,
  compiling: false,
  wasSurveyed: false,
  selection: undefined,
  highlight: undefined,
  openRequest: undefined,
  activeFile: undefined,
  unsavedFiles: [],
  view: 'overview',
  sidebarTab: 'files',
  bottomTab: 'problems',
  overviewTab: 'summary',
  thing: undefined,
  supposition: undefined,
  realRun: undefined,
  hieraKey: undefined,
};

export const useWorkbench = create<WorkbenchState>(() => ({
  ...NO_CODEBASE,
  ready: false,
  inputsVersion: 0,
  diskVersion: 0,
  compileVersion: 0,
  panes: ALL_PANES,
  themeChoice: 'system',
  theme: 'light',
}));

const NO_DIAGNOSTICS: readonly Diagnostic[] = [];

export const diagnosticsOf = (state: WorkbenchState): readonly Diagnostic[] =>
  state.compilation?.diagnostics ?? NO_DIAGNOSTICS;

/** A reference as the window shows it. */
export const useShownRef = (ref: Ref): string =>
  useWorkbench((state) => shownRef(ref, state.compilation?.catalog?.nodePattern));

/** The catalog, or the partial one where Puppet would not compile. */
export const catalogOf = ({ compilation }: WorkbenchState): CatalogOutline | undefined =>
  compilation?.catalog;
