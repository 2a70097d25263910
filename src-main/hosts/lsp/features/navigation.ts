import type * as Lsp from 'vscode-languageserver/node';
import type { Location } from '../../../../src-shared/editor';
import type { OpenFile } from '../workspace';
import { askSoon, cursorAt } from './cursor';

function toClient({ codebase }: OpenFile, locations: readonly Location[] = []): Promise<Lsp.Location[]> {
  const view = codebase.files.viewer();
  return Promise.all(
    locations.map(async (location) => {
      const { uri, lines } = await view(location.file);
      return { uri, range: lines.range(location) };
    }),
  );
}

export async function definition(
  file: OpenFile,
  { position }: Lsp.DefinitionParams,
  signal: AbortSignal,
): Promise<Lsp.Location[]> {
  const found = await askSoon(file, position, signal, (cursor) =>
    file.codebase.service.call('editor/definition', cursor, { signal }),
  );
  return toClient(file, found?.locations);
}

export async function references(
  file: OpenFile,
  { position, context }: Lsp.ReferenceParams,
  signal: AbortSignal,
): Promise<Lsp.Location[]> {
  const cursor = { ...cursorAt(file, position), atOnce: true };
  const found = await file.codebase.service.call('editor/references', cursor, { signal });
  const isWanted = ({ declares }: Location): boolean => context?.includeDeclaration !== false || !declares;
  return toClient(file, found?.locations.filter(isWanted));
}
