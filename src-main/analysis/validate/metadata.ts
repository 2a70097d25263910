import { listOf } from '../../../src-shared/wording';
import type { Diagnostic } from '../../../src-shared/diagnostic';
import { HieraError, readDataFile } from '../../hiera';
import type { Workspace } from '../editor/workspace';
import type { ListedFile } from './files';

const REQUIRED = ['source', 'author', 'version', 'license', 'dependencies'];

/** Puppet loads a module whose `metadata.json` is empty or unreadable, but not one where it is incomplete. */
export function faultsInMetadata({ path, module, isOwn }: ListedFile, { tree }: Workspace): Diagnostic[] {
  let entries;
  try {
    entries = readDataFile(tree, path, 'json')?.entries;
  } catch (error) {
    if (!(error instanceof HieraError)) throw error;
  }
  if (!entries?.size) return [];
  const lacking = REQUIRED.filter((name) => (entries.get(name) ?? null) === null);
  if (lacking.length === 0) return [];
  const message = `Puppet ignores the module '${module?.name}', since its metadata.json lacks ${listOf(lacking, Infinity)}.`;
  return [
    { severity: isOwn ? 'error' : 'warning', code: 'ignored-module', message, file: path, related: [] },
  ];
}
