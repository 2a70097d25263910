import type { Edit } from '../../src-shared/diagnostic';

/** Makes the edits as unsaved changes that can be undone, and shows the first. Loads Monaco if need be. */
export async function applyEdits(edits: readonly Edit[]): Promise<void> {
  const { editAndShow } = await import('./documents/edits');
  await editAndShow(edits);
}

/** Makes a fix in all of its files or none, shows its first edit, and says so with `done` and an Undo. */
export async function applyFix(edits: readonly Edit[], done: string): Promise<void> {
  const { applyAndShow } = await import('./documents/changes');
  await applyAndShow(edits, done);
}
