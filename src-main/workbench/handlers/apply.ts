import type { Applied, applyRequests, ProposedFile } from '../../../src-shared/api/apply';
import { FailureError } from '../../../src-shared/failure';
import { joinPath } from '../../source';
import { applyChange } from '../files/apply-change';
import { FolderWriter } from '../files/folder-writer';
import type { Workbench } from '../workbench';
import type { PageHandlers } from './handler';

function apply(workbench: Workbench, files: readonly ProposedFile[], emptied: readonly string[]): Applied {
  const writer = new FolderWriter(workbench.codebase.root);
  const applied = applyChange(writer, workbench.drafts, files);
  writer.removeIfEmpty(emptied);
  if (applied.isSaved)
    workbench.filesChanged(
      files.flatMap(({ path, movesTo }) => (movesTo === undefined ? [path] : [path, movesTo])),
    );
  return applied;
}

export const applyHandlers: PageHandlers<typeof applyRequests> = {
  'apply/files': ({ files, emptied }, { workbench }) => apply(workbench, files, emptied),

  async 'apply/edits'({ edits }, { codebase, workbench }) {
    const snapshot = await codebase.snapshot();
    const { before, after } = await codebase.run('edits/editedFiles', {
      ...snapshot,
      edits: edits.map((edit) => ({ ...edit, file: joinPath(edit.file) })),
    });
    if (workbench.codebase !== codebase)
      throw new FailureError('other-codebase', 'Another codebase is open now.');
    const hasUnsaved = Object.keys(snapshot.tree.overlay).length > 0;
    const files = Object.entries(after).map(([path, text]) => {
      const shown = { before: before[path] ?? null, after: text };
      return { path, shown, saved: hasUnsaved ? undefined : shown };
    });
    return apply(workbench, files, []);
  },
};
