import { MAX_FILE_BYTES, type Content } from './content';
import type { EntryKind, Obstacle } from './source-tree';

export type StoredKind = EntryKind | 'link' | 'missing-submodule';

/**
 * Raw storage under a `ConfinedTree`: the disk, or a commit. It knows nothing of confinement and follows
 * no links. Paths are absolute, with `/`, and hold no link before their last name.
 */
export interface Volume {
  kind(path: string): StoredKind | undefined;
  names(directory: string): Iterable<string>;
  linkTarget(path: string): string | undefined;
  isExecutable(file: string): boolean | undefined;
  read(file: string): Content | Unreadable;
  /** The content id, where it is known without reading. */
  knownId(file: string): string | undefined;
}

export interface Unreadable {
  reason: Obstacle['reason'];
  /** Completes a sentence that starts with the path. */
  predicate: string;
  version?: Obstacle['version'];
}

export const TOO_LARGE: Unreadable = {
  reason: 'too-large',
  predicate: `is larger than ${MAX_FILE_BYTES / 2 ** 20} MB, the most that Catwalk reads`,
};
