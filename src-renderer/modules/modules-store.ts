import { create } from 'zustand';
import type { InstallProgress, InstallResult, ModuleInfo, ModuleNews } from '../../src-shared/modules';
import { api, call } from '../api';
import { useWorkbench } from '../store';
import { countOf, toast, toastError } from '../ui';

interface FetchFailure {
  message: string;
  /** Otherwise the module was at hand, and could not be brought up to date. */
  wasMissing: boolean;
}

interface ModulesState {
  /** Set while modules are being fetched. */
  fetching?: AbortController;
  /** The latest word on each module of that fetch, by name. */
  progress: Readonly<Record<string, InstallProgress>>;
  /** By `pinKey`, so that a failure says nothing of another version, address or branch's pin. */
  failures: Readonly<Record<string, FetchFailure>>;
  /** By name, once the user has asked the Forge. */
  news: Readonly<Record<string, ModuleNews>>;
}

const IDLE: ModulesState = { progress: {}, failures: {}, news: {} };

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

const pinKey = ({ name, slug, pin }: ModuleInfo): string =>
  JSON.stringify([name, pin?.source === 'forge' && slug, pin?.wanted, pin?.address]);

/** Why this pin could not be fetched, for as long as that matters. */
export function failureOf(module: ModuleInfo, failures: ModulesState['failures']): string | undefined {
  const failure = failures[pinKey(module)];
  return failure?.wasMissing === needsFetching(module) ? failure.message : undefined;
}

function recordFailures(modules: readonly ModuleInfo[], results: readonly InstallResult[]): void {
  const failures = new Map(Object.entries(useModules.getState().failures));
  for (const module of modules.filter(({ pin }) => pin)) {
    const result = results.find(({ name }) => name === module.name);
    if (result?.state !== 'failed') failures.delete(pinKey(module));
    else failures.set(pinKey(module), { message: result.failure.message, wasMissing: needsFetching(module) });
  }
  useModules.setState({ failures: Object.fromEntries(failures) });
}

/** `modules` are those of `rev`. */
export async function fetchModules(
  modules: readonly ModuleInfo[],
  rev: string | undefined,
  update = false,
): Promise<void> {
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
  if (outcome.ok) recordFailures(modules, outcome.value);
  useModules.setState({ fetching: undefined, progress: {} });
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
