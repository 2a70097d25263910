import { posix } from 'node:path';
import type { Entry, SourceTree } from '../../source';

/** All that Ruby can see of files. Paths are absolute and normal. */
export type GuestFiles = Pick<SourceTree, 'kind' | 'list' | 'readBytes'>;

/** Where the sandbox keeps Ruby's standard library and the stand-in for Puppet's API. */
export const LIBRARY_ROOT = '/catwalk';

/** Each file's offset and length in a pack. */
export type PackIndex = Readonly<Record<string, readonly [offset: number, length: number]>>;

/** Files that lie end to end in one buffer. */
export class PackedFiles implements GuestFiles {
  private readonly files: ReadonlyMap<string, readonly [number, number]>;

  constructor(
    index: PackIndex,
    private readonly slice: (offset: number, length: number) => Uint8Array,
  ) {
    this.files = new Map(Object.entries(index));
  }

  kind(path: string): Entry['kind'] | undefined {
    if (this.files.has(path)) return 'file';
    return posix.extname(path) !== '.rb' && this.list(path) ? 'directory' : undefined;
  }

  list(path: string): readonly Entry[] | undefined {
    const entries = new Map<string, Entry>();
    for (const file of this.files.keys()) {
      if (!file.startsWith(`${path}/`)) continue;
      const [name = '', below] = file.slice(path.length + 1).split('/');
      entries.set(name, { name, kind: below === undefined ? 'file' : 'directory' });
    }
    return entries.size > 0 ? [...entries.values()] : undefined;
  }

  readBytes(path: string): Uint8Array | undefined {
    const extent = this.files.get(path);
    return extent && this.slice(...extent);
  }
}

export const NO_FILES: GuestFiles = {
  kind: () => undefined,
  list: () => undefined,
  readBytes: () => undefined,
};

/** `library` at its own place, and `files` everywhere else. */
export function withLibrary(library: GuestFiles, files: GuestFiles): GuestFiles {
  const owner = (path: string): GuestFiles => (`${path}/`.startsWith(`${LIBRARY_ROOT}/`) ? library : files);
  return {
    kind: (path) => (path === '/' ? 'directory' : owner(path).kind(path)),
    list: (path) => owner(path).list(path),
    readBytes: (path) => owner(path).readBytes(path),
  };
}

/** A tree as Ruby sees it. `locate` gives the tree's path for one of Ruby's, if it has one. */
export function mounted(tree: SourceTree, locate: (path: string) => string | undefined): GuestFiles {
  const at =
    <T>(read: (path: string) => T) =>
    (path: string): T | undefined => {
      const inside = locate(path);
      return inside === undefined ? undefined : read(inside);
    };
  return {
    kind: at((path) => tree.kind(path)),
    list: at((path) => tree.list(path)),
    readBytes: at((path) => tree.readBytes(path)),
  };
}
