/** The one way by which a fix or a rename reaches the editor: compared on every node first, as in the window. */
import { isDeepStrictEqual } from 'node:util';
import type * as Lsp from 'vscode-languageserver/node';
import type { Params } from '../../../../src-shared/api';
import type { PreviewedFile, Proposal } from '../../../../src-shared/api/edits';
import { describeBasis, isSound } from '../../../../src-shared/basis';
import { describeEditEffect, objectionTo, type EditEffect } from '../../../../src-shared/edit-effect';
import { FailureError } from '../../../../src-shared/failure';
import type { Codebase } from '../codebase';
import { overtaken, workspaceEdit, type Move } from './workspace-edit';

export interface ProposedEdit {
  readonly title: string;
  /** The answer by which the user overrules a warning. */
  readonly anyway: string;
  readonly question: Params<'edits/effect'>;
  /** The new texts under their old paths, where files move. */
  readonly texts?: Proposal;
  /** The texts that those were made from. Edits name theirs themselves. */
  readonly bases?: Proposal;
  readonly moves?: readonly Move[];
  readonly cautions?: readonly string[];
  /** It is told, and is no reason to ask. */
  readonly reminder?: string | undefined;
  /** Other ways to the same end. If this one draws a warning, the first that is safe is offered instead. */
  readonly alternatives?: readonly ProposedEdit[];
  /** The codebase's when the edit was worked out. */
  readonly editCount: number;
}

const USE_SAFE = 'Apply the safe fix';

export const effectOf = (
  { editor, service }: Codebase,
  question: Params<'edits/effect'>,
  signal: AbortSignal,
): Promise<EditEffect> =>
  editor.withProgress('Comparing every node with and without the edit', signal, (work) =>
    service.call('edits/effect', question, work),
  );

async function firstSafe(
  codebase: Codebase,
  edits: readonly ProposedEdit[],
  signal: AbortSignal,
): Promise<ProposedEdit | undefined> {
  for (const edit of edits)
    if (objectionTo(await effectOf(codebase, edit.question, signal)) === undefined) return edit;
  return undefined;
}

/** Fails unless the edit is known to be safe, or the user has read why not and wants it anyway. */
export async function checkedEdit(
  codebase: Codebase,
  proposed: ProposedEdit,
  signal: AbortSignal,
): Promise<Lsp.WorkspaceEdit> {
  const { editor, service } = codebase;
  const {
    title,
    anyway,
    question,
    texts = question.proposal,
    moves,
    cautions = [],
    reminder,
    editCount,
  } = proposed;
  const preview = (): Promise<PreviewedFile[]> =>
    service.call('edits/preview', { proposal: texts }, { signal });
  const previews = await preview();
  const edit = workspaceEdit(codebase, previews, moves);

  const effect = await effectOf(codebase, question, signal);
  const warnings = [...(objectionTo(effect) === undefined ? [] : [describeEditEffect(effect)]), ...cautions];
  const notes = [
    ...(reminder ? [reminder] : []),
    ...(isSound(effect.basis) ? [] : [describeBasis(effect.basis)]),
  ];
  if (warnings.length > 0) {
    const said = [...warnings, ...notes].join(' ');
    const safe = await firstSafe(codebase, proposed.alternatives ?? [], signal);
    const offer = safe ? ` This fix is safe: ${safe.title}.` : '';
    const answers = [...(safe ? [USE_SAFE] : []), anyway, 'Cancel'];
    const answer = await editor.choose(`${title}. ${said}${offer}`, answers, 'warning');
    if (safe && answer === USE_SAFE) return checkedEdit(codebase, safe, signal);
    const advice = editor.canBeAsked ? '' : `${offer} To go ahead anyway, use the workbench.`;
    if (answer !== anyway) throw new FailureError('declined', `Nothing was changed. ${said}${advice}`);
  }
  // The comparison and the question both take time, and the watcher may not have told of a change yet.
  const closed = previews.flatMap(({ path }) => (codebase.files.documents.has(path) ? [] : path));
  if (closed.length > 0) service.workbench.filesChanged(closed);
  const bases = proposed.bases
    ? await service.call('edits/preview', { proposal: proposed.bases }, { signal })
    : [];
  const isCurrent =
    bases.every(({ before, after }) => before === after) && isDeepStrictEqual(await preview(), previews);
  if (!isCurrent || codebase.editCount !== editCount) throw overtaken();
  if (warnings.length === 0 && notes.length > 0)
    editor.tell([describeEditEffect(effect), ...notes].join(' '));
  return edit;
}
