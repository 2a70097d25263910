import type * as Lsp from 'vscode-languageserver/node';
import type { TextVersions } from '../../../../src-shared/api/apply';
import type { Proposal } from '../../../../src-shared/api/edits';
import { textsAfter } from '../../../../src-shared/editor';
import type { OpenFile } from '../workspace';
import { checkedEdit } from './checked-edit';

export async function prepareRename(
  { codebase, document }: OpenFile,
  { position }: Lsp.PrepareRenameParams,
  signal: AbortSignal,
): Promise<{ range: Lsp.Range; placeholder: string }> {
  const { path, lines } = document;
  const cursor = { path, position: lines.fromClient(position) };
  const { name, range } = await codebase.service.call('editor/prepare-rename', cursor, { signal });
  return { range: lines.range(range), placeholder: name };
}

export async function rename(
  { codebase, document }: OpenFile,
  { position, newName }: Lsp.RenameParams,
  signal: AbortSignal,
): Promise<Lsp.WorkspaceEdit> {
  const { editCount, service } = codebase;
  const cursor = { path: document.path, position: document.lines.fromClient(position) };
  const plan = await service.call('editor/plan-rename', { ...cursor, newName }, { signal });
  const changed = plan.files.filter(({ shown }) => shown.before !== shown.after);
  const textsOf = (version: keyof TextVersions): Proposal => ({
    files: Object.fromEntries(changed.map(({ path, shown }) => [path, shown[version]])),
  });
  const proposed = {
    title: `Rename to ${newName}`,
    anyway: 'Rename anyway',
    question: { proposal: { files: textsAfter(plan) }, renamed: plan.renamed },
    texts: textsOf('after'),
    bases: textsOf('before'),
    moves: plan.files.flatMap(({ path, movesTo }) =>
      movesTo === undefined ? [] : { from: path, to: movesTo },
    ),
    cautions: plan.cautions,
    reminder: plan.reminder,
    editCount,
  };
  return checkedEdit(codebase, proposed, signal);
}
