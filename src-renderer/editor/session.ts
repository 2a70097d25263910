/** Ties tabs and documents to the open codebase, from when the editor is first loaded. */
import type { Events } from '../../src-shared/api';
import { DISCONNECTED, outcomeOf } from '../../src-shared/failure';
import { api, call, useConnection } from '../api';
import { recall, remember, useWorkbench, type WorkbenchState } from '../store';
import { toastError } from '../ui';
import type { Document } from './documents/document';
import { allDocuments, findDocument, loadDocument } from './documents/registry';
import { EMPTY_EDITOR, useEditor } from './editor-state';
import { forgetHistory, goTo } from './history';
import { activateTab, addTab, keepTab, removeTab } from './tabs';

const REMEMBERED_TABS = 'editor.tabs';

let restored: Promise<void> | undefined;

/** Settles once the open codebase's tabs and drafts are back. */
export function editorReady(): Promise<void> {
  if (restored) return restored;
  useWorkbench.subscribe(follow);
  useEditor.subscribe(({ tabs }, before) => tabs !== before.tabs && rememberTabs());
  api.on('files/changed', ({ paths }) => {
    const isTouched = (file: string): boolean =>
      paths.some((path) => `${file}/`.startsWith(path && `${path}/`));
    void refresh(allDocuments().filter(({ path, rev }) => !rev && isTouched(path)));
  });
  // The branch or the commit has moved, and with it any file.
  api.on('codebase/changed', (codebase) => {
    if (codebase?.root === useWorkbench.getState().codebase?.root) void refresh(allDocuments());
  });
  api.on('drafts/changed', (drafts) => void followDrafts(drafts));
  useConnection.subscribe(({ connected }, before) => connected && !before.connected && catchUp());
  // Another Catwalk may have the same codebase open. Listing the drafts finds its edits.
  window.addEventListener('focus', () => api.root && void api.request('drafts/list', {}));
  return (restored = restore());
}

function follow(state: WorkbenchState, before: WorkbenchState): void {
  if (state.codebase?.root !== before.codebase?.root) {
    restored = restore();
    return;
  }
  if (state.openRequest && state.openRequest !== before.openRequest) goTo(state.openRequest);
  if (state.unsavedFiles !== before.unsavedFiles) state.unsavedFiles.forEach(keepTab);
  if (state.activeFile !== before.activeFile) rememberTabs();
}

async function restore(): Promise<void> {
  const { codebase, openRequest } = useWorkbench.getState();
  const stored = recall<{ tabs: string[]; active?: string }>('codebase', REMEMBERED_TABS, { tabs: [] });
  for (const document of allDocuments()) document.dispose();
  forgetHistory();
  useEditor.setState({ ...EMPTY_EDITOR, tabs: codebase ? stored.tabs : [] }, true);
  if (!codebase) return;
  activateTab(stored.active);
  if (openRequest) goTo(openRequest);
  await openDrafts().catch(toastError);
}

/** Unsaved text always has a tab, so that it is never compiled unseen. */
async function openDrafts(): Promise<void> {
  const drafts = await call('drafts/list', {});
  for (const { path } of drafts) addTab(path);
  await Promise.all(drafts.map(({ path }) => loadDocument(path)));
  if (drafts[0] && !useWorkbench.getState().activeFile) activateTab(drafts[0].path);
}

async function followDrafts(drafts: Events['drafts/changed']): Promise<void> {
  const followOne = async (document: Document): Promise<void> => {
    const ids = drafts.filter(({ path }) => path === document.path).map(({ id }) => id);
    if (await document.buffer.isBehind(ids)) await refresh([document]);
  };
  const known = allDocuments().filter(({ rev }) => !rev);
  await Promise.all([...known.map(followOne), showUnseen(drafts.filter(({ path }) => !findDocument(path)))]);
}

/** Such a draft may be gone by the time that it is loaded, and then gets no tab. */
async function showUnseen(drafts: readonly { path: string }[]): Promise<void> {
  const loads = await Promise.allSettled(drafts.map(({ path }) => loadDocument(path)));
  // A load that was under way already may have listed the drafts before this one came.
  await refresh(loads.flatMap((load) => (load.status === 'fulfilled' ? [load.value] : [])));
}

function rememberTabs(): void {
  const { codebase, activeFile: active } = useWorkbench.getState();
  if (codebase) remember('codebase', REMEMBERED_TABS, { tabs: useEditor.getState().tabs, active });
}

async function refresh(documents: readonly Document[]): Promise<void> {
  const refreshOne = async (document: Document): Promise<void> => {
    const outcome = await outcomeOf(() => document.refresh());
    if (document.model.isDisposed()) return;
    if (outcome.ok && !outcome.value && !document.rev) removeTab(document.path);
    if (!outcome.ok && outcome.failure.code !== DISCONNECTED.code) toastError(outcome.failure.message);
  };
  await Promise.all(documents.map(refreshOne));
}

function catchUp(): void {
  void refresh(allDocuments());
  if (api.root) void openDrafts().catch(toastError);
}

/** Renames a file or a folder on disk, and takes its tabs and unsaved text along. */
export async function moveFiles(from: string, to: string): Promise<void> {
  await followMoves([{ from, to }], () => call('files/rename', { from, to }));
}

/** Takes the tabs along, if `request` succeeds in making these moves. */
export async function followMoves<Result>(
  moves: readonly { from: string; to: string }[],
  request: () => Promise<Result>,
): Promise<Result> {
  if (moves.length === 0) return request();
  await editorReady();
  const moved = (path: string): string => {
    const move = moves.find(({ from }) => `${path}/`.startsWith(`${from}/`));
    return move ? move.to + path.slice(move.from.length) : path;
  };
  const { tabs } = useEditor.getState();
  const { activeFile } = useWorkbench.getState();
  const result = await request();
  const leaving = allDocuments().filter(({ path }) => moved(path) !== path);
  useEditor.setState({ tabs: [...new Set(tabs.map(moved))], previewTab: undefined });
  activateTab(activeFile && moved(activeFile));
  for (const document of leaving) document.dispose();
  await openDrafts();
  return result;
}
