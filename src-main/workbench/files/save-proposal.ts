import type { TextVersions } from '../../../src-shared/api/apply';
import type { Codebase } from '../../engine';
import { bytesOfString, contentIdOf } from '../../source';
import { FolderWriter, type FileChange } from './folder-writer';

/** Puppet's reading of files, by path. Null where there is no file. */
type Texts = Readonly<Record<string, string | null>>;

export const idOfText = (text: string | null): string | null =>
  text === null ? null : contentIdOf(bytesOfString(text));

export const changeOf = (path: string, { before, after }: TextVersions): FileChange => ({
  path,
  data: after === null ? null : bytesOfString(after),
  baseId: idOfText(before),
});

/**
 * Writes all of `after` or none, byte for byte as it was compiled. `before` has the texts that the edits were made
 * in: a file that no longer reads so refuses the whole.
 */
export function saveProposal(codebase: Codebase, { before, after }: { before: Texts; after: Texts }): void {
  const changes = Object.entries(after).map(([path, text]) =>
    changeOf(path, { before: before[path] ?? null, after: text }),
  );
  if (changes.length === 0) return;
  new FolderWriter(codebase.root).write(changes);
  codebase.changed('disk');
}
