import type * as Lsp from 'vscode-languageserver/node';
import type { Params } from '../../../../src-shared/api';
import type { OpenFile } from '../workspace';

/** With the file's node. It is answered at once, and without the node's compile unless that is there already. */
export function cursorAt(
  { codebase: { nodes }, document }: OpenFile,
  position: Lsp.Position,
): Params<'editor/hover'> {
  const { path, lines } = document;
  return {
    path,
    position: lines.fromClient(position),
    node: nodes.nodeOf(path),
    atOnce: !nodes.compiledFor(path),
  };
}

/** Only an answer that turns out to need the node's compile waits for it, and not for long. */
export async function askSoon<Answer extends { provisional?: true }>(
  file: OpenFile,
  position: Lsp.Position,
  signal: AbortSignal,
  ask: (cursor: Params<'editor/hover'>) => Promise<Answer | null>,
): Promise<Answer | null> {
  const first = await ask(cursorAt(file, position));
  const isWorthAskingAgain =
    first?.provisional && (await file.codebase.nodes.soonCompiledFor(file.document.path, signal));
  return isWorthAskingAgain ? ask(cursorAt(file, position)) : first;
}
