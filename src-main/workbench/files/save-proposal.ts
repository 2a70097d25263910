import type { Codebase } from '../../engine';
import { bytesOfString, contentIdOf } from '../../source';
import { FolderWriter } from './folder-writer';

/** Puppet's reading of files, by path. Null where there is no file. */
type Texts = Readonly<Record<string, string | null>>;

/**
 * Writes all of `after` or none, byte for byte as it was compiled. `before` has the texts that the edits were made
 * in: a file that no longer reads so refuses the whole.
 */
export function saveProposal(codebase: Codebase, { before, after }: { before: Texts; after: Texts }): void {
  const changes = Object.entries(after).map(([path, text]) => {
    const old = before[path] ?? null;
    return {
      path,
      data: text === null ? null : bytesOfString(text),
      baseId: old === null ? null : contentIdOf(bytesOfString(old)),
    };
  });
  if (changes.length === 0) return;
  new FolderWriter(codebase.root).write(changes);
  codebase.changed('disk');
}
