import { WorkerPool } from './pool';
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

/** For a window: one more worker that only reads, so that files and settings never wait behind a long compile. */
export const withReader = (
  compilers: TaskRunner,
  reader: TaskRunner = new WorkerPool({ size: 1 }),
): TaskRunner => ({
  size: compilers.size,
  run: (name, input, options) =>
    (READING_TASKS.includes(name) ? reader : compilers).run(name, input, options),
  close: async () => void (await Promise.all([compilers.close(), reader.close()])),
});
