import { posix } from 'node:path';
import type { Entry, EntryKind } from '../../source';
import { SandboxFault } from './errors';
import type { GuestFiles } from './guest-files';
import { RUBY_LIMITS } from './limits';

const SCRATCH_ROOT = '/tmp';

/** A file's content. It outlives its name for as long as the file is open. */
export interface ScratchFile {
  bytes: Buffer;
  size: number;
}

const topNameOf = (path: string): string => path.split('/', 3).join('/');

/** `/tmp`, in memory and for one interpreter alone, laid over the files that Ruby can only read. */
export class Scratch implements GuestFiles {
  /** Null is a folder. */
  private readonly entries = new Map<string, ScratchFile | null>([[SCRATCH_ROOT, null]]);
  /** What Ruby has ever made directly in the root. Any other name there may be the server's. */
  private readonly claimed = new Set([SCRATCH_ROOT]);
  private made = 0;
  private written = 0;

  constructor(private readonly others: GuestFiles) {}

  get isUnused(): boolean {
    return this.made === 0;
  }

  kind(path: string): EntryKind | undefined {
    if (!this.owns(path)) return this.others.kind(path);
    const entry = this.entries.get(path);
    return entry === undefined ? undefined : entry ? 'file' : 'directory';
  }

  list(path: string): readonly Entry[] | undefined {
    if (!this.owns(path)) return this.others.list(path);
    if (this.entries.get(path) !== null) return undefined;
    const own = [...this.entries]
      .filter(([each]) => posix.dirname(each) === path)
      .map(([each, file]): Entry => ({ name: posix.basename(each), kind: file ? 'file' : 'directory' }));
    return path === SCRATCH_ROOT ? [...(this.others.list(path) ?? []), ...own] : own;
  }

  readBytes(path: string): Uint8Array | undefined {
    if (!this.owns(path)) return this.others.readBytes(path);
    const file = this.entries.get(path);
    return file?.bytes.subarray(0, file.size);
  }

  /** Whether Ruby may make, change or remove what has this path. */
  isWritable(path: string): boolean {
    return path !== SCRATCH_ROOT && this.owns(posix.dirname(path));
  }

  /** Null for a folder, and undefined if Ruby has made nothing by that name. */
  entry(path: string): ScratchFile | null | undefined {
    return this.entries.get(path);
  }

  /** False if the folder to hold it is not there. */
  put(path: string, entry: ScratchFile | null): boolean {
    if (this.entries.get(posix.dirname(path)) !== null) return false;
    if (++this.made > RUBY_LIMITS.scratchEntries)
      throw new SandboxFault(
        'limit',
        `The Ruby code makes more than ${RUBY_LIMITS.scratchEntries} temporary files.`,
      );
    this.claimed.add(topNameOf(path));
    this.entries.set(path, entry);
    return true;
  }

  remove(path: string): void {
    this.entries.delete(path);
  }

  /** With all that is in it. False if the folder to hold it is not there. */
  move(from: string, to: string): boolean {
    const moved = [...this.entries].filter(([path]) => `${path}/`.startsWith(`${from}/`));
    // A folder comes before its entries.
    for (const [path, entry] of moved.sort(([one], [other]) => one.length - other.length)) {
      if (!this.put(to + path.slice(from.length), entry)) return false;
      if (from !== to) this.remove(path);
    }
    return true;
  }

  resize(file: ScratchFile, size: number): void {
    this.written += Math.max(0, size - file.size);
    if (this.written > RUBY_LIMITS.scratchBytes)
      throw new SandboxFault('limit', 'The Ruby code writes too much to temporary files.');
    if (size > file.bytes.length)
      file.bytes = Buffer.concat([file.bytes], Math.max(size, 2 * file.bytes.length));
    if (size < file.size) file.bytes.fill(0, size, file.size);
    file.size = size;
  }

  private owns(path: string): boolean {
    return this.claimed.has(topNameOf(path));
  }
}
