import { accessSync, constants, cpSync, existsSync, lstatSync, mkdirSync, mkdtempSync } from 'node:fs';
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { FailureError } from '../../../src-shared/failure';
import { renamePatiently } from '../../storage/atomic-write';
import {
  baseName,
  childOf,
  contentIdOf,
  joinPath,
  leavesRoot,
  parentOf,
  pathWithin,
  realPathOf,
} from '../../source';
import { attempt, errorCodeOf, onDisk } from '../../storage/disk-errors';
import type { Home } from '../../storage/home';
import { bytesToSave } from '../../engine';
import { removeIfEmpty, Transaction } from './transaction';

export interface FileChange {
  readonly path: string;
  /** Null removes the file. */
  readonly data: Uint8Array | null;
  /** The content id of the bytes that the change was made for; null if there was no file. */
  readonly baseId: string | null;
  readonly movesTo?: string | undefined;
}

const WRITE_BITS = 0o222;

/** In any case, and as Windows abbreviates or pads it. */
const GIT_FOLDER = /(^|\/)(\.git[. ]*|git~\d)(\/|$)/i;

const isPresent = (file: string): boolean => attempt(() => lstatSync(file)) !== undefined;

const idOf = (bytes: Uint8Array | null | undefined): string | null => (bytes ? contentIdOf(bytes) : null);

/** The mode counts by itself, because the system lets root write to anything. */
function isReadOnly(file: string): boolean {
  try {
    accessSync(file, constants.W_OK);
    return (statSync(file).mode & WRITE_BITS) === 0;
  } catch {
    return true;
  }
}

/** The only code that changes a codebase. It never writes outside the folder, even where reading is allowed. */
export class FolderWriter {
  constructor(private readonly root: string) {}

  canWrite(path: string): boolean {
    return attempt(() => this.locate(path)) !== undefined;
  }

  /**
   * Replaces a file's text, keeping its encoding, line ends and mode, and gives its new content id.
   * With `expectedId` (null: no file), refuses if the file has changed since.
   */
  save(path: string, text: string, expectedId?: string | null): string {
    const old = this.read(path);
    const data = bytesToSave(path, text, old);
    const baseId = expectedId === undefined ? idOf(old) : expectedId;
    if (!old?.equals(data)) this.write([{ path, data, baseId }]);
    return contentIdOf(data);
  }

  /** Undefined if there is no file. */
  read(path: string): Buffer | undefined {
    const file = this.locate(path);
    return onDisk(`read ${path}`, () => (existsSync(file) ? readFileSync(file) : undefined));
  }

  /** Makes all of the changes or none, and gives the folders that it made. Links, owners and modes are kept. */
  write(changes: readonly FileChange[]): string[] {
    const checked = changes.map((change) => ({ ...change, old: this.check(change) }));
    this.checkAliases(changes);
    const folders = Transaction.run((transaction) => {
      for (const { path, data, old } of checked) {
        onDisk(`save ${path}`, () => {
          const file = this.locate(path);
          if (data && !old) transaction.create(path, file, data);
          else if (old && !data) transaction.remove(path, file, old);
          else if (old && data && !old.equals(data)) transaction.replace(path, file, data, old);
        });
      }
      for (const { path, movesTo } of changes) {
        if (movesTo === undefined) continue;
        onDisk(`move ${path}`, () => transaction.move(path, this.entry(path), this.entry(movesTo)));
      }
    });
    return folders.flatMap((folder) => pathWithin(this.root, folder) ?? []);
  }

  removeIfEmpty(folders: readonly string[]): void {
    removeIfEmpty(folders.flatMap((folder) => attempt(() => this.entry(folder)) ?? []));
  }

  create(path: string, kind: 'file' | 'directory'): void {
    const entry = this.vacantEntry(path);
    onDisk(`create ${path}`, () => {
      mkdirSync(kind === 'file' ? dirname(entry) : entry, { recursive: true });
      if (kind === 'file') writeFileSync(entry, '', { flag: 'wx' });
    });
  }

  rename(from: string, to: string): void {
    const source = this.presentEntry(from);
    // On a disk that ignores case, the new spelling of a name seems to be taken already.
    const respelt =
      from.toLowerCase() === to.toLowerCase() && realPathOf(source) === realPathOf(this.entry(to));
    const target = respelt ? this.entry(to) : this.vacantEntry(to);
    if (pathWithin(source, target) !== undefined) {
      throw new FailureError('write-failed', `${from} cannot be moved into itself.`);
    }
    onDisk(`rename ${from}`, () => {
      mkdirSync(dirname(target), { recursive: true });
      renamePatiently(source, target);
    });
  }

  /** Moves a file or folder to Catwalk's trash, and gives its new place. */
  trash(path: string, home: Home): string {
    const source = this.presentEntry(path);
    return onDisk(`delete ${path}`, () => {
      mkdirSync(home.path('trash'), { recursive: true });
      const day = new Date().toISOString().slice(0, 10);
      const target = join(mkdtempSync(home.path('trash', `${day}-`)), basename(source));
      try {
        renamePatiently(source, target);
      } catch (error) {
        if (errorCodeOf(error) !== 'EXDEV') throw error;
        cpSync(source, target, { recursive: true, verbatimSymlinks: true });
        rmSync(source, { recursive: true });
      }
      return target;
    });
  }

  /** Refuses what can be known to fail or to do harm. Gives the file's present bytes. */
  private check({ path, baseId, movesTo }: FileChange): Buffer | undefined {
    const old = this.read(path);
    if (idOf(old) !== baseId) {
      const what = old ? 'has changed on disk' : 'was deleted';
      throw new FailureError('changed-on-disk', `${path} ${what} since it was read.`);
    }
    if (old && isReadOnly(this.locate(path))) throw new FailureError('write-failed', `${path} is read-only.`);
    if (movesTo === undefined) return old;
    const [from, to] = [this.presentEntry(path), this.vacantEntry(movesTo)];
    if (lstatSync(from).isSymbolicLink() && dirname(from) !== dirname(to)) {
      throw new FailureError(
        'write-failed',
        `${path} is a link, which a move to another folder could break.`,
      );
    }
    return old;
  }

  /** Through a link one file can have two paths, and the second write would take back the first. */
  private checkAliases(changes: readonly FileChange[]): void {
    const seen = new Map<string, FileChange>();
    for (const change of changes) {
      const file = this.locate(change.path);
      const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
      const identity = stats && stats.nlink > 1 ? `${stats.dev} ${stats.ino}` : file;
      const other = seen.get(identity);
      if (other && idOf(other.data) !== idOf(change.data)) {
        const both = `${other.path} and ${change.path}`;
        throw new FailureError('write-failed', `${both} are one file, and would get different edits.`);
      }
      seen.set(identity, change);
    }
  }

  private presentEntry(path: string): string {
    const entry = this.entry(path);
    if (isPresent(entry)) return entry;
    throw new FailureError('no-such-file', `There is no file ${path} in the codebase.`);
  }

  private vacantEntry(path: string): string {
    const entry = this.entry(path);
    if (!isPresent(entry)) return entry;
    throw new FailureError('already-exists', `${path} exists already.`);
  }

  /** The directory entry itself, even if it is a link. */
  private entry(given: string): string {
    const path = joinPath(given);
    if (path === '' || leavesRoot(path) || path.includes('\\')) throw outside(given);
    return this.confined(given, childOf(this.realPlace(parentOf(path)), baseName(path)));
  }

  /** The file that the path leads to. */
  private locate(path: string): string {
    return this.confined(path, realPathOf(this.entry(path)));
  }

  /** Follows links as far as the path exists. */
  private realPlace(path: string): string {
    return path === '' ? this.root : realPathOf(childOf(this.realPlace(parentOf(path)), baseName(path)));
  }

  private confined(path: string, real: string): string {
    const inner = pathWithin(this.root, real);
    if (!inner || GIT_FOLDER.test(inner)) throw outside(path);
    return real;
  }
}

const outside = (path: string): FailureError =>
  new FailureError('outside', `'${path}' is not a file of the codebase, so Catwalk does not change it.`);
