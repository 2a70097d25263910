/** Several changes to the disk, of which all are made or none. */
import { closeSync, existsSync, fsyncSync, ftruncateSync, mkdirSync, openSync } from 'node:fs';
import { rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { FailureError, messageOf } from '../../../src-shared/failure';
import { listOf } from '../../../src-shared/wording';
import { renamePatiently, writeTemporary } from '../../storage/atomic-write';
import { attempt, errorCodeOf, onDisk } from '../../storage/disk-errors';

const PERMISSION_BITS = 0o7777;
const MOST_NAMED = 10;

/** The folder takes no new file, or the copy cannot be given to the file's owner. */
const NO_FAITHFUL_COPY = new Set(['EACCES', 'EPERM', 'EINVAL', 'ENOTSUP']);

interface Step {
  /** As the user knows the file. */
  readonly path: string;
  readonly make: () => void;
  readonly takeBack: () => void;
}

/** New bytes go to temporary files while steps are added, so a full disk shows before any file has changed. */
export class Transaction {
  private readonly steps: Step[] = [];
  private readonly temporaries: string[] = [];
  private readonly folders: string[] = [];

  /** Makes the steps that `plan` adds, and gives the folders that it had to make, innermost first. */
  static run(plan: (transaction: Transaction) => void): string[] {
    const transaction = new Transaction();
    try {
      plan(transaction);
      transaction.commit();
      return transaction.folders;
    } catch (error) {
      for (const temporary of transaction.temporaries) attempt(() => rmSync(temporary));
      removeIfEmpty(transaction.folders);
      throw error;
    }
  }

  create(path: string, file: string, data: Uint8Array): void {
    this.makeFolder(dirname(file));
    const temporary = writeTemporary(dirname(file), data, {});
    this.temporaries.push(temporary);
    this.steps.push({ path, make: () => renamePatiently(temporary, file), takeBack: () => rmSync(file) });
  }

  replace(path: string, file: string, data: Uint8Array, old: Uint8Array): void {
    this.steps.push({
      path,
      make: this.prepare(file, data, old),
      takeBack: () => this.prepare(file, old, data)(),
    });
  }

  move(path: string, from: string, to: string): void {
    this.makeFolder(dirname(to));
    this.steps.push({
      path,
      make: () => renamePatiently(from, to),
      takeBack: () => renamePatiently(to, from),
    });
  }

  remove(path: string, file: string, old: Uint8Array): void {
    const mode = statSync(file).mode & PERMISSION_BITS;
    this.steps.push({ path, make: () => rmSync(file), takeBack: () => writeFileSync(file, old, { mode }) });
  }

  /** Renaming a copy over the file is safe from a crash. Where that would split hard links or lose the owner, it is written in place. */
  private prepare(file: string, data: Uint8Array, old: Uint8Array): () => void {
    const stats = statSync(file);
    const inPlace = (): void => overwrite(file, data, old);
    if (stats.nlink > 1) return inPlace;
    try {
      const copy = writeTemporary(dirname(file), data, { mode: stats.mode & PERMISSION_BITS, owner: stats });
      this.temporaries.push(copy);
      return () => renamePatiently(copy, file);
    } catch (error) {
      if (NO_FAITHFUL_COPY.has(errorCodeOf(error) ?? '')) return inPlace;
      throw error;
    }
  }

  private makeFolder(folder: string): void {
    if (existsSync(folder)) return;
    this.makeFolder(dirname(folder));
    mkdirSync(folder);
    this.folders.unshift(folder);
  }

  private commit(): void {
    const made: Step[] = [];
    try {
      for (const step of this.steps) {
        onDisk(`save ${step.path}`, step.make);
        made.unshift(step);
      }
    } catch (error) {
      const stuck = made.flatMap((step) => (isTakenBack(step) ? [] : step.path));
      if (stuck.length === 0) throw error;
      const names = listOf([...new Set(stuck)], MOST_NAMED);
      throw new FailureError(
        'write-failed',
        `${messageOf(error)} The change to ${names} could not be taken back.`,
      );
    }
  }
}

function isTakenBack(step: Step): boolean {
  try {
    step.takeBack();
    return true;
  } catch {
    return false;
  }
}

export function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders) attempt(() => rmdirSync(folder));
}

/** The file is not emptied first, so the old bytes still have their room if the new ones find none. */
function overwrite(file: string, data: Uint8Array, old: Uint8Array): void {
  const put = (bytes: Uint8Array): void => {
    const descriptor = openSync(file, 'r+');
    try {
      writeFileSync(descriptor, bytes);
      ftruncateSync(descriptor, bytes.length);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  };
  try {
    put(data);
  } catch (error) {
    attempt(() => put(old));
    throw error;
  }
}
