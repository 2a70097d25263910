import type { Caches } from './caches';
import { MemoryTree } from './memory-tree';
import { childOf, joinPath } from './paths';
import { byName, type Entry, type EntryKind, type Obstacle, type SourceTree } from './source-tree';

/** New contents by path; null deletes a file. */
export type Overlay = Readonly<Record<string, string | Uint8Array | null>>;

/** A tree with some files replaced, added or deleted: unsaved text, or a proposed fix. */
export class OverlayTree implements SourceTree {
  private readonly top: MemoryTree;
  private readonly deleted = new Set<string>();

  constructor(
    private readonly base: SourceTree,
    overlay: Overlay,
  ) {
    const written: [string, string | Uint8Array][] = [];
    for (const [path, data] of Object.entries(overlay)) {
      if (data === null) this.deleted.add(joinPath(path));
      else written.push([path, data]);
    }
    this.top = new MemoryTree(Object.fromEntries(written));
  }

  get caches(): Caches {
    return this.base.caches;
  }

  kind(path: string): EntryKind | undefined {
    return this.holderOf(path).kind(path);
  }

  list(path: string): readonly Entry[] | undefined {
    if (this.deleted.has(path) || this.top.kind(path) === 'file') return undefined;
    const above = this.top.list(path);
    const below = this.base.list(path);
    if (!below) return above;
    if (!above && this.deleted.size === 0) return below;
    const kept = below.filter(({ name }) => this.holderOf(childOf(path, name)) === this.base);
    return [...kept, ...(above ?? [])].sort(byName);
  }

  readBytes(path: string): Uint8Array | undefined {
    return this.holderOf(path).readBytes(path);
  }

  readText(path: string): string | undefined {
    return this.holderOf(path).readText(path);
  }

  contentId(path: string): string | undefined {
    return this.holderOf(path).contentId(path);
  }

  obstacle(path: string): Obstacle | undefined {
    return this.holderOf(path).obstacle(path);
  }

  linksIn(directory: string): ReadonlyMap<string, string> {
    const links = [...this.base.linksIn(directory)];
    return new Map(links.filter(([name]) => this.holderOf(childOf(directory, name)) === this.base));
  }

  /** Saving new text leaves a file's mode as it is. */
  isExecutable(path: string): boolean | undefined {
    return this.deleted.has(path) ? undefined : this.base.isExecutable(path);
  }

  private holderOf(path: string): SourceTree {
    return this.top.kind(path) || this.deleted.has(path) ? this.top : this.base;
  }
}
