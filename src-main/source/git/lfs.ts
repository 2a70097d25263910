/** Git LFS keeps a small pointer in git, and the file itself elsewhere. */
import { createHash } from 'node:crypto';
import { closeSync, lstatSync, openSync, readSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt } from '../../storage/disk-errors';
import { Content, MAX_FILE_BYTES } from '../content';
import { DiskVolume } from '../disk-volume';
import { TOO_LARGE, type Unreadable } from '../volume';
import { runGitSync, textOf } from './run-git';

export interface Pointer {
  sha256: string;
  size: number;
}

const MAX_POINTER_BYTES = 1024;
const POINTER =
  /^version https:\/\/(?:git-lfs|hawser)\.github\.com\/spec\/v1\r?\n(?:ext-.*\r?\n)*oid sha256:([\da-f]{64})\r?\nsize (\d+)\s*$/;

const NOT_FETCHED: Unreadable = {
  reason: 'unreadable',
  predicate: 'is kept in Git LFS, and this version has not been fetched; run git lfs fetch --all',
};

export function pointerIn(content: Content): Pointer | undefined {
  const [, sha256, size] = (content.bytes.length < MAX_POINTER_BYTES && POINTER.exec(content.text)) || [];
  return sha256 ? { sha256, size: Number(size) } : undefined;
}

/** The pointer that a file on disk would get. It may be of any size. */
export function pointerTo(file: string): Pointer | undefined {
  return attempt(() => {
    const [hash, chunk, descriptor] = [createHash('sha256'), Buffer.alloc(2 ** 20), openSync(file, 'r')];
    try {
      let size = 0;
      for (let length; (length = readSync(descriptor, chunk)) > 0; size += length)
        hash.update(chunk.subarray(0, length));
      return { sha256: hash.digest('hex'), size };
    } finally {
      closeSync(descriptor);
    }
  });
}

/** The large files that one repository has fetched already. */
export class LfsStore {
  private folder: string | undefined;

  constructor(private readonly repository: string) {}

  /** `workingFile` may hold the same version. Only bytes with the pointer's checksum are ever given out. */
  read({ sha256, size }: Pointer, workingFile: string): Content | Unreadable {
    if (size > MAX_FILE_BYTES) return { ...TOO_LARGE, version: sha256 };
    this.folder ??= this.locate();
    const stored = resolve(this.folder, 'objects', sha256.slice(0, 2), sha256.slice(2, 4), sha256);
    for (const file of [stored, workingFile]) {
      const stats = attempt(() => lstatSync(file));
      const content = stats?.isFile() && stats.size === size && new DiskVolume().read(file);
      if (content instanceof Content && createHash('sha256').update(content.bytes).digest('hex') === sha256)
        return content;
    }
    return { ...NOT_FETCHED, version: sha256 };
  }

  private locate(): string {
    const common = textOf(runGitSync(this.repository, ['rev-parse', '--git-common-dir']));
    const storage = textOf(runGitSync(this.repository, ['config', '--get', 'lfs.storage']));
    return resolve(this.repository, common ?? '.git', storage ?? 'lfs');
  }
}
