import type { CodebaseInfo } from '../../src-shared/api/codebase';
import { api, useConnection } from '../api';
import { dismissDialogs, withdrawOffers } from '../ui';
import { noteNewInputs, startCompileLoop } from './compile-loop';
import { loadMemory, recall, remember } from './memory';
import { NO_CODEBASE, useWorkbench, type WorkbenchState } from './state';
import { followTheme } from './theme';
import { guardUnsentDrafts, outbox } from './unsent-drafts';

const { getState, setState } = useWorkbench;

const REMEMBERED = {
  user: ['panes', 'themeChoice'],
  codebase: ['node', 'view', 'sidebarTab', 'selection'],
} satisfies Record<string, (keyof WorkbenchState)[]>;

type Scope = keyof typeof REMEMBERED;

/** Ties the store to the service for the life of the page. */
export async function startSession(): Promise<void> {
  followTheme();
  startCompileLoop();
  guardUnsentDrafts();
  await loadMemory('user');
  setState(recalled('user', getState()));
  useWorkbench.subscribe(rememberChanges);
  api.on('codebase/changed', adopt);
  api.on('files/changed', noteDiskChange);
  useConnection.subscribe((now, before) => now.connected && !before.connected && void catchUp());
  await catchUp();
}

async function catchUp(): Promise<void> {
  const outcome = await api.request('codebase/current', {});
  if (!outcome.ok) return;
  if (outcome.value && outcome.value.root === api.root) void outbox.deliver(api.root);
  await adopt(outcome.value);
}

const noteDiskChange = (): void => setState(({ diskVersion }) => ({ diskVersion: diskVersion + 1 }));

let latestAdoption = 0;

async function adopt(codebase: CodebaseInfo | null): Promise<void> {
  const adoption = ++latestAdoption;
  turnTo(codebase?.root ?? null);
  if (!codebase) return setState({ ...NO_CODEBASE, ready: true });
  if (codebase.root === getState().codebase?.root) {
    setState({ codebase });
    noteDiskChange();
    return noteNewInputs();
  }
  setState({ ...NO_CODEBASE, ready: false });
  // Drafts outlive the page and are compiled, so they are counted even before the editor has loaded.
  const [drafts] = await Promise.all([api.request('drafts/list', {}), loadMemory('codebase')]);
  const unsavedFiles = drafts.ok ? [...new Set(drafts.value.map(({ path }) => path))] : [];
  if (adoption === latestAdoption)
    setState({ ...recalled('codebase', getState()), codebase, unsavedFiles, ready: true });
}

/** What was asked or offered about one codebase must not be answered in the next. */
function turnTo(root: string | null): void {
  if (root === api.root) return;
  dismissDialogs();
  withdrawOffers();
  api.root = root;
  if (root !== null) void outbox.deliver(root);
}

function recalled(scope: Scope, defaults: WorkbenchState): Partial<WorkbenchState> {
  return Object.fromEntries(REMEMBERED[scope].map((key) => [key, recall(scope, key, defaults[key])]));
}

function rememberChanges(state: WorkbenchState): void {
  const scopes: Scope[] = state.codebase ? ['user', 'codebase'] : ['user'];
  for (const scope of scopes) for (const key of REMEMBERED[scope]) remember(scope, key, state[key]);
}
