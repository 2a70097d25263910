import { FoldingRangeKind, SymbolKind as Kind } from 'vscode-languageserver/node';
import type * as Lsp from 'vscode-languageserver/node';
import { uniqueBy } from '../../../../src-shared/collections';
import type { OutlineItem, SymbolKind } from '../../../../src-shared/editor';
import { isPuppetfile } from '../document';
import type { OpenFile, Workspace } from '../workspace';
import { outlineOfPins } from './puppetfile';

/** Each names a kind of symbol and a kind of completion, among those that every client knows. */
export const KINDS = {
  class: 'Class',
  define: 'Constructor',
  node: 'Module',
  function: 'Function',
  type: 'Interface',
  resource: 'Field',
  parameter: 'Property',
  variable: 'Variable',
  key: 'Property',
} as const satisfies Record<SymbolKind, string>;

export async function documentSymbols(
  file: OpenFile,
  _: Lsp.DocumentSymbolParams,
  signal: AbortSignal,
): Promise<Lsp.DocumentSymbol[] | Lsp.SymbolInformation[]> {
  const { service, editor } = file.codebase;
  const { uri, path, lines } = file.document;
  const outline = isPuppetfile(path)
    ? await outlineOfPins(file, signal)
    : (await service.call('editor/structure', { path }, { signal })).outline;
  // A half-typed definition has no name yet, and VS Code refuses a whole outline for that.
  const named = (items: readonly OutlineItem[]): OutlineItem[] =>
    items.filter(({ name }) => name.trim() !== '');

  const nested = ({ name, detail, kind, range, nameRange, children }: OutlineItem): Lsp.DocumentSymbol => ({
    name,
    detail,
    kind: Kind[KINDS[kind]],
    range: lines.range(range),
    selectionRange: lines.range(nameRange),
    children: named(children).map(nested),
  });
  const flat = (items: readonly OutlineItem[], containerName?: string): Lsp.SymbolInformation[] =>
    named(items).flatMap(({ name, kind, range, children }) => [
      { name, kind: Kind[KINDS[kind]], location: { uri, range: lines.range(range) }, containerName },
      ...flat(children, name),
    ]);
  return editor.can.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport
    ? named(outline).map(nested)
    : flat(outline);
}

export async function foldingRanges(
  { codebase, document: { path } }: OpenFile,
  _: Lsp.FoldingRangeParams,
  signal: AbortSignal,
): Promise<Lsp.FoldingRange[] | null> {
  const { folds } = await codebase.service.call('editor/structure', { path }, { signal });
  // An empty list would take the place of the editor's own folding, as of YAML.
  if (folds.length === 0) return null;
  return folds.map(({ firstLine, lastLine, isComment }) => ({
    startLine: firstLine - 1,
    endLine: lastLine - 1,
    kind: isComment ? FoldingRangeKind.Comment : undefined,
  }));
}

export async function workspaceSymbols(
  workspace: Workspace,
  query: string,
  signal: AbortSignal,
): Promise<Lsp.SymbolInformation[]> {
  const found = (await workspace.allCodebases()).map(async ({ service, files }) => {
    const view = files.viewer();
    const definitions = await service.call('editor/find-definitions', { query }, { signal });
    return Promise.all(
      definitions.map(async ({ name, kind, file, nameRange }) => {
        const { uri, lines } = await view(file);
        return { name, kind: Kind[KINDS[kind]], location: { uri, range: lines.range(nameRange) } };
      }),
    );
  });
  // A workspace's folder and a codebase inside it may both be open.
  return uniqueBy((await Promise.all(found)).flat(), ({ location }) => JSON.stringify(location));
}
