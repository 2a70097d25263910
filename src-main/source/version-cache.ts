import { LRUCache } from 'lru-cache';

/** Enough for both sides of a comparison, unsaved text and a trial fix. Each keystroke makes another. */
const VERSIONS_KEPT = 4;

interface Version<Item> {
  readonly id: string;
  readonly item: Item;
  readonly size: number;
}

/** What was made from files' contents, for only the latest few versions of each file. */
export class VersionCache<Item> {
  /** Each file's most recently used version is first. */
  private readonly files: LRUCache<string, Version<Item>[]>;

  constructor(maxSize: number) {
    this.files = new LRUCache({
      maxSize,
      sizeCalculation: (versions) => versions.reduce((sum, { size }) => sum + size, 0),
    });
  }

  get(file: string, id: string): Item | undefined {
    const versions = this.files.get(file) ?? [];
    const position = versions.findIndex((version) => version.id === id);
    if (position > 0) versions.unshift(...versions.splice(position, 1));
    return position < 0 ? undefined : versions[0]?.item;
  }

  add(file: string, id: string, item: Item, size: number): void {
    this.files.set(file, [{ id, item, size }, ...(this.files.get(file) ?? [])].slice(0, VERSIONS_KEPT));
  }
}
