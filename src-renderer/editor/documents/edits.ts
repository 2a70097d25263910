import type { Edit } from '../../../src-shared/diagnostic';
import { FailureError } from '../../../src-shared/failure';
import { openPlace, useWorkbench } from '../../store';
import { toMonacoRange } from '../monaco/ranges';
import { editorReady } from '../session';
import { loadDocument } from './registry';

/** Makes the edits as one step of undo in each file, leaves them unsaved, and shows the first. */
export async function editAndShow(edits: readonly Edit[]): Promise<void> {
  await editorReady();
  const { rev } = useWorkbench.getState();
  if (rev) throw new FailureError('read-only', `${rev} cannot be edited. Go back to the working tree first.`);
  const paths = [...new Set(edits.map(({ file }) => file))];
  const documents = await Promise.all(paths.map((path) => loadDocument(path, undefined, { mayBeNew: true })));
  const locked = documents.find(({ isReadOnly }) => isReadOnly);
  if (locked) throw new FailureError('read-only', `${locked.path} is read-only, so nothing was changed.`);

  for (const { model, path } of documents) {
    const own = edits.filter(({ file }) => file === path);
    model.pushStackElement();
    model.pushEditOperations(
      null,
      own.map((edit) => ({ range: toMonacoRange(edit), text: edit.text })),
      () => null,
    );
    model.pushStackElement();
  }
  const [first] = edits;
  if (first) openPlace({ file: first.file, ...first.start });
}
