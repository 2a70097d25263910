import type { TaskRunner } from './runner';
import type { TaskName } from './tasks';

/** They compile nothing, and the window is of no use until they answer. */
const READING_TASKS: readonly string[] = [
  'compile/listNodes',
  'editor/structure',
  'edits/preview',
  'files/allFiles',
  'files/listDirectory',
  'files/readFile',
  'fleet/fleetGaps',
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
  prepare(count) {
    reader.prepare?.(1);
    compilers.prepare?.(count);
  },
  close: async () => void (await Promise.all([compilers.close(), reader.close()])),
});

/**
 * For an editor, whose questions must not queue behind a compile. Those that need none go to the `reader`, and those
 * about the node in front of the user to `focus`, where no other work can take the place of its compile.
 */
export const withEditorLanes = (
  compilers: TaskRunner,
  reader: TaskRunner,
  focus: TaskRunner,
): TaskRunner => ({
  size: compilers.size,
  run(name, input, options) {
    const { node, atOnce } = input as { node?: string; atOnce?: boolean };
    const isEditors = name.startsWith('editor/') && !options?.background;
    const onlyReads = isEditors ? node === undefined || atOnce : READING_TASKS.includes(name);
    return (onlyReads ? reader : isEditors ? focus : compilers).run(name, input, options);
  },
  close: async () => void (await Promise.all([compilers.close(), reader.close(), focus.close()])),
});
