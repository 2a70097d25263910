import { randomUUID } from 'node:crypto';
import { closeSync, fchmodSync, fchownSync, fstatSync, fsyncSync, mkdirSync, openSync } from 'node:fs';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import stubborn from 'stubborn-fs';
import { onDisk } from './disk-errors';

const SCANNER_PATIENCE_MS = 3000;

export interface Permissions {
  readonly mode?: number | undefined;
  readonly owner?: { readonly uid: number; readonly gid: number };
}

export const isTemporaryName = (name: string): boolean => /^\.catwalk-.*\.tmp$/.test(name);

/** On Windows a virus scanner holds a file for a moment after it is written, and until then it cannot be renamed. */
export function renamePatiently(from: string, to: string): void {
  if (process.platform === 'win32') stubborn.retry.renameSync({ timeout: SCANNER_PATIENCE_MS })(from, to);
  else renameSync(from, to);
}

/** Puts the data safely on disk in a temporary file of `folder`, and gives its path. A failure leaves nothing. */
export function writeTemporary(
  folder: string,
  data: string | Uint8Array,
  { mode, owner }: Permissions,
): string {
  const temporary = join(folder, `.catwalk-${randomUUID()}.tmp`);
  const descriptor = openSync(temporary, 'wx', mode);
  try {
    writeFileSync(descriptor, data);
    const { uid, gid } = fstatSync(descriptor);
    // The owner comes first, since changing it clears the set-id bits.
    if (owner && (owner.uid !== uid || owner.gid !== gid)) fchownSync(descriptor, owner.uid, owner.gid);
    if (mode !== undefined) fchmodSync(descriptor, mode);
    fsyncSync(descriptor);
  } catch (error) {
    closeSync(descriptor);
    rmSync(temporary);
    throw error;
  }
  closeSync(descriptor);
  return temporary;
}

/** After a crash or a full disk, `file` holds either all of its old bytes or all of the new. */
export function writeAtomically(file: string, data: string | Uint8Array, mode?: number): void {
  onDisk(`write ${file}`, () => {
    mkdirSync(dirname(file), { recursive: true });
    const temporary = writeTemporary(dirname(file), data, { mode });
    try {
      renamePatiently(temporary, file);
    } catch (error) {
      rmSync(temporary);
      throw error;
    }
  });
}
