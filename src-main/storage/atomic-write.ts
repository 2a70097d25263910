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
import { diskFailure } from './disk-errors';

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
