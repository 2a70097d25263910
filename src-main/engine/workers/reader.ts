import type { TaskRunner } from './runner';
import type { TaskName } from './tasks';

/** They compile nothing, and the window is of no use until they answer. */
const READING_TASKS: readonly string[] = [
  'compile/listNodes',
  'editor/structure',
  'files/allFiles',
  'files/listDirectory',
  'files/readFile',
  'modules/survey',
  'settings/classNames',
  'settings/describeSettings',
  'settings/knownNodes',
  'settings/nodeFacts',
  'settings/requirePuppetCode',
] satisfies TaskName[];

/** Sends the tasks that only read to a runner of their own. */
export const withReader = (compilers: TaskRunner, reader: TaskRunner): TaskRunner => ({
  size: compilers.size,
  run: (name, input, options) =>
    (READING_TASKS.includes(name) ? reader : compilers).run(name, input, options),
  close: async () => void (await Promise.all([compilers.close(), reader.close()])),
});
