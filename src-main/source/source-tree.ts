import type { Caches } from './caches';

export type EntryKind = 'file' | 'directory';

export interface Entry {
  readonly name: string;
  readonly kind: EntryKind;
  /** Set for a link to a directory, which Ruby's `**` does not enter. */
  readonly isLinked?: true;
}

/** Why something that may well exist is reported as absent. */
export interface Obstacle {
  readonly reason: 'outside' | 'link-loop' | 'too-large' | 'unreadable' | 'missing-submodule';
  /** A whole sentence that names the path. */
  readonly message: string;
  /** For `outside`: the folder that the user would have to allow. */
  readonly folder?: string;
  /** For a file in Git LFS: its checksum, which tells it from other versions. */
  readonly version?: string;
}

/**
 * Read-only files: a folder, a git revision, unsaved text or a test fixture. A tree is a snapshot:
 * it gives the same answer each time it is asked, and never throws.
 *
 * Paths are normal (see `joinPath`) and relative to the codebase, whose root is `''`. Links are
 * followed. A path that is absolute or starts with `../` is absent unless it leads back
 * into the codebase or into a folder that the user allowed. Modules from the local repository appear
 * where r10k would deploy them, such as `modules/stdlib`.
 */
export interface SourceTree {
  /** Those of whoever opened the tree, for what is made from its files. */
  readonly caches: Caches;
  kind(path: string): EntryKind | undefined;
  /** Sorted by name. Undefined unless `path` is a directory. */
  list(path: string): readonly Entry[] | undefined;
  readBytes(path: string): Uint8Array | undefined;
  /** As Puppet reads it, with no byte lost (see `stringOfBytes`), not even a byte order mark. */
  readText(path: string): string | undefined;
  /** Equal ids mean equal bytes, in any two trees: the key for caches. */
  contentId(path: string): string | undefined;
  obstacle(path: string): Obstacle | undefined;
  /** The links in a directory, by name, each with its target as written. Those that lead nowhere are among them. */
  linksIn(directory: string): ReadonlyMap<string, string>;
  /** The only part of a file's mode that git keeps. Undefined where the storage has no such bit. */
  isExecutable(path: string): boolean | undefined;
}

/** Differs where two files do, as far as that can be told even of one that cannot be read. */
export const versionOf = (tree: SourceTree, path: string): string | undefined =>
  tree.contentId(path) ?? tree.obstacle(path)?.version;

export const byName = (a: Entry, b: Entry): number => (a.name < b.name ? -1 : a.name > b.name ? 1 : 0);
