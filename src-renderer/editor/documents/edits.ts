import type { Edit } from '../../../src-shared/diagnostic';
import { FailureError } from '../../../src-shared/failure';
import { openPlace, useWorkbench } from '../../store';
import { toMonacoRange } from '../monaco/ranges';
import { editorReady } from '../session';
import { isSameText, type Document } from './document';
import { loadDocument } from './registry';

/**
 * Makes all of the edits or none, as one step of undo in each file, and leaves them unsaved.
 * `madeFor` holds the texts that their positions refer to, where those are known.
 */
export async function editDocuments(
  edits: readonly Edit[],
  madeFor?: ReadonlyMap<string, string>,
): Promise<Document[]> {
  await editorReady();
  const { rev } = useWorkbench.getState();
  if (rev) throw new FailureError('read-only', `${rev} cannot be edited. Go back to the working tree first.`);
  const paths = [...new Set(edits.map(({ file }) => file))];
  const documents = await Promise.all(paths.map((path) => loadDocument(path, undefined, { mayBeNew: true })));
  const locked = documents.find(({ isReadOnly }) => isReadOnly);
  if (locked) throw new FailureError('read-only', `${locked.path} is read-only, so nothing was changed.`);
  const stale = documents.find(
    ({ path, model }) => !isSameText(madeFor?.get(path) ?? model.getValue(), model.getValue()),
  );
  if (stale)
    throw new FailureError('changed-on-disk', `${stale.path} has changed meanwhile, so nothing was edited.`);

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
  return documents;
}

export async function editAndShow(edits: readonly Edit[]): Promise<void> {
  await editDocuments(edits);
  const [first] = edits;
  if (first) openPlace({ file: first.file, ...first.start });
}
