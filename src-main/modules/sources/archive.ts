import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { Parser, type ReadEntry } from 'tar';
import { FailureError, messageOf } from '../../../src-shared/failure';
import { MemoryTree } from '../../source/memory-tree';
import { baseName, isAbsolutePath, joinPath, leavesRoot, parentOf, pathWithin } from '../../source/paths';
import type { SourceTree } from '../../source/source-tree';
import { errorCodeOf } from '../../storage/disk-errors';

export const MAX_UNPACKED_BYTES = 256 * 1024 * 1024;
const MAX_FILES = 50_000;

type Files = Map<string, Uint8Array>;

interface Link {
  path: string;
  target: string;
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

async function inflated(bytes: Buffer): Promise<Buffer> {
  if (!isGzip(bytes)) return bytes;
  const tar = await promisify(gunzip)(bytes, { maxOutputLength: MAX_UNPACKED_BYTES }).catch(
    (error: unknown) => {
      throw errorCodeOf(error) === 'ERR_BUFFER_TOO_LARGE'
        ? tooLarge()
        : badArchive(`is damaged (${messageOf(error)})`);
    },
  );
  // The tar reader would inflate it again, with no limit.
  if (isGzip(tar)) throw badArchive('is compressed twice');
  return tar;
}

function entriesOf(tar: Buffer): Promise<{ entry: ReadEntry; chunks: Buffer[] }[]> {
  return new Promise((resolve, reject) => {
    const entries: { entry: ReadEntry; chunks: Buffer[] }[] = [];
    const parser = new Parser({ strict: true, brotli: false, zstd: false });
    parser.on('entry', (entry: ReadEntry) => {
      const chunks: Buffer[] = [];
      if (entries.push({ entry, chunks }) > MAX_FILES) parser.abort(tooLarge());
      entry.on('data', (chunk) => chunks.push(chunk));
    });
    parser.on('error', (error) =>
      reject(error instanceof FailureError ? error : badArchive(`is damaged (${messageOf(error)})`)),
    );
    parser.on('end', () => resolve(entries));
    parser.end(tar);
  });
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
export async function unpackModule(archive: Buffer): Promise<{ tree: SourceTree; folder: string }> {
  const files: Files = new Map();
  const links: Link[] = [];
  for (const { entry, chunks } of await entriesOf(await inflated(archive))) {
    const path = joinPath(entry.path);
    if (leavesRoot(path) || /(^|[\\/])\.\.([\\/]|$)/.test(entry.path)) {
      throw badArchive(`has a path, ${entry.path}, that leads out of it`);
    }
    const { type, linkpath = '' } = entry;
    if (type === 'SymbolicLink' && !isAbsolutePath(linkpath))
      links.push({ path, target: joinPath(parentOf(path), linkpath) });
    else if (type === 'SymbolicLink' || type === 'Link') links.push({ path, target: joinPath(linkpath) });
    else if (/File$/.test(type) && path !== '' && !path.split('/').includes('.git'))
      files.set(path, Buffer.concat(chunks));
  }
  const folder = moduleRootOf([...files.keys()]);
  copyLinks(files, links, folder);
  return { tree: new MemoryTree(Object.fromEntries(files)), folder };
}
