import type { Caches } from './caches';
import type { Entry, EntryKind, Obstacle, SourceTree } from './source-tree';

/**
 * Every question that was put to a tree, with its answer; null is "not there". Plain data (it
 * survives `structuredClone`). Work done on a tree stays right while all these answers hold.
 */
export interface ReadSet {
  /** Paths whose existence was asked about. */
  readonly kinds: ReadonlyMap<string, EntryKind | null>;
  /** Content ids of the files that were read, or looked for. */
  readonly files: ReadonlyMap<string, string | null>;
  /** Directories that were listed, each with its names in one string. */
  readonly listings: ReadonlyMap<string, string | null>;
  /** The answers to the rarer questions. */
  readonly details: Readonly<Record<Detail, ReadonlyMap<string, string>>>;
}

const DETAILS = {
  obstacle: (tree, path) => JSON.stringify(tree.obstacle(path) ?? null),
  links: (tree, path) => JSON.stringify([...tree.linksIn(path)]),
  mode: (tree, path) => String(tree.isExecutable(path)),
} satisfies Record<string, (tree: SourceTree, path: string) => string>;

type Detail = keyof typeof DETAILS;

const listings = new WeakMap<readonly Entry[], string>();

function listingOf(entries: readonly Entry[] | undefined): string | null {
  if (!entries) return null;
  const listing =
    listings.get(entries) ??
    entries
      .map(({ name, kind, isLinked }) => (kind === 'file' ? name : `${name}/${isLinked ? '@' : ''}`))
      .join('\0');
  listings.set(entries, listing);
  return listing;
}

/** Passes every question on to another tree and notes the answer. Recorders nest. */
export class RecordingTree implements SourceTree {
  private readonly kinds = new Map<string, EntryKind | null>();
  private readonly files = new Map<string, string | null>();
  private readonly listings = new Map<string, string | null>();
  private readonly details: Record<Detail, Map<string, string>> = {
    obstacle: new Map(),
    links: new Map(),
    mode: new Map(),
  };

  /** A live view: it grows as the tree is used. */
  readonly readSet: ReadSet = {
    kinds: this.kinds,
    files: this.files,
    listings: this.listings,
    details: this.details,
  };

  constructor(private base: SourceTree) {}

  /** If `tree` gives all the answers so far, carries on with that tree. */
  moveTo(tree: SourceTree): boolean {
    if (tree !== this.base && !stillValid(this.readSet, tree)) return false;
    this.base = tree;
    return true;
  }

  get caches(): Caches {
    return this.base.caches;
  }

  kind(path: string): EntryKind | undefined {
    const known = this.kinds.get(path);
    if (known !== undefined) return known ?? undefined;
    const kind = this.base.kind(path);
    this.kinds.set(path, kind ?? null);
    return kind;
  }

  list(path: string): readonly Entry[] | undefined {
    const entries = this.base.list(path);
    if (!this.listings.has(path)) this.listings.set(path, listingOf(entries));
    return entries;
  }

  readBytes(path: string): Uint8Array | undefined {
    return this.contentId(path) === undefined ? undefined : this.base.readBytes(path);
  }

  readText(path: string): string | undefined {
    return this.contentId(path) === undefined ? undefined : this.base.readText(path);
  }

  contentId(path: string): string | undefined {
    const known = this.files.get(path);
    if (known !== undefined) return known ?? undefined;
    const id = this.base.contentId(path);
    this.files.set(path, id ?? null);
    return id;
  }

  obstacle(path: string): Obstacle | undefined {
    this.note('obstacle', path);
    return this.base.obstacle(path);
  }

  linksIn(directory: string): ReadonlyMap<string, string> {
    this.note('links', directory);
    return this.base.linksIn(directory);
  }

  isExecutable(path: string): boolean | undefined {
    this.note('mode', path);
    return this.base.isExecutable(path);
  }

  private note(detail: Detail, path: string): void {
    if (!this.details[detail].has(path)) this.details[detail].set(path, DETAILS[detail](this.base, path));
  }
}

/**
 * Whether `tree` gives every recorded answer again. It asks each question, so when `tree` is itself
 * recording, checking a cache entry also replays the reads behind it.
 */
export function stillValid(readSet: ReadSet, tree: SourceTree): boolean {
  for (const [path, id] of readSet.files) if ((tree.contentId(path) ?? null) !== id) return false;
  for (const [path, kind] of readSet.kinds) if ((tree.kind(path) ?? null) !== kind) return false;
  for (const [path, names] of readSet.listings) if (listingOf(tree.list(path)) !== names) return false;
  for (const detail of Object.keys(DETAILS) as Detail[])
    for (const [path, answer] of readSet.details[detail])
      if (DETAILS[detail](tree, path) !== answer) return false;
  return true;
}
