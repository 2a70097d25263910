/** The fourth door: the Language Server Protocol, on standard input and output. */
import {
  CodeActionKind,
  createConnection,
  DidChangeWorkspaceFoldersNotification,
  LSPErrorCodes,
  ResponseError,
  TextDocumentSyncKind,
} from 'vscode-languageserver/node';
import type * as Lsp from 'vscode-languageserver/node';
import { CANCELLED, failureOf } from '../../../src-shared/failure';
import { catwalkVersion } from '../../storage/installation';
import { Editor, withoutLinks } from './editor';
import { codeLenses, inlayHints } from './features/annotations';
import { completions, hover, signatureHelp } from './features/assistance';
import { codeActions } from './features/code-actions';
import { Commands } from './features/commands';
import { definition, references } from './features/navigation';
import { prepareRename, rename } from './features/rename';
import { documentSymbols, foldingRanges, workspaceSymbols } from './features/symbols';
import { COMMANDS } from './protocol';
import { Workspace, type OpenFile, type ServerOptions } from './workspace';

const capabilitiesFor = ({ can, encoding }: Editor): Lsp.ServerCapabilities => ({
  positionEncoding: encoding,
  // Whole texts cannot drift apart from the editor's, and a manifest is small.
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Full, save: true },
  definitionProvider: true,
  referencesProvider: true,
  hoverProvider: true,
  completionProvider: { triggerCharacters: ['$', '[', "'", '"', '.', '/'] },
  signatureHelpProvider: { triggerCharacters: ['(', ',', '>'] },
  documentSymbolProvider: true,
  workspaceSymbolProvider: true,
  foldingRangeProvider: true,
  inlayHintProvider: true,
  codeLensProvider: {},
  codeActionProvider: can.textDocument?.codeAction?.codeActionLiteralSupport
    ? { codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.Source] }
    : true,
  renameProvider: can.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
  executeCommandProvider: { commands: Object.values(COMMANDS) },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
});

/** Gives the work a signal for the token, and its failure the protocol's form. */
async function answer<Result>(
  token: Lsp.CancellationToken,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const stop = new AbortController();
  const { signal } = stop;
  if (token.isCancellationRequested) stop.abort();
  token.onCancellationRequested(() => stop.abort());
  try {
    signal.throwIfAborted();
    // Some work is shared with other requests, and goes on.
    const cancelled = new Promise<never>((_, reject) =>
      signal.addEventListener('abort', () => reject(signal.reason)),
    );
    return await Promise.race([work(signal), cancelled]);
  } catch (error) {
    const { code, message } = failureOf(error);
    if (code !== CANCELLED.code) throw new ResponseError(LSPErrorCodes.RequestFailed, withoutLinks(message));
    throw new ResponseError(
      signal.aborted ? LSPErrorCodes.RequestCancelled : LSPErrorCodes.ContentModified,
      message,
    );
  }
}

type Feature<Params, Result> = (file: OpenFile, params: Params, signal: AbortSignal) => Promise<Result>;

function listen(editor: Editor, workspace: Workspace): void {
  const { connection } = editor;
  const commands = new Commands(workspace, editor);
  /** A file that is not Puppet's gets null. `focusOn` is for questions that only the file in front is asked. */
  const about =
    <Params extends { textDocument: Lsp.TextDocumentIdentifier }, Result>(
      feature: Feature<Params, Result>,
      find: 'fileAt' | 'focusOn' = 'focusOn',
    ) =>
    (params: Params, token: Lsp.CancellationToken): Promise<Result | null> =>
      answer(token, async (signal) => {
        const file = await workspace[find](params.textDocument.uri);
        return file && !file.document.isReplaced ? feature(file, params, signal) : null;
      });

  connection.onDidOpenTextDocument(({ textDocument }) => workspace.open(textDocument));
  connection.onDidChangeTextDocument(({ textDocument, contentChanges }) => {
    for (const { text } of contentChanges.slice(-1)) workspace.change(textDocument, text);
  });
  connection.onDidSaveTextDocument(() => workspace.placeStrays());
  connection.onDidCloseTextDocument(({ textDocument }) => workspace.close(textDocument.uri));
  connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event: { added, removed } }) =>
    workspace.changeFolders(
      added.map(({ uri }) => uri),
      removed.map(({ uri }) => uri),
    ),
  );

  connection.onDefinition(about(definition));
  connection.onReferences(about(references));
  connection.onHover(about(hover));
  connection.onCompletion(about(completions));
  connection.onSignatureHelp(about(signatureHelp));
  connection.onCodeAction(about(codeActions));
  connection.onPrepareRename(about(prepareRename));
  connection.onRenameRequest(about(rename));
  connection.onDocumentSymbol(about(documentSymbols, 'fileAt'));
  connection.onFoldingRanges(about(foldingRanges, 'fileAt'));
  connection.onCodeLens(about(codeLenses, 'fileAt'));
  connection.languages.inlayHint.on(about(inlayHints, 'fileAt'));
  connection.onWorkspaceSymbol(({ query }, token) =>
    answer(token, (signal) => workspaceSymbols(workspace, query, signal)),
  );
  connection.onExecuteCommand((params, token) => answer(token, (signal) => commands.run(params, signal)));
}

/** The connection ends the process: on `exit`, at the end of the input, or when the editor is gone. */
export function serveEditor(options: ServerOptions): Promise<never> {
  const connection = createConnection(process.stdin, process.stdout);
  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    const editor = new Editor(connection, capabilities ?? {});
    const workspace = new Workspace(editor, options);
    workspace.changeFolders(workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []));
    process.on('unhandledRejection', (error) => editor.inBackground(Promise.reject(error)));
    process.on('exit', () => workspace.removeCopies());
    listen(editor, workspace);
    return {
      capabilities: capabilitiesFor(editor),
      serverInfo: { name: 'catwalk', version: catwalkVersion() },
    };
  });
  connection.listen();
  return new Promise(() => {});
}
