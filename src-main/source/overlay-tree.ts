import type { Caches } from './caches';
import type { Links } from './links';
import { MemoryTree } from './memory-tree';
import { childOf, joinPath } from './paths';
import { byName, type Entry, type EntryKind, type Obstacle, type SourceTree } from './source-tree';

/** New contents by path; null deletes a file. */
export type Overlay = Readonly<Record<string, string | Uint8Array | null>>;

/** A tree with some files replaced, added or deleted: unsaved text, or a proposed fix. */
export class OverlayTree implements SourceTree {
  private readonly top: MemoryTree;
  private readonly deleted = new Set<string>();
  /** The paths that are written, by the file that each leads to. */
  private readonly writtenAt = new Map<string, string>();

  constructor(
    private readonly base: SourceTree,
    overlay: Overlay,
    /** Those of `base`. With them a file has its new contents under each of its names, as it will once saved. */
    private readonly links?: Links,
  ) {
    const written: [string, string | Uint8Array][] = [];
    for (const [path, data] of Object.entries(overlay)) {
      if (data === null) this.deleted.add(joinPath(path));
      else written.push([path, data]);
    }
    this.top = new MemoryTree(Object.fromEntries(written));
    if (links) for (const [path] of written) this.writtenAt.set(links.endOf(joinPath(path)), joinPath(path));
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
    return this.contentOf(path, 'readBytes');
  }

  readText(path: string): string | undefined {
    return this.contentOf(path, 'readText');
  }

  contentId(path: string): string | undefined {
    return this.contentOf(path, 'contentId');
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

  private contentOf<Form extends 'readBytes' | 'readText' | 'contentId'>(
    path: string,
    form: Form,
  ): ReturnType<SourceTree[Form]> {
    const holder = this.holderOf(path);
    const alias = holder === this.base && this.links ? this.writtenAt.get(this.links.endOf(path)) : undefined;
    return (alias === undefined ? holder[form](path) : this.top[form](alias)) as ReturnType<SourceTree[Form]>;
  }

  private holderOf(path: string): SourceTree {
    return this.top.kind(path) || this.deleted.has(path) ? this.top : this.base;
  }
}
