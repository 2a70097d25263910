import type * as Lsp from 'vscode-languageserver/node';
import { describeBasis } from '../../../../src-shared/basis';
import { closestName, didYouMean } from '../../../../src-shared/closest-name';
import { FailureError } from '../../../../src-shared/failure';
import { listOf } from '../../../../src-shared/wording';
import type { Editor } from '../editor';
import { AUTOMATIC_CHOICE, COMMANDS, type NodeChoices } from '../protocol';
import type { OpenFile, Workspace } from '../workspace';
import { applyFix, type OfferedFix } from './code-actions';
import { Windows } from './windows';

/** More would not fit a prompt. Any other node can be named to the command. */
const MOST_OFFERED = 30;

const refusal = (message: string): FailureError => new FailureError('bad-request', message);

export class Commands {
  private readonly windows: Windows;

  constructor(
    private readonly workspace: Workspace,
    private readonly editor: Editor,
  ) {
    this.windows = new Windows(editor);
  }

  async run(
    { command, arguments: given = [] }: Lsp.ExecuteCommandParams,
    signal: AbortSignal,
  ): Promise<unknown> {
    const hasUri = typeof given[0] === 'string' && given[0].startsWith('file:');
    const [uri, argument]: unknown[] = hasUri ? given : [undefined, ...given];
    const file = await this.workspace.fileAt(uri as string | undefined);
    if (!file) throw refusal('Open a file of a Puppet codebase first.');
    const { codebase, document } = file;
    switch (command) {
      case COMMANDS.listNodes:
        return this.choicesFor(file, signal);
      case COMMANDS.chooseNode:
        return this.chooseNode(file, argument, signal);
      case COMMANDS.showGraph:
        return this.windows.show(codebase, { view: 'explore', node: codebase.nodes.nodeOf(document.path) });
      case COMMANDS.showComparison:
        return this.windows.show(codebase, { view: 'compare' });
      case COMMANDS.showReach:
        return this.showReach(file, argument, signal);
      case COMMANDS.applyFix:
        if (typeof argument !== 'object' || argument === null)
          throw refusal('Choose a fix among the code actions.');
        return applyFix(codebase, argument as OfferedFix, signal);
      default:
        throw refusal(`There is no command '${command}'.`);
    }
  }

  private async choicesFor(
    { codebase, document: { path } }: OpenFile,
    signal: AbortSignal,
  ): Promise<NodeChoices> {
    const nodes = await codebase.service.call('editor/likely-nodes', { path }, { signal });
    return { nodes, current: codebase.nodes.nodeOf(path) ?? null };
  }

  private async chooseNode(file: OpenFile, named: unknown, signal: AbortSignal): Promise<void> {
    const { nodes } = await this.choicesFor(file, signal);
    if (named === undefined && !this.editor.canBeAsked)
      throw refusal(`Give the command one of these nodes: ${listOf(nodes, MOST_OFFERED)}.`);
    const choice =
      named === undefined
        ? await this.editor.choose('Which node?', [...nodes.slice(0, MOST_OFFERED), AUTOMATIC_CHOICE])
        : named;
    if (choice === undefined) return;
    if (choice === null || choice === AUTOMATIC_CHOICE) return file.codebase.chooseNode(undefined);
    const node = String(choice);
    if (!nodes.includes(node))
      throw refusal(`No node named ${node} is known.${didYouMean(closestName(node, nodes))}`);
    file.codebase.chooseNode(node);
  }

  private async showReach(
    { codebase, document }: OpenFile,
    name: unknown,
    signal: AbortSignal,
  ): Promise<void> {
    const { names, basis } = await codebase.reachOf(document.path, signal);
    const reach = names.find((each) => each.name === name);
    if (!reach) throw refusal(`${document.path} as it is saved does not have ${String(name)}.`);
    this.editor.tell(
      `${reach.name} reaches ${listOf(reach.nodes, MOST_OFFERED) || 'no known node'}. ${describeBasis(basis)}`,
    );
  }
}
