import type { Caches } from './caches';
import { MemoryTree } from './memory-tree';
import { childOf, parentOf } from './paths';
import { byName, type Entry, type EntryKind, type Obstacle, type SourceTree } from './source-tree';

/** A tree with other trees in place of some of its directories, by path: stored modules where r10k would put them. */
export class MountedTree implements SourceTree {
  /** Supplies the directories that lead to the mounts. */
  private readonly scaffold: MemoryTree;

  constructor(
    private readonly base: SourceTree,
    private readonly mounts: ReadonlyMap<string, SourceTree>,
  ) {
    this.scaffold = new MemoryTree(
      Object.fromEntries([...mounts.keys()].map((at) => [childOf(at, '-'), ''])),
    );
  }

  get caches(): Caches {
    return this.base.caches;
  }

  kind(path: string): EntryKind | undefined {
    if (this.scaffold.kind(path) === 'directory') return 'directory';
    const [tree, inner] = this.locate(path);
    return tree.kind(inner);
  }

  list(path: string): readonly Entry[] | undefined {
    const [tree, inner] = this.locate(path);
    const own = tree.list(inner);
    const added = tree === this.base ? this.scaffold.list(path) : undefined;
    if (!added) return own;
    const names = new Set(added.map(({ name }) => name));
    return [...(own ?? []).filter(({ name }) => !names.has(name)), ...added].sort(byName);
  }

  readBytes(path: string): Uint8Array | undefined {
    const [tree, inner] = this.locate(path);
    return tree.readBytes(inner);
  }

  readText(path: string): string | undefined {
    const [tree, inner] = this.locate(path);
    return tree.readText(inner);
  }

  contentId(path: string): string | undefined {
    const [tree, inner] = this.locate(path);
    return tree.contentId(inner);
  }

  obstacle(path: string): Obstacle | undefined {
    const [tree, inner] = this.locate(path);
    return tree.obstacle(inner);
  }

  linksIn(directory: string): ReadonlyMap<string, string> {
    const [tree, inner] = this.locate(directory);
    return tree.linksIn(inner);
  }

  isExecutable(path: string): boolean | undefined {
    const [tree, inner] = this.locate(path);
    return tree.isExecutable(inner);
  }

  private locate(path: string): [tree: SourceTree, inner: string] {
    for (let at = path; at !== '' && at !== '/'; at = parentOf(at)) {
      const mounted = this.mounts.get(at);
      if (mounted) return [mounted, path.slice(at.length + 1)];
    }
    return [this.base, path];
  }
}
