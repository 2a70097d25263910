import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FailureError } from '../../src-shared/failure';
import { filesBelow, folderTree, type SourceTree } from '../source';
import { renamePatiently } from '../storage/atomic-write';
import { attempt, onDisk } from '../storage/disk-errors';
import type { Home } from '../storage/home';
import { Store } from '../storage/store';
import { isExactRelease, keyOf, type FetchableSource, type ForgeSource } from './pin';
import { isExactVersion, newestFirst, satisfies } from './versions';

/** Part of the folder's name, so that a later format can lie beside this one. */
const FORMAT = 1;

export const DAY_MS = 24 * 60 * 60 * 1000;

/** What a pin stood for when it was fetched. */
export interface PinRecord {
  key: string;
  checksum: string;
  name: string;
  /** Only for a release of the user's own Forge, or one that the user added. */
  slug?: string | undefined;
  /** A version, a commit or an archive's SHA-256. */
  resolved: string;
  /** Whether fetching it again could give something else. */
  moving: boolean;
  origin: string;
  /** Milliseconds since 1970. */
  at: number;
}

/** Names that would lead elsewhere on some system. */
const UNSAFE_PATH = process.platform === 'win32' ? /(^|\/)\.{0,2}(\/|$)|[\\:]/ : /(^|\/)\.{0,2}(\/|$)/;

/** A module's files by their path inside it, without the copies of other modules that its tests use. */
export const moduleFiles = (tree: SourceTree, folder: string): string[] =>
  filesBelow(tree, folder, (path) => !/(^|\/)spec\/fixtures\/modules$/.test(path)).map((path) =>
    path.slice(folder === '' ? 0 : folder.length + 1),
  );

function checksumOf(files: ReadonlyMap<string, Uint8Array>): string {
  const hash = createHash('sha256');
  for (const [path, bytes] of files) hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  return hash.digest('hex');
}

function contentsOf(tree: SourceTree, folder: string): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  for (const path of moduleFiles(tree, folder)) {
    const whole = folder === '' ? path : `${folder}/${path}`;
    const bytes = tree.readBytes(whole);
    if (bytes && !UNSAFE_PATH.test(path)) files.set(path, bytes);
    else
      throw new FailureError(
        'bad-module',
        tree.obstacle(whole)?.message ?? `'${path}' is not a safe name for a file.`,
      );
  }
  return files;
}

/**
 * Modules, each in a folder named by the checksum of its files, and the pins that lead to them. A module is
 * built in a scratch folder and renamed into place before its pin is written. So nothing is ever half
 * there, and two processes can install at once without a lock.
 */
export class ModuleRepository {
  readonly folder: string;
  private readonly pins: Store<PinRecord>;

  constructor(home: Home) {
    this.folder = home.path('modules', `v${FORMAT}`);
    this.pins = new Store(join(this.folder, 'pins'));
  }

  /** It changes whenever a module is installed or pruned. */
  get pinsFolder(): string {
    return this.pins.folder;
  }

  /** The stored module for a pin. It asks no server. */
  find(source: FetchableSource): PinRecord | undefined {
    const sources =
      source.kind === 'forge' && source.forge ? [source, { ...source, forge: undefined }] : [source];
    const isStored = (record: PinRecord | undefined): boolean =>
      !!record && existsSync(this.placeOf(record.checksum));
    const remembered = sources.map((each) => this.pins.get(keyOf(each))).find(isStored);
    if (remembered || source.kind !== 'forge') return remembered;
    if (isExactRelease(source) || source.version === 'latest' || source.sha256) return undefined;
    const fitting = this.records()
      .filter(
        ({ slug, resolved }) =>
          slug === source.slug && (!source.version || satisfies(resolved, source.version)),
      )
      .sort((a, b) => newestFirst(a.resolved, b.resolved))
      .find(isStored);
    return fitting && { ...fitting, moving: true };
  }

  /** The stored release that is most like the one pinned: of its major version if there is one, and then the next newer. */
  nearest({ slug, version = '' }: ForgeSource): PinRecord | undefined {
    const stored = this.records()
      .filter((record) => record.slug === slug && existsSync(this.placeOf(record.checksum)))
      .sort((a, b) => newestFirst(a.resolved, b.resolved));
    const majorOf = (text: string): string | undefined => /\d+/.exec(text)?.[0];
    const sameMajor = stored.filter(({ resolved }) => majorOf(resolved) === majorOf(version));
    const choices = sameMajor.length > 0 ? sameMajor : stored;
    const newer = isExactVersion(version)
      ? choices.filter(({ resolved }) => newestFirst(resolved, version) < 0)
      : [];
    return newer.at(-1) ?? choices[0];
  }

  remember(source: FetchableSource, record: Omit<PinRecord, 'key' | 'at'>): PinRecord {
    const whole = { ...record, key: keyOf(source), at: Date.now() };
    this.pins.set(whole.key, whole);
    return whole;
  }

  records(): PinRecord[] {
    return this.pins.values();
  }

  checksums(): string[] {
    return (attempt(() => readdirSync(join(this.folder, 'store'))) ?? []).filter((name) =>
      /^[\da-f]{64}$/.test(name),
    );
  }

  files(checksum: string): SourceTree {
    return folderTree(this.placeOf(checksum));
  }

  markUsed(checksum: string): void {
    attempt(() => utimesSync(this.placeOf(checksum), new Date(), new Date()));
  }

  lastUsed(checksum: string): number {
    return Math.round(attempt(() => statSync(this.placeOf(checksum)).mtimeMs) ?? 0);
  }

  /** Whether its files still are what they were. */
  isWhole(checksum: string): boolean {
    return attempt(() => checksumOf(contentsOf(this.files(checksum), ''))) === checksum;
  }

  /** Stores the module at `folder` of a tree, and gives its checksum. */
  add(tree: SourceTree, folder = ''): string {
    const files = contentsOf(tree, folder);
    if (files.size === 0) throw new FailureError('bad-module', 'It holds no files.');
    const checksum = checksumOf(files);
    const place = this.placeOf(checksum);
    if (existsSync(place)) {
      if (this.isWhole(checksum)) return checksum;
      this.remove(checksum);
    }
    const scratch = this.scratchFolder();
    try {
      onDisk(`store the module in ${this.folder}`, () => this.place(files, scratch, place));
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
    return checksum;
  }

  remove(checksum: string): void {
    const scratch = this.scratchFolder();
    attempt(() => renamePatiently(this.placeOf(checksum), join(scratch, checksum)));
    rmSync(scratch, { recursive: true, force: true });
  }

  /** A new folder, which the caller removes. */
  scratchFolder(): string {
    const scratch = join(this.folder, 'scratch', randomUUID());
    onDisk(`write to ${this.folder}`, () => mkdirSync(scratch, { recursive: true }));
    return scratch;
  }

  /** Clears away what killed processes left, and pins whose modules are gone. */
  tidy(): void {
    const scratch = join(this.folder, 'scratch');
    for (const name of attempt(() => readdirSync(scratch)) ?? []) {
      const left = join(scratch, name);
      attempt(() => statSync(left).mtimeMs < Date.now() - DAY_MS && rmSync(left, { recursive: true }));
    }
    for (const { key, checksum } of this.records())
      if (!existsSync(this.placeOf(checksum))) this.pins.delete(key);
  }

  private placeOf(checksum: string): string {
    return join(this.folder, 'store', checksum);
  }

  private place(files: ReadonlyMap<string, Uint8Array>, scratch: string, place: string): void {
    for (const [path, bytes] of files) {
      mkdirSync(dirname(join(scratch, path)), { recursive: true });
      writeFileSync(join(scratch, path), bytes);
    }
    mkdirSync(dirname(place), { recursive: true });
    try {
      renamePatiently(scratch, place);
    } catch (error) {
      // Another process has just stored the same files.
      if (!existsSync(place)) throw error;
    }
  }
}
