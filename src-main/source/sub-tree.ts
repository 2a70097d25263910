import type { Caches } from './caches';
import { joinPath } from './paths';
import type { Entry, EntryKind, Obstacle, SourceTree } from './source-tree';

/** One directory of a tree, as a tree of its own. */
export class SubTree implements SourceTree {
  constructor(
    private readonly base: SourceTree,
    private readonly directory: string,
  ) {}

  get caches(): Caches {
    return this.base.caches;
  }

  kind(path: string): EntryKind | undefined {
    return this.base.kind(joinPath(this.directory, path));
  }

  list(path: string): readonly Entry[] | undefined {
    return this.base.list(joinPath(this.directory, path));
  }

  readBytes(path: string): Uint8Array | undefined {
    return this.base.readBytes(joinPath(this.directory, path));
  }

  readText(path: string): string | undefined {
    return this.base.readText(joinPath(this.directory, path));
  }

  contentId(path: string): string | undefined {
    return this.base.contentId(joinPath(this.directory, path));
  }

  obstacle(path: string): Obstacle | undefined {
    return this.base.obstacle(joinPath(this.directory, path));
  }

  linksIn(directory: string): ReadonlyMap<string, string> {
    return this.base.linksIn(joinPath(this.directory, directory));
  }

  isExecutable(path: string): boolean | undefined {
    return this.base.isExecutable(joinPath(this.directory, path));
  }
}
