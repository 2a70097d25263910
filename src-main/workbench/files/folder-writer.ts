import { accessSync, constants, cpSync, existsSync, lstatSync, mkdirSync, mkdtempSync } from 'node:fs';
import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { FailureError } from '../../../src-shared/failure';
import { onDisk } from '../../storage/disk-errors';
import { writeAtomically } from '../../storage/atomic-write';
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
import { attempt, errorCodeOf } from '../../storage/disk-errors';
import type { Home } from '../../storage/home';
import { bytesToSave } from '../../engine';

const PERMISSION_BITS = 0o7777;

/** In any case, and as Windows abbreviates or pads it. */
const GIT_FOLDER = /(^|\/)(\.git[. ]*|git~\d)(\/|$)/i;

const isPresent = (file: string): boolean => attempt(() => lstatSync(file)) !== undefined;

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
    const file = this.locate(path);
    return onDisk(`save ${path}`, () => {
      const bytes = existsSync(file) ? readFileSync(file) : undefined;
      const data = bytesToSave(path, text, bytes);
      if (bytes?.equals(data)) return contentIdOf(data);
      if (expectedId !== undefined && expectedId !== (bytes ? contentIdOf(bytes) : null)) {
        const what = bytes ? 'has changed on disk' : 'was deleted';
        throw new FailureError('changed-on-disk', `${path} ${what} since it was opened.`);
      }
      // A rename would replace even a read-only file.
      if (bytes) accessSync(file, constants.W_OK);
      writeAtomically(file, data, bytes && statSync(file).mode & PERMISSION_BITS);
      return contentIdOf(data);
    });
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
      renameSync(source, target);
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
        renameSync(source, target);
      } catch (error) {
        if (errorCodeOf(error) !== 'EXDEV') throw error;
        cpSync(source, target, { recursive: true, verbatimSymlinks: true });
        rmSync(source, { recursive: true });
      }
      return target;
    });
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
