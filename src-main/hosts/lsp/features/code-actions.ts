import { CodeActionKind, CodeActionTriggerKind } from 'vscode-languageserver/node';
import type * as Lsp from 'vscode-languageserver/node';
import type { DiagnosticAddress } from '../../../../src-shared/api/explain';
import type { Diagnostic, Fix } from '../../../../src-shared/diagnostic';
import { objectionTo } from '../../../../src-shared/edit-effect';
import { editedText } from '../../../../src-shared/edits';
import { CANCELLED, FailureError, outcomeOf, valueOf } from '../../../../src-shared/failure';
import { problemMarks } from '../../../../src-shared/problem-marks';
import type { Codebase } from '../codebase';
import { problemsOf } from '../diagnostics';
import { COMMANDS } from '../protocol';
import type { OpenFile } from '../workspace';
import { checkedEdit, effectOf, type ProposedEdit } from './checked-edit';
import { workspaceEdit } from './workspace-edit';

type TitledEdits = Pick<Fix, 'title' | 'edits'>;

/** Travels to the editor and back, as the argument of a command. */
export interface OfferedFix extends TitledEdits {
  readonly others: readonly TitledEdits[];
  readonly problem: DiagnosticAddress;
  readonly editCount: number;
}

export async function applyFix(codebase: Codebase, offer: OfferedFix, signal: AbortSignal): Promise<void> {
  const { others, problem, editCount } = offer;
  const proposalOf = ({ title, edits }: TitledEdits): ProposedEdit => ({
    title,
    anyway: 'Apply anyway',
    question: { proposal: { edits }, problem },
    editCount,
  });
  const edit = await checkedEdit(
    codebase,
    { ...proposalOf(offer), alternatives: others.map(proposalOf) },
    signal,
  );
  const { applied, failureReason = '' } = await codebase.editor.connection.workspace.applyEdit({
    label: `Fix ${problem.code}`,
    edit,
  });
  if (!applied)
    throw new FailureError('not-applied', `The editor did not apply the fix. ${failureReason}`.trim());
}

/** Comparing every node takes a while, so it is left until the fix is chosen if the editor allows that. */
async function actionFor(
  { codebase, document }: OpenFile,
  offer: OfferedFix,
  signal: AbortSignal,
): Promise<Lsp.CodeAction> {
  const { can } = codebase.editor;
  const { title, edits, problem } = offer;
  // A file that does not parse serves no healthy node, and a slip should be mended at once.
  const isRepair = problem.code === 'syntax' && can.textDocument?.codeAction?.codeActionLiteralSupport;
  if (can.workspace?.applyEdit && !isRepair)
    return { title, command: { title, command: COMMANDS.applyFix, arguments: [document.uri, offer] } };
  const proposal = { edits };
  const objection =
    problem.code === 'syntax'
      ? undefined
      : objectionTo(await effectOf(codebase, { proposal, problem }, signal));
  // A repair counts in the text as it is shown, and a fix in Puppet's reading, which has any byte order mark.
  const before = document.text.replace(/^\ufeff/, '');
  const previews = isRepair
    ? [{ path: document.path, before, after: editedText(before, edits) }]
    : await codebase.service.call('edits/preview', { proposal }, { signal });
  if (codebase.editCount !== offer.editCount) throw new FailureError(CANCELLED.code, 'The text has changed.');
  const edit = workspaceEdit(codebase, previews);
  return { title: objection === undefined ? title : `${title} (but ${objection})`, edit };
}

async function fixActions(
  file: OpenFile,
  { range, context }: Lsp.CodeActionParams,
  signal: AbortSignal,
): Promise<Lsp.CodeAction[]> {
  const { service, nodes, editCount } = file.codebase;
  const { path } = file.document;
  const marksHere = (ofNode: Diagnostic[], ofFile: Diagnostic[]): Set<Diagnostic> =>
    new Set(
      problemMarks(path, ofNode, ofFile)
        .filter(({ place: { line = 1 } }) => range.start.line < line && line <= range.end.line + 1)
        .map(({ diagnostic }) => diagnostic),
    );
  const { diagnostics: own } = await service.call('editor/structure', { path }, { signal });
  const repairable = marksHere(
    [],
    own.filter(({ fixes }) => fixes?.length),
  );
  const onNode = repairable.size > 0 ? undefined : await nodes.examine(path, signal);

  const actions: Lsp.CodeAction[] = [];
  for (const diagnostic of [...repairable, ...marksHere(problemsOf(onNode), [])]) {
    const { code, message, line } = diagnostic;
    const problem = { code, message, file: diagnostic.file, line };
    const fixes: Fix[] =
      diagnostic.fixes?.length || !onNode
        ? (diagnostic.fixes ?? [])
        : await service.call('explain/fixes', { node: onNode.node, diagnostic: problem }, { signal });
    const diagnostics = context?.diagnostics?.filter((each) => each.code === code);
    const titled = fixes.map(({ title, note, edits }) => ({
      title: note ? `${title}. ${note.replace(/\.$/, '')}` : title,
      edits,
    }));
    for (const [index, fix] of titled.entries()) {
      const offer = { ...fix, others: titled.filter((other) => other !== fix), problem, editCount };
      const action = await outcomeOf(() => actionFor(file, offer, signal));
      if (!action.ok && action.failure.code === 'unsupported-by-editor') continue;
      const made = valueOf(action);
      actions.push({
        ...made,
        kind: CodeActionKind.QuickFix,
        diagnostics,
        isPreferred: index === 0 && made.title === offer.title,
      });
    }
  }
  return actions;
}

/** For the editors that have no other way to a server's commands. */
function commandActions({ codebase, document: { uri, path } }: OpenFile): Lsp.CodeAction[] {
  const node = codebase.nodes.nodeOf(path);
  const offers: [string, string][] = [
    [node ? `Choose another node than ${node}…` : 'Choose a node…', COMMANDS.chooseNode],
    ['Show the graph in the workbench', COMMANDS.showGraph],
    ['Compare branches in the workbench', COMMANDS.showComparison],
  ];
  return offers.map(([title, command]) => ({
    title,
    kind: CodeActionKind.Source,
    command: { title, command, arguments: [uri] },
  }));
}

export async function codeActions(
  file: OpenFile,
  params: Lsp.CodeActionParams,
  signal: AbortSignal,
): Promise<(Lsp.CodeAction | Lsp.Command)[]> {
  const { only, triggerKind } = params.context ?? {};
  const { can } = file.codebase.editor;
  const wantsFixes = only?.includes(CodeActionKind.QuickFix) ?? true;
  // Editors also ask on saving, and to see whether to show a light bulb.
  const wantsCommands =
    triggerKind === CodeActionTriggerKind.Invoked && (only?.includes(CodeActionKind.Source) ?? true);
  const actions = [
    ...(wantsFixes ? await fixActions(file, params, signal) : []),
    ...(wantsCommands ? commandActions(file) : []),
  ];
  return can.textDocument?.codeAction?.codeActionLiteralSupport
    ? actions
    : actions.map((action) => action.command ?? action);
}
