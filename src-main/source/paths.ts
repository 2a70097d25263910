import { posix } from 'node:path';

const ABSOLUTE = /^(\/|[A-Za-z]:\/)/;
/** A drive or a network share, on Windows. */
const VOLUME = /^([A-Za-z]:|\/\/[^/]+\/[^/]+)\/?$/;

/** An empty name, `.` or `..`. */
const NEEDS_NORMALISING = /(?:^|\/)\.{0,2}(?:\/|$)/;

export const isAbsolutePath = (path: string): boolean => ABSOLUTE.test(path);

/** Joins into the normal form that trees expect: no `.`, no inner `..`, no final `/`, and `''` for the root. */
export function joinPath(...parts: string[]): string {
  // The root is a common start.
  const plain = (parts[0] === '' && parts.length > 1 ? parts.slice(1) : parts).join('/');
  if (!NEEDS_NORMALISING.test(plain)) return plain;
  const joined = posix.join(...parts);
  const trimmed = joined.length > 1 && joined.endsWith('/') ? joined.slice(0, -1) : joined;
  return trimmed === '.' ? '' : trimmed;
}

export function parentOf(path: string): string {
  const slash = path.lastIndexOf('/');
  return slash === 0 ? '/' : path.slice(0, Math.max(slash, 0));
}

/** Where `..` leads from an absolute path without links. At the top of a disk it leads nowhere. */
export const folderAbove = (real: string): string => (VOLUME.test(real) ? real : parentOf(real));

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** `joinPath` for a normal directory and one plain name, without the cost of normalising. */
export const childOf = (directory: string, name: string): string =>
  directory === '' || directory.endsWith('/') ? directory + name : `${directory}/${name}`;

/** Whether a normal path names something outside the codebase. */
export const leavesRoot = (path: string): boolean =>
  path === '..' || path.startsWith('../') || isAbsolutePath(path);

/** `path` as seen from `directory`, or undefined if it is not at or below it. */
export function pathWithin(directory: string, path: string): string | undefined {
  if (directory === '') return leavesRoot(path) ? undefined : path;
  if (path === directory) return '';
  const prefix = childOf(directory, '');
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}
