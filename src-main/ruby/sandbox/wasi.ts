import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import type { EntryKind } from '../../source';
import { SandboxFault } from './errors';
import type { GuestFiles } from './guest-files';
import { RUBY_LIMITS } from './limits';
import { Scratch, type ScratchFile } from './scratch';

/** Everything outside the interpreter that Ruby can observe. */
export interface World {
  readonly files: GuestFiles;
  /** The clock stands still, at this many milliseconds since 1970. */
  now(): number;
  seed(): number;
  /** Hears of each attempt to change a file outside the scratch folder, which then fails. */
  readonly onRefusedWrite?: ((path: string) => void) | undefined;
  /** Read once, when the interpreter boots. */
  readonly variables?: readonly string[];
}

export const Errno = {
  ok: 0,
  badDescriptor: 8,
  exists: 20,
  invalid: 28,
  isDirectory: 31,
  tooManyFiles: 33,
  noEntry: 44,
  notDirectory: 54,
  notEmpty: 55,
  readOnly: 69,
} as const;

const FileType = { device: 2, directory: 3, file: 4 } as const;
const Open = { create: 0b0001, directory: 0b0010, exclusive: 0b0100, truncate: 0b1000 } as const;
const APPEND = 1;
const RIGHT_TO_WRITE = 1n << 6n;
const ALL_RIGHTS = (1n << 30n) - 1n;
const ROOT = 3;
const CALENDAR_CLOCK = 0;

interface OpenFile {
  readonly path: string;
  readonly kind: EntryKind;
  /** Set for one in the scratch folder. */
  readonly scratch?: ScratchFile | undefined;
  /** Those of any other, once it has been read. Each asking goes into the transcript, with all of them. */
  bytes?: Uint8Array | undefined;
  readonly appends?: boolean;
  position: number;
}

const inodeOf = (path: string): bigint => createHash('sha1').update(path).digest().readBigUInt64LE();

/** The system calls that Ruby gets: reading files, a scratch folder, a fixed clock and seeded chance. Names are WASI's. */
export class Wasi {
  private readonly open = new Map<number, OpenFile>([[ROOT, { path: '/', kind: 'directory', position: 0 }]]);
  private readonly files: Scratch;
  private draws = 0;

  constructor(
    private readonly memory: () => Buffer,
    private readonly world: World,
  ) {
    this.files = new Scratch(world.files);
  }

  get isAsNew(): boolean {
    return this.open.size === 1 && this.draws === 0 && this.files.isUnused;
  }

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
    return file ? this.describe(file, at) : Errno.badDescriptor;
  }

  path_filestat_get(base: number, _flags: number, pathAt: number, length: number, at: number): number {
    const path = this.path(base, pathAt, length);
    const kind = this.files.kind(path);
    return kind ? this.describe({ path, kind }, at) : Errno.noEntry;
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
    descriptorFlags: number,
    at: number,
  ): number {
    if (this.open.size > RUBY_LIMITS.openFiles) return Errno.tooManyFiles;
    const path = this.path(base, pathAt, length);
    const changes = flags & (Open.create | Open.truncate) || rights & RIGHT_TO_WRITE;
    const fault = changes ? this.prepareToWrite(path, flags) : Errno.ok;
    if (fault) return fault;
    const kind = this.files.kind(path);
    if (!kind) return Errno.noEntry;
    if (flags & Open.directory && kind !== 'directory') return Errno.notDirectory;
    const descriptor = Math.max(...this.open.keys()) + 1;
    const scratch = this.files.entry(path) ?? undefined;
    this.open.set(descriptor, { path, kind, scratch, appends: !!(descriptorFlags & APPEND), position: 0 });
    return this.answer(at, descriptor);
  }

  path_create_directory(base: number, pathAt: number, length: number): number {
    const path = this.path(base, pathAt, length);
    if (this.files.entry(path) !== undefined) return Errno.exists;
    if (!this.files.isWritable(path)) return this.refuse(path);
    return this.files.put(path, null) ? Errno.ok : Errno.noEntry;
  }

  path_unlink_file(base: number, pathAt: number, length: number): number {
    return this.remove(this.path(base, pathAt, length), 'file');
  }

  path_remove_directory(base: number, pathAt: number, length: number): number {
    return this.remove(this.path(base, pathAt, length), 'directory');
  }

  path_rename(
    base: number,
    fromAt: number,
    length: number,
    toBase: number,
    toAt: number,
    toLength: number,
  ): number {
    const [from, to] = [this.path(base, fromAt, length), this.path(toBase, toAt, toLength)];
    const outside = [from, to].find((path) => !this.files.isWritable(path));
    if (outside !== undefined) return this.refuse(outside);
    if (to.startsWith(`${from}/`)) return Errno.invalid;
    if (from !== to && this.files.entry(to) === null && this.files.list(to)?.length) return Errno.notEmpty;
    return this.files.entry(from) !== undefined && this.files.move(from, to) ? Errno.ok : Errno.noEntry;
  }

  /** All files have the same times. */
  path_filestat_set_times(base: number, _flags: number, pathAt: number, length: number): number {
    const path = this.path(base, pathAt, length);
    if (!this.files.isWritable(path)) return this.refuse(path);
    return this.files.entry(path) === undefined ? Errno.noEntry : Errno.ok;
  }

  fd_filestat_set_size(descriptor: number, size: bigint): number {
    const scratch = this.open.get(descriptor)?.scratch;
    if (scratch) this.files.resize(scratch, Number(BigInt.asUintN(64, size)));
    return scratch ? Errno.ok : Errno.badDescriptor;
  }

  fd_sync(): number {
    return Errno.ok;
  }

  fd_close(descriptor: number): number {
    return descriptor > ROOT && this.open.delete(descriptor) ? Errno.ok : Errno.badDescriptor;
  }

  fd_read(descriptor: number, vectorsAt: number, count: number, at: number): number {
    const file = this.open.get(descriptor);
    if (!file) return descriptor < ROOT ? this.answer(at, 0) : Errno.badDescriptor;
    if (file.kind === 'directory') return Errno.isDirectory;
    const bytes = this.bytesOf(file);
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
    const parts = this.vectors(vectorsAt, count);
    const total = parts.reduce((sum, part) => sum + part.length, 0);
    if (descriptor < ROOT) return this.answer(at, total);
    const file = this.open.get(descriptor);
    if (!file?.scratch) return Errno.badDescriptor;
    const { scratch } = file;
    if (file.appends) file.position = scratch.size;
    this.files.resize(scratch, Math.max(scratch.size, file.position + total));
    for (const part of parts) file.position += part.copy(scratch.bytes, file.position);
    return this.answer(at, total);
  }

  fd_seek(descriptor: number, offset: bigint, whence: number, at: number): number {
    const file = this.open.get(descriptor);
    if (!file) return Errno.badDescriptor;
    const origin = whence === 0 ? 0 : whence === 1 ? file.position : (this.bytesOf(file)?.length ?? 0);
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
    const entries = directory && this.files.list(directory.path);
    if (!entries) return Errno.notDirectory;
    const target = this.memory().subarray(bufferAt, bufferAt + size);
    let used = 0;
    for (const [index, { name, kind }] of entries.entries()) {
      if (index < cookie) continue;
      const record = Buffer.concat([Buffer.alloc(24), Buffer.from(name)]);
      record.writeBigUInt64LE(BigInt(index + 1), 0);
      record.writeBigUInt64LE(inodeOf(posix.join(directory.path, name)), 8);
      record.writeUInt32LE(record.length - 24, 16);
      record[20] = FileType[kind];
      used += record.copy(target, used);
      if (used === target.length) break;
    }
    return this.answer(at, used);
  }

  private refuse(path: string): number {
    this.world.onRefusedWrite?.(path);
    return Errno.readOnly;
  }

  private prepareToWrite(path: string, flags: number): number {
    if (!this.files.isWritable(path)) return this.refuse(path);
    const entry = this.files.entry(path);
    if (entry === undefined)
      return flags & Open.create && this.files.put(path, { bytes: Buffer.alloc(0), size: 0 })
        ? Errno.ok
        : Errno.noEntry;
    if (flags & Open.exclusive) return Errno.exists;
    if (!entry) return Errno.isDirectory;
    if (flags & Open.truncate) this.files.resize(entry, 0);
    return Errno.ok;
  }

  private remove(path: string, kind: EntryKind): number {
    if (!this.files.isWritable(path)) return this.refuse(path);
    const found = this.files.kind(path);
    if (found !== kind)
      return !found ? Errno.noEntry : found === 'file' ? Errno.notDirectory : Errno.isDirectory;
    if (kind === 'directory' && this.files.list(path)?.length) return Errno.notEmpty;
    this.files.remove(path);
    return Errno.ok;
  }

  private describe(file: Omit<OpenFile, 'position'>, at: number): number {
    const { path, kind } = file;
    const memory = this.memory().fill(0, at, at + 64);
    memory.writeBigUInt64LE(inodeOf(path), at + 8);
    memory[at + 16] = FileType[kind];
    memory.writeBigUInt64LE(1n, at + 24);
    memory.writeBigUInt64LE(BigInt(kind === 'file' ? (this.bytesOf(file)?.length ?? 0) : 0), at + 32);
    return Errno.ok;
  }

  private bytesOf(file: Pick<OpenFile, 'path' | 'scratch' | 'bytes'>): Uint8Array | undefined {
    const { path, scratch } = file;
    return scratch ? scratch.bytes.subarray(0, scratch.size) : (file.bytes ??= this.files.readBytes(path));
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
