import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Draft } from '../../../src-shared/api/files';
import { writeAtomically } from '../../storage/atomic-write';

const OWNER_ONLY = 0o600;

/**
 * Puts the unsaved text of a deleted file or folder beside its copy in the trash, as `NAME.unsaved`.
 * Inside the copy, a link could lead the text back into the codebase.
 */
export function keepBesideTrashed(drafts: readonly Draft[], deleted: string, keptAt: string): void {
  for (const { path, text } of drafts) {
    const place = (suffix: string): string => join(`${keptAt}.unsaved${suffix}`, path.slice(deleted.length));
    let file = place('');
    for (let count = 2; existsSync(file); count += 1) file = place(`-${count}`);
    writeAtomically(file, text, OWNER_ONLY);
  }
}
