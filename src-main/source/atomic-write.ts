import { randomUUID } from 'node:crypto';
import {
  closeSync,
  fchmodSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { FailureError } from '../../src-shared/failure';
import { errorCodeOf } from './disk-volume';

const CAUSES: Readonly<Record<string, string>> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be larger than this system allows',
  EROFS: 'the disk is read-only',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of that path is a file',
  EEXIST: 'a part of that path is a file',
};

/** Words a failure of the file system; any other error is returned as it is. */
export function diskFailure(action: string, error: unknown): unknown {
  const code = errorCodeOf(error);
  if (error instanceof FailureError || !(error instanceof Error) || !('syscall' in error)) return error;
  return new FailureError('write-failed', `Could not ${action}: ${CAUSES[code ?? ''] ?? code}.`);
}

export const isTemporaryName = (name: string): boolean => /^\.catwalk-.*\.tmp$/.test(name);

/** After a crash or a full disk, `file` holds either all of its old bytes or all of the new. */
export function writeAtomically(file: string, data: string | Uint8Array, mode?: number): void {
  const temporary = join(dirname(file), `.catwalk-${randomUUID()}.tmp`);
  try {
    mkdirSync(dirname(file), { recursive: true });
    const descriptor = openSync(temporary, 'wx', mode);
    try {
      writeFileSync(descriptor, data);
      if (mode !== undefined) fchmodSync(descriptor, mode);
      fsyncSync(descriptor);
      closeSync(descriptor);
    } catch (error) {
      closeSync(descriptor);
      rmSync(temporary);
      throw error;
    }
    replace(temporary, file);
  } catch (error) {
    throw diskFailure(`write ${file}`, error);
  }
}

function replace(temporary: string, file: string): void {
  try {
    renameSync(temporary, file);
  } catch (error) {
    rmSync(temporary);
    throw error;
  }
}
