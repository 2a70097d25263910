import { LRUCache } from 'lru-cache';
import type { Caches } from '../caches';
import { Content, MAX_FILE_BYTES } from '../content';
import { baseName, parentOf } from '../paths';
import { TOO_LARGE, type Unreadable } from '../volume';
import { readBlobs } from './blobs';
import { objectFormatOf } from './conversion';
import { DIRECTORY_MODE, EXECUTABLE_MODE, LINK_MODE, SUBMODULE_MODE } from './modes';
import { runGitSync, type GitOptions } from './run-git';

export interface GitEntry {
  path: string;
  kind: 'file' | 'directory' | 'link' | 'submodule';
  id: string;
  size: number;
  isExecutable: boolean;
  /** The commit names it, but the repository lacks it. */
  isMissing: boolean;
  /** Its place in the commit's listing, where neighbours belong to the same module. */
  index: number;
}

const KINDS: Readonly<Record<string, GitEntry['kind']>> = {
  [DIRECTORY_MODE]: 'directory',
  [LINK_MODE]: 'link',
  [SUBMODULE_MODE]: 'submodule',
};

/** A commit can be crafted to hold names that no checkout could. */
const NO_REAL_NAME = /(^|\/)\.{0,2}(\/|$)/;

/** Starting git from a large process costs as much as reading a thousand files, so one read brings its neighbours along. */
const NEIGHBOURS = 3000;
const MAX_BATCH_BYTES = 16 * 1024 * 1024;
const MAX_NEIGHBOUR_BYTES = 256 * 1024;
const RARELY_READ = /(^|\/)(spec|tests?|examples|docs?|locales|\.[^/]+)\/|\.(md|png|jpg|gz|jar)$/;

/** Shared by all revisions, so a second one reads only what differs. */
const blobs = (): LRUCache<string, Content> =>
  new LRUCache({
    maxSize: 2 * MAX_FILE_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length + 200,
  });

/** A content id is a blob's id in a SHA-1 repository. */
export const asContentId = (blobId: string): string | undefined =>
  objectFormatOf(blobId) === 'sha1' ? blobId : undefined;

/** The files of one commit, by their path in its repository, read without a checkout. */
export class CommitFiles {
  private readonly byPath = new Map<string, GitEntry>();
  private readonly children = new Map<string, string[]>([['', []]]);
  private readonly blobs: LRUCache<string, Content>;
  readonly entries: GitEntry[] = [];

  private constructor(
    /** Any folder in which git finds the repository. */
    readonly repository: string,
    listing: string,
    readonly caches: Caches,
    private readonly options: GitOptions,
  ) {
    this.blobs = caches.of(blobs);
    for (const line of listing.split('\0')) {
      const tab = line.indexOf('\t');
      if (tab < 0 || NO_REAL_NAME.test(line.slice(tab + 1))) continue;
      const [mode = '', , id = '', size] = line.slice(0, tab).split(/ +/);
      const kind = KINDS[mode] ?? 'file';
      this.add({
        path: line.slice(tab + 1),
        kind,
        id,
        size: Number(size) || 0,
        isExecutable: mode === EXECUTABLE_MODE,
        isMissing: size === 'BAD',
        index: this.entries.length,
      });
    }
  }

  /** Undefined if the repository does not have that commit. */
  static of(
    repository: string,
    commit: string,
    caches: Caches,
    options: GitOptions = {},
  ): CommitFiles | undefined {
    const args = ['ls-tree', '-r', '-t', '-l', '-z', '--full-tree', '--end-of-options', commit] as const;
    const { ok, stdout } = runGitSync(repository, args, options);
    return ok ? new CommitFiles(repository, stdout.toString(), caches, options) : undefined;
  }

  entry(path: string): GitEntry | undefined {
    return this.byPath.get(path);
  }

  names(directory: string): readonly string[] {
    return this.children.get(directory) ?? [];
  }

  read(entry: GitEntry): Content | Unreadable {
    if (entry.size > MAX_FILE_BYTES) return TOO_LARGE;
    if (!this.blobs.has(entry.id)) this.fetch([...this.neighboursOf(entry), entry]);
    return this.blobs.get(entry.id) ?? { reason: 'unreadable', predicate: "is missing from git's objects" };
  }

  private add(entry: GitEntry): void {
    this.entries.push(entry);
    this.byPath.set(entry.path, entry);
    this.children.get(parentOf(entry.path))?.push(baseName(entry.path));
    if (entry.kind === 'directory') this.children.set(entry.path, []);
  }

  private neighboursOf({ index, path: wanted }: GitEntry): GitEntry[] {
    const readsAll = RARELY_READ.test(wanted);
    let bytes = 0;
    return this.entries
      .slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS)
      .filter(({ kind, size }) => (kind === 'file' || kind === 'link') && size <= MAX_NEIGHBOUR_BYTES)
      .filter(
        ({ id, path, isMissing }) =>
          !isMissing && !this.blobs.has(id) && (readsAll || !RARELY_READ.test(path)),
      )
      .sort((one, other) => Math.abs(one.index - index) - Math.abs(other.index - index))
      .filter(({ size }) => (bytes += size) <= MAX_BATCH_BYTES);
  }

  private fetch(entries: readonly GitEntry[]): void {
    const ids = entries.map(({ id }) => id);
    for (const [id, bytes] of readBlobs(this.repository, ids, this.options))
      this.blobs.set(id, new Content(bytes, asContentId(id)));
  }
}
