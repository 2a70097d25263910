import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { Caches } from './caches';
import { ConfinedTree } from './confined-tree';
import { DiskVolume, withSlashes } from './disk-volume';
import type { SourceTree } from './source-tree';

/** Absolute, with `/`, and without links as far as the path exists. */
export function realPathOf(nativePath: string): string {
  try {
    return withSlashes(realpathSync.native(nativePath));
  } catch {
    return withSlashes(resolve(nativePath));
  }
}

/** A folder on disk. Each answer is kept once given, so make a new tree to see later changes. */
export function folderTree(
  folder: string,
  allowRead: readonly string[] = [],
  caches = new Caches(),
): SourceTree {
  return new ConfinedTree(new DiskVolume(), realPathOf(folder), allowRead.map(realPathOf), caches);
}
