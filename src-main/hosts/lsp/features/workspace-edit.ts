/** From the texts that a proposal would give to the edits that make them. */
import { diffArrays } from 'diff';
import type * as Lsp from 'vscode-languageserver/node';
import type { PreviewedFile } from '../../../../src-shared/api/edits';
import { groupBy } from '../../../../src-shared/collections';
import type { Position } from '../../../../src-shared/diagnostic';
import { FailureError } from '../../../../src-shared/failure';
import type { Codebase } from '../codebase';
import type { Files } from '../files';
import { Lines } from '../lines';

export interface Move {
  readonly from: string;
  readonly to: string;
}

export const overtaken = (): FailureError =>
  new FailureError('changed-on-disk', 'The text has changed meanwhile, so nothing was changed.');

const wordsOf = (text: string): string[] => text.match(/\w+|\r\n|[^]/gu) ?? [];

function advanced({ line, column }: Position, text: string): Position {
  const rows = text.split('\n');
  const { length } = rows.at(-1) ?? '';
  return { line: line + rows.length - 1, column: (rows.length > 1 ? 1 : column) + length };
}

/** Small edits leave the cursor, the folds and the line ends as they are. */
function textEdits({ path, before, after }: PreviewedFile, lines: Lines): Lsp.TextEdit[] {
  const edits: { start: Position; end: Position; newText: string }[] = [];
  let position: Position = { line: 1, column: 1 };
  for (const { added, removed, value } of diffArrays(wordsOf(before), wordsOf(after))) {
    const [start, text] = [position, value.join('')];
    if (!added) position = advanced(position, text);
    if (!added && !removed) continue;
    const joined = edits.at(-1)?.end === start ? edits.pop() : undefined;
    edits.push({
      start: joined?.start ?? start,
      end: position,
      newText: (joined?.newText ?? '') + (added ? text : ''),
    });
  }
  const stray = before.search(/\r(?!\n)/);
  const { line } = advanced({ line: 1, column: 1 }, before.slice(0, stray));
  if (stray >= 0 && edits.some(({ end }) => end.line >= line))
    throw new FailureError(
      'unsupported-by-editor',
      `${path}:${line} has a carriage return by itself, and editors differ on whether that ends a line. Remove it first.`,
    );
  return edits.map(({ newText, ...range }) => ({ range: lines.range(range), newText }));
}

/** Links can give a file several names. It is edited where it is open, or else under one of them, so never twice. */
function onceForEachFile(
  previews: readonly PreviewedFile[],
  moves: readonly Move[],
  files: Files,
): PreviewedFile[] {
  const byFile = groupBy(previews, ({ path }) => files.identityOf(path));
  return [...byFile].flatMap(([identity, [first, ...others]]) => {
    const other = others.find(({ after }) => after !== first.after);
    if (other)
      throw new FailureError(
        'write-failed',
        `${first.path} and ${other.path} are one file, and would get different edits.`,
      );
    const open = files.documentsOf(first.path).map(({ path }) => path);
    // An editor takes only the text of the same name along when it moves a file.
    const moving = moves.find(({ from }) => files.identityOf(from) === identity)?.from;
    const leftBehind = moving && open.find((path) => path !== moving);
    if (leftBehind)
      throw new FailureError(
        'unsupported-by-editor',
        `${moving} would move, but is open as ${leftBehind}. Close that first.`,
      );
    return (open.length > 0 ? open : [moving ?? first.path]).map((path) => ({ ...first, path }));
  });
}

/** Refuses what the editor could only do by half. */
export function workspaceEdit(
  { editor, files }: Codebase,
  previews: readonly PreviewedFile[],
  moves: readonly Move[] = [],
): Lsp.WorkspaceEdit {
  const { documentChanges, resourceOperations = [] } = editor.can.workspace?.workspaceEdit ?? {};
  const need = (operation: Lsp.ResourceOperationKind, path: string): void => {
    if (documentChanges && resourceOperations.includes(operation)) return;
    throw new FailureError(
      'unsupported-by-editor',
      `This editor cannot ${operation} ${path} for Catwalk. Make the change in the workbench.`,
    );
  };

  const edited = onceForEachFile(previews, moves, files).map((preview): Lsp.TextDocumentEdit => {
    const document = files.documents.get(preview.path);
    const lines = new Lines(preview.before, editor.encoding);
    if (document && document.lines.text !== lines.text) throw overtaken();
    return {
      textDocument: { uri: files.uriOf(preview.path), version: document?.version ?? null },
      edits: textEdits(preview, document?.lines ?? lines),
    };
  });
  const created = previews
    .filter(({ path }) => !files.exists(path))
    .map(({ path }): Lsp.CreateFile => {
      need('create', path);
      return { kind: 'create', uri: files.uriOf(path) };
    });
  const moved = moves.map(({ from, to }): Lsp.RenameFile => {
    need('rename', from);
    return { kind: 'rename', oldUri: files.uriOf(from), newUri: files.uriOf(to) };
  });
  if (documentChanges) return { documentChanges: [...created, ...edited, ...moved] };
  return {
    changes: Object.fromEntries(
      edited.map(({ textDocument, edits }) => [textDocument.uri, edits as Lsp.TextEdit[]]),
    ),
  };
}
