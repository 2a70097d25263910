import { Caches } from './caches';
import { Content } from './content';
import { baseName, joinPath, parentOf } from './paths';
import { byName, type Entry, type EntryKind, type SourceTree } from './source-tree';

/** Files held in memory, by path. Directories are implied. */
export class MemoryTree implements SourceTree {
  private readonly files = new Map<string, Content>();
  private readonly directories = new Map<string, Entry[]>([['', []]]);

  constructor(
    files: Readonly<Record<string, string | Uint8Array>> = {},
    readonly caches = new Caches(),
  ) {
    for (const [given, data] of Object.entries(files)) {
      const path = joinPath(given);
      if (!this.files.has(path)) this.enter(path, 'file');
      this.files.set(path, Content.of(data));
    }
    for (const entries of this.directories.values()) entries.sort(byName);
  }

  kind(path: string): EntryKind | undefined {
    if (this.files.has(path)) return 'file';
    return this.directories.has(path) ? 'directory' : undefined;
  }

  list(path: string): readonly Entry[] | undefined {
    return this.directories.get(path);
  }

  readBytes(path: string): Uint8Array | undefined {
    return this.files.get(path)?.bytes;
  }

  readText(path: string): string | undefined {
    return this.files.get(path)?.text;
  }

  contentId(path: string): string | undefined {
    return this.files.get(path)?.id;
  }

  obstacle(): undefined {
    return undefined;
  }

  linksIn(): ReadonlyMap<string, string> {
    return new Map();
  }

  isExecutable(): undefined {
    return undefined;
  }

  private enter(path: string, kind: EntryKind): void {
    const parent = parentOf(path);
    if (!this.directories.has(parent)) {
      this.directories.set(parent, []);
      if (parent !== '/') this.enter(parent, 'directory');
    }
    this.directories.get(parent)?.push({ name: baseName(path), kind });
  }
}
