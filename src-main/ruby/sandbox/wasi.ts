import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { EntryKind } from '../../source';
import { SandboxFault } from './errors';
import type { GuestFiles } from './guest-files';
import { RUBY_LIMITS } from './limits';

/** Everything outside the interpreter that Ruby can observe. */
export interface World {
  readonly files: GuestFiles;
  /** The clock stands still, at this many milliseconds since 1970. */
  now(): number;
  seed(): number;
  /** Read once, when the interpreter boots. */
  readonly variables?: readonly string[];
}

export const Errno = {
  ok: 0,
  badDescriptor: 8,
  invalid: 28,
  isDirectory: 31,
  tooManyFiles: 33,
  noEntry: 44,
  notDirectory: 54,
  readOnly: 69,
} as const;

const FileType = { device: 2, directory: 3, file: 4 } as const;
const OPEN_DIRECTORY = 0b0010;
const OPEN_TO_CHANGE = 0b1101;
const RIGHT_TO_WRITE = 1n << 6n;
const ALL_RIGHTS = (1n << 30n) - 1n;
const ROOT = 3;
const CALENDAR_CLOCK = 0;

interface OpenFile {
  readonly path: string;
  readonly kind: EntryKind;
  position: number;
}

/** The system calls that Ruby gets: reading files, a fixed clock and seeded chance. Names are WASI's. */
export class Wasi {
  private readonly open = new Map<number, OpenFile>([[ROOT, { path: '/', kind: 'directory', position: 0 }]]);
  private readonly inodes = new Map<string, bigint>();
  private draws = 0;

  constructor(
    private readonly memory: () => Buffer,
    private readonly world: World,
  ) {}

  environ_sizes_get(countAt: number, sizeAt: number): number {
    const variables = this.world.variables ?? [];
    this.memory().writeUInt32LE(variables.length, countAt);
    return this.answer(sizeAt, variables.join('').length + variables.length);
  }

  environ_get(pointersAt: number, textAt: number): number {
    let next = textAt;
    for (const [index, variable] of (this.world.variables ?? []).entries()) {
      this.memory().writeUInt32LE(next, pointersAt + index * 4);
      next += this.memory().write(`${variable}\0`, next);
    }
    return Errno.ok;
  }

  clock_res_get(_clock: number, at: number): number {
    this.memory().writeBigUInt64LE(1_000_000n, at);
    return Errno.ok;
  }

  /** The other clocks only measure, as the garbage collector does, and say nothing of the date. */
  clock_time_get(clock: number, _precision: bigint, at: number): number {
    const milliseconds = clock === CALENDAR_CLOCK ? Math.trunc(this.world.now()) : 0;
    this.memory().writeBigInt64LE(BigInt(milliseconds) * 1_000_000n, at);
    return Errno.ok;
  }

  random_get(at: number, length: number): number {
    const target = this.memory().subarray(at, at + length);
    for (let filled = 0; filled < target.length;)
      filled += createHash('sha256')
        .update(`${this.world.seed()} ${this.draws++}`)
        .digest()
        .copy(target, filled);
    return Errno.ok;
  }

  proc_exit(): number {
    throw new SandboxFault('crash', 'The Ruby code ended its interpreter.');
  }

  fd_prestat_get(descriptor: number, at: number): number {
    if (descriptor !== ROOT) return Errno.badDescriptor;
    this.memory().writeUInt32LE(0, at);
    return this.answer(at + 4, '/'.length);
  }

  fd_prestat_dir_name(_descriptor: number, at: number): number {
    this.memory().write('/', at);
    return Errno.ok;
  }

  fd_fdstat_get(descriptor: number, at: number): number {
    const file = this.open.get(descriptor);
    if (!file && descriptor >= ROOT) return Errno.badDescriptor;
    const memory = this.memory().fill(0, at, at + 24);
    memory[at] = FileType[file?.kind ?? 'device'];
    memory.writeBigUInt64LE(ALL_RIGHTS, at + 8);
    memory.writeBigUInt64LE(ALL_RIGHTS, at + 16);
    return Errno.ok;
  }

  fd_fdstat_set_flags(): number {
    return Errno.ok;
  }

  fd_filestat_get(descriptor: number, at: number): number {
    const file = this.open.get(descriptor);
    return file ? this.describe(file.path, at) : Errno.badDescriptor;
  }

  path_filestat_get(base: number, _flags: number, pathAt: number, length: number, at: number): number {
    return this.describe(this.path(base, pathAt, length), at);
  }

  /** The tree has followed every link already. */
  path_readlink(): number {
    return Errno.invalid;
  }

  path_open(
    base: number,
    _lookup: number,
    pathAt: number,
    length: number,
    flags: number,
    rights: bigint,
    _inherited: bigint,
    _descriptorFlags: number,
    at: number,
  ): number {
    if (flags & OPEN_TO_CHANGE || rights & RIGHT_TO_WRITE) return Errno.readOnly;
    if (this.open.size > RUBY_LIMITS.openFiles) return Errno.tooManyFiles;
    const path = this.path(base, pathAt, length);
    const kind = this.world.files.kind(path);
    if (!kind) return Errno.noEntry;
    if (flags & OPEN_DIRECTORY && kind !== 'directory') return Errno.notDirectory;
    const descriptor = Math.max(...this.open.keys()) + 1;
    this.open.set(descriptor, { path, kind, position: 0 });
    return this.answer(at, descriptor);
  }

  fd_close(descriptor: number): number {
    return descriptor > ROOT && this.open.delete(descriptor) ? Errno.ok : Errno.badDescriptor;
  }

  fd_read(descriptor: number, vectorsAt: number, count: number, at: number): number {
    const file = this.open.get(descriptor);
    if (!file) return descriptor < ROOT ? this.answer(at, 0) : Errno.badDescriptor;
    if (file.kind === 'directory') return Errno.isDirectory;
    const bytes = this.world.files.readBytes(file.path);
    if (!bytes) return Errno.noEntry;
    const start = file.position;
    for (const target of this.vectors(vectorsAt, count)) {
      const part = bytes.subarray(file.position, file.position + target.length);
      target.set(part);
      file.position += part.length;
    }
    return this.answer(at, file.position - start);
  }

  /** What Ruby prints goes nowhere. */
  fd_write(descriptor: number, vectorsAt: number, count: number, at: number): number {
    if (descriptor >= ROOT) return Errno.readOnly;
    const total = this.vectors(vectorsAt, count).reduce((sum, vector) => sum + vector.length, 0);
    return this.answer(at, total);
  }

  fd_seek(descriptor: number, offset: bigint, whence: number, at: number): number {
    const file = this.open.get(descriptor);
    if (!file) return Errno.badDescriptor;
    const origin = whence === 0 ? 0 : whence === 1 ? file.position : this.sizeOf(file.path);
    if (origin + Number(offset) < 0) return Errno.invalid;
    file.position = origin + Number(offset);
    this.memory().writeBigUInt64LE(BigInt(file.position), at);
    return Errno.ok;
  }

  fd_tell(descriptor: number, at: number): number {
    return this.fd_seek(descriptor, 0n, 1, at);
  }

  fd_readdir(descriptor: number, bufferAt: number, size: number, cookie: bigint, at: number): number {
    const directory = this.open.get(descriptor);
    const entries = directory && this.world.files.list(directory.path);
    if (!entries) return Errno.notDirectory;
    const target = this.memory().subarray(bufferAt, bufferAt + size);
    let used = 0;
    for (const [index, { name, kind }] of entries.entries()) {
      if (index < cookie) continue;
      const record = Buffer.concat([Buffer.alloc(24), Buffer.from(name)]);
      record.writeBigUInt64LE(BigInt(index + 1), 0);
      record.writeBigUInt64LE(this.inodeOf(posix.join(directory.path, name)), 8);
      record.writeUInt32LE(record.length - 24, 16);
      record[20] = FileType[kind];
      used += record.copy(target, used);
      if (used === target.length) break;
    }
    return this.answer(at, used);
  }

  private describe(path: string, at: number): number {
    const kind = this.world.files.kind(path);
    if (!kind) return Errno.noEntry;
    const memory = this.memory().fill(0, at, at + 64);
    memory.writeBigUInt64LE(this.inodeOf(path), at + 8);
    memory[at + 16] = FileType[kind];
    memory.writeBigUInt64LE(1n, at + 24);
    memory.writeBigUInt64LE(BigInt(kind === 'file' ? this.sizeOf(path) : 0), at + 32);
    return Errno.ok;
  }

  private sizeOf(path: string): number {
    return this.world.files.readBytes(path)?.length ?? 0;
  }

  private inodeOf(path: string): bigint {
    const inode = this.inodes.get(path) ?? BigInt(this.inodes.size + 1);
    this.inodes.set(path, inode);
    return inode;
  }

  private path(base: number, at: number, length: number): string {
    const relative = this.memory().toString('utf8', at, at + length);
    return posix.resolve(this.open.get(base)?.path ?? '/', relative);
  }

  private vectors(at: number, count: number): Buffer[] {
    const memory = this.memory();
    return Array.from({ length: count }, (_, index) => {
      const start = memory.readUInt32LE(at + index * 8);
      return memory.subarray(start, start + memory.readUInt32LE(at + index * 8 + 4));
    });
  }

  private answer(at: number, value: number): number {
    this.memory().writeUInt32LE(value, at);
    return Errno.ok;
  }
}
