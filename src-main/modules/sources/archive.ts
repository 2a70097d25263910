import { createHash } from 'node:crypto';
import { Header, type HeaderData } from 'tar/header';
import { Pax } from 'tar/pax';
import { FailureError, messageOf } from '../../../src-shared/failure';
import {
  baseName,
  isAbsolutePath,
  joinPath,
  leavesRoot,
  MemoryTree,
  parentOf,
  pathWithin,
  type SourceTree,
} from '../../source';
import { attempt, errorCodeOf } from '../../storage/disk-errors';

export const MAX_UNPACKED_BYTES = 256 * 1024 * 1024;
const MAX_FILES = 50_000;
const BLOCK = 512;

type Files = Map<string, Uint8Array>;

interface Entry {
  path: string;
  type: Header['type'];
  linkpath: string;
  body: Buffer;
}

interface Link {
  path: string;
  target: string;
}

export interface UnpackedModule {
  tree: SourceTree;
  /** Where the module lies in that tree. */
  folder: string;
  /** The bytes that it keeps in memory. */
  size: number;
}

const badArchive = (fault: string): FailureError => new FailureError('bad-archive', `The archive ${fault}.`);

const tooLarge = (): FailureError =>
  badArchive(`unpacks to more than ${MAX_UNPACKED_BYTES / 2 ** 20} MB or ${MAX_FILES} files`);

export const digestOfArchive = (bytes: Uint8Array, algorithm: 'sha256' | 'md5' = 'sha256'): string =>
  createHash(algorithm).update(bytes).digest('hex');

export function verifyArchive(bytes: Uint8Array, algorithm: 'sha256' | 'md5', expected: string): void {
  const found = digestOfArchive(bytes, algorithm);
  if (found === expected.toLowerCase()) return;
  throw new FailureError(
    'bad-checksum',
    `The archive has the ${algorithm} checksum ${found}, but ${expected} was expected.`,
  );
}

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

const damaged = (error: unknown): FailureError => badArchive(`is damaged (${messageOf(error)})`);

function inflated(bytes: Buffer): Buffer {
  if (!isGzip(bytes)) return bytes;
  let tar;
  try {
    // Not imported, because every worker loads this file and few ever inflate anything.
    tar = process.getBuiltinModule('node:zlib').gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES });
  } catch (error) {
    throw errorCodeOf(error) === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : damaged(error);
  }
  if (isGzip(tar)) throw badArchive('is compressed twice');
  return tar;
}

/** Where a name is too long for a header, an entry of its own goes before and holds it. */
function longNames(type: Header['type'], body: Buffer): HeaderData | undefined {
  const name = (): string => body.toString().replace(/\0[^]*/, '');
  if (type === 'NextFileHasLongPath' || type === 'OldGnuLongPath') return { path: name() };
  if (type === 'NextFileHasLongLinkpath') return { linkpath: name() };
  return type === 'ExtendedHeader' || type === 'OldExtendedHeader' ? Pax.parse(body.toString()) : undefined;
}

function entriesOf(tar: Buffer): Entry[] {
  const entries: Entry[] = [];
  let long: HeaderData[] = [];
  for (let at = 0; at < tar.length;) {
    const header = attempt(() => new Header(tar, at));
    if (header?.nullBlock) break;
    if (!header?.cksumValid) throw damaged('it is not in tar format');
    const { type, size = 0 } = header;
    const body = tar.subarray(at + BLOCK, at + BLOCK + size);
    if (body.length !== size) throw damaged('it ends too soon');
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
    const names = longNames(type, body);
    if (names) {
      long = [names, ...long.slice(0, 1)];
      continue;
    }
    const field = (name: 'path' | 'linkpath'): string =>
      [...long, header].find((each) => each[name])?.[name] ?? '';
    if (entries.push({ path: field('path'), type, linkpath: field('linkpath'), body }) > MAX_FILES)
      throw tooLarge();
    long = [];
  }
  return entries;
}

/** The folder of the shallowest metadata, or else the one folder that holds everything. */
function moduleRootOf(paths: string[]): string {
  const depthOf = (path: string): number => path.split('/').length;
  const [metadata] = paths
    .filter(
      (path) =>
        ['metadata.json', 'Modulefile'].includes(baseName(path)) && !/(^|\/)(spec|files)\//.test(path),
    )
    .sort((a, b) => depthOf(a) - depthOf(b));
  if (metadata) return parentOf(metadata);
  const [top = ''] = paths[0]?.split('/') ?? [];
  const isWrapper =
    !['manifests', 'lib', 'files'].includes(top) && paths.every((path) => path.startsWith(`${top}/`));
  return isWrapper ? top : '';
}

/** A link becomes a copy of what it leads to; the store holds no links. */
function copyLinks(files: Files, links: Link[], root: string): void {
  let bytesCopied = 0;
  for (const { path, target } of links) {
    // Many releases were packed with the link that their tests make to the module itself.
    if (pathWithin(joinPath(root, 'spec'), path) !== undefined) continue;
    if (pathWithin(root, target) === undefined)
      throw badArchive(`has a link, ${path}, that leads out of the module`);
    if (pathWithin(target, path) !== undefined) continue;
    for (const [source, bytes] of [...files]) {
      const inner = pathWithin(target, source);
      if (inner === undefined) continue;
      files.set(joinPath(path, inner), bytes);
      if ((bytesCopied += bytes.length) > MAX_UNPACKED_BYTES || files.size > MAX_FILES) throw tooLarge();
    }
  }
}

/** A module from a `.tar.gz` or `.tar`. It is unpacked in memory, so nothing of a bad archive reaches the disk. */
export function unpackModule(archive: Buffer): UnpackedModule {
  const files: Files = new Map();
  const links: Link[] = [];
  const tar = inflated(archive);
  for (const entry of entriesOf(tar)) {
    const path = joinPath(entry.path);
    if (leavesRoot(path) || /(^|[\\/])\.\.([\\/]|$)/.test(entry.path)) {
      throw badArchive(`has a path, ${entry.path}, that leads out of it`);
    }
    const { type, linkpath } = entry;
    if (type === 'SymbolicLink' && !isAbsolutePath(linkpath))
      links.push({ path, target: joinPath(parentOf(path), linkpath) });
    else if (type === 'SymbolicLink' || type === 'Link') links.push({ path, target: joinPath(linkpath) });
    else if (/File$/.test(type) && path !== '' && !path.split('/').includes('.git'))
      files.set(path, entry.body);
  }
  const folder = moduleRootOf([...files.keys()]);
  copyLinks(files, links, folder);
  return { tree: new MemoryTree(Object.fromEntries(files)), folder, size: tar.length };
}
