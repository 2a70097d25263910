import { create } from 'zustand';
import type { InstallProgress, ModuleInfo, ModuleNews } from '../../src-shared/modules';
import { api, call } from '../api';
import { useWorkbench } from '../store';
import { countOf, toast, toastError } from '../ui';

interface ModulesState {
  /** Set while modules are being fetched. */
  fetching?: AbortController;
  /** The latest word on each module of the last fetch, by name. */
  progress: Readonly<Record<string, InstallProgress>>;
  /** By name, once the user has asked the Forge. */
  news: Readonly<Record<string, ModuleNews>>;
}

const IDLE: ModulesState = { progress: {}, news: {} };

export const useModules = create<ModulesState>(() => IDLE);

useWorkbench.subscribe(({ codebase }, before) => {
  if (codebase?.root === before.codebase?.root) return;
  cancelFetch();
  useModules.setState(IDLE, true);
});

/** Missing, and with somewhere to be fetched from. */
export const needsFetching = ({ state, pin, note }: ModuleInfo): boolean =>
  pin !== undefined &&
  pin.source !== 'local' &&
  pin.source !== 'unsupported' &&
  (state === 'missing' || (state === 'deployed' && note !== undefined));

export async function fetchModules(rev: string | undefined, update = false): Promise<void> {
  if (useModules.getState().fetching) return;
  const fetching = new AbortController();
  useModules.setState({ fetching, progress: {} });
  const onProgress = (each: InstallProgress): void =>
    useModules.setState(({ progress }) => ({ progress: { ...progress, [each.name]: each } }));
  const outcome = await api.request(
    'modules/install',
    { rev, update },
    { signal: fetching.signal, onProgress },
  );
  useModules.setState({ fetching: undefined, ...(!outcome.ok && { progress: {} }) });
  if (!outcome.ok)
    return outcome.failure.code === 'cancelled' ? undefined : toastError(outcome.failure.message);
  const fetched = outcome.value.filter(({ state }) => state === 'installed').length;
  if (outcome.value.some(({ state }) => state === 'failed')) return;
  toast(fetched > 0 ? `Fetched ${countOf(fetched, 'module')}.` : 'Nothing has moved.', { tone: 'success' });
}

export function cancelFetch(): void {
  useModules.getState().fetching?.abort();
}

export async function checkForNews(rev: string | undefined): Promise<void> {
  const news = await call('modules/news', { rev });
  useModules.setState({ news: Object.fromEntries(news.map((each) => [each.name, each])) });
  const [trouble] = news.flatMap((each) =>
    'failure' in each && each.failure.code !== 'not-on-forge' ? each : [],
  );
  const outdated = news.filter((each) => 'forge' in each && each.outdated).length;
  if (trouble) toastError(trouble.failure.message);
  else
    toast(
      outdated > 0
        ? `There is a newer release of ${countOf(outdated, 'module')}.`
        : 'No module has a newer release.',
    );
}
