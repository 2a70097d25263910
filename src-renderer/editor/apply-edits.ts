import type { Edit } from '../../src-shared/diagnostic';

/** Makes the edits as unsaved changes that can be undone, and shows the first. Loads Monaco if need be. */
export async function applyEdits(edits: readonly Edit[]): Promise<void> {
  const { editAndShow } = await import('./documents/edits');
  await editAndShow(edits);
}
