import type { Diagnostic, Fix } from '../../src-shared/diagnostic';
import { objectionTo } from '../../src-shared/edit-effect';
import { call } from '../api';
import { applyEdits, applyFix } from '../editor/apply-edits';
import { showDialog, toast } from '../ui';
import { FixDialog } from './fix-dialog';

/**
 * Applies a fix that was chosen without a preview, if it changes no other node and the text `isCurrent` once
 * that is known. If it does change one, the preview opens.
 */
export async function applyQuickFix(
  diagnostic: Diagnostic,
  { title, edits }: Fix,
  isCurrent: () => boolean,
): Promise<void> {
  // A file that does not parse serves no healthy node, and a slip should be mended at once.
  if (diagnostic.code === 'syntax') return applyEdits(edits);
  const effect = await call('edits/effect', { proposal: { edits }, problem: diagnostic });
  if (!isCurrent()) toast('The fix was not applied, since the text has changed meanwhile.');
  else if (objectionTo(effect) === undefined) await applyFix(edits, 'Fix applied');
  else await showDialog((close) => <FixDialog diagnostic={diagnostic} title={title} onClose={close} />);
}
