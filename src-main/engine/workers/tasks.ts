import * as compile from '../compile/tasks';
import { Masking } from './masking';
import type { TaskContext, WorkerState } from './task-context';

/**
 * Heavy work runs in worker threads as tasks. A task is a function exported from one of these modules,
 * with an input and a result that both survive `structuredClone`, and a `TaskContext`. It is named `module/function`.
 */
const TASK_MODULES = {
  // Nearly every task compiles, so this one is part of the script whose byte code is cached.
  compile: async () => compile,
  files: () => import('../files/tasks'),
  editor: () => import('../editor/tasks'),
  explain: () => import('../explain/tasks'),
  graph: () => import('../graph/tasks'),
  check: () => import('../check/tasks'),
  diff: () => import('../diff/tasks'),
  edits: () => import('../edits/tasks'),
  fleet: () => import('../fleet/tasks'),
  exports: () => import('../exports/tasks'),
  unused: () => import('../unused/tasks'),
  query: () => import('../query/tasks'),
  describe: () => import('../describe/tasks'),
  reach: () => import('../reach/tasks'),
  uses: () => import('../uses/tasks'),
  values: () => import('../values/tasks'),
  content: () => import('../content/tasks'),
  history: () => import('../history/tasks'),
  overview: () => import('../overview/tasks'),
  init: () => import('../init/tasks'),
  runs: () => import('../runs/tasks'),
  settings: () => import('../settings/tasks'),
  site: () => import('../site/tasks'),
  upgrade: () => import('../upgrade/tasks'),
  validate: () => import('../validate/tasks'),
  modules: () => import('../modules/tasks'),
};

type ModuleName = keyof typeof TASK_MODULES;
type Exports<M extends ModuleName> = Awaited<ReturnType<(typeof TASK_MODULES)[M]>>;

export type TaskName = { [M in ModuleName]: `${M}/${keyof Exports<M> & string}` }[ModuleName];

type Task<Name> = Name extends `${infer M extends ModuleName}/${infer F}`
  ? Exports<M>[F & keyof Exports<M>]
  : never;

export type TaskInput<Name> =
  Task<Name> extends (input: infer Input, context: TaskContext) => unknown ? Input : never;
export type TaskResult<Name> =
  Task<Name> extends (input: never, context: TaskContext) => infer Result ? Awaited<Result> : never;

/** Their results only feed other tasks, and would be of no use masked. */
const FEEDING_OTHER_TASKS = new Set<string>([
  'exports/nodeRun',
  'unused/nodeReach',
  'site/recoveredClasses',
] satisfies TaskName[]);

/** Runs a task in this thread. */
export async function performTask(
  name: string,
  input: unknown,
  worker: WorkerState,
  isCancelled: () => boolean,
): Promise<unknown> {
  const [module, task] = name.split('/') as [ModuleName, string];
  const exports = (await TASK_MODULES[module]()) as unknown as Record<
    string,
    (input: unknown, context: TaskContext) => unknown
  >;
  const perform = exports[task];
  if (!perform) throw new Error(`There is no task ${name}`);
  const masking = new Masking();
  const run = (): unknown => perform(input, { ...worker, masking, isCancelled });
  return FEEDING_OTHER_TASKS.has(name) ? run() : masking.around(run);
}
