import type { Edit } from '../../src-shared/diagnostic';

/** Makes the edits as unsaved changes, in one undo step, and shows the first. */
export async function applyEdits(edits: readonly Edit[]): Promise<void> {
  throw new Error(`The editor cannot change ${edits[0]?.file} yet.`);
}
