/** Searches the whole codebase for definitions by name. */
import type { FoundDefinition } from '../../../src-shared/editor';
import { fuzzyFilter } from '../../../src-shared/fuzzy';
import { itemsFor } from './structure';
import { languageOf, type Workspace } from './workspace';

const MOST_FOUND = 200;

export function findDefinitions(workspace: Workspace, query: string): FoundDefinition[] {
  const all = workspace
    .paths()
    .filter((file) => languageOf(file) === 'manifest')
    .flatMap((file) =>
      (workspace.parse(file)?.program.definitions ?? [])
        .flatMap(itemsFor)
        .map(({ name, kind, nameRange }) => ({ name, kind, nameRange, file })),
    );
  return fuzzyFilter(all, query, ({ name }) => name).slice(0, MOST_FOUND);
}
