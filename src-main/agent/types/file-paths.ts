import { posix } from 'node:path';
import { trimSlashes } from '../../compiler/builtins';

const DRIVE_OR_SHARE = /^(?:[a-z]:[\\/]|[\\/]{2}[^\\/]+[\\/][^\\/]+)/i;

export const isAbsolutePath = (path: string, windows: boolean): boolean =>
  windows ? DRIVE_OR_SHARE.test(path) : path.startsWith('/');

/** The one spelling under which the agent knows an absolute path. */
export function cleanPath(path: string, windows: boolean): string {
  const slashed = windows ? path.replaceAll('\\', '/') : path;
  const root = (windows && /^(?:[a-z]:|\/(?=\/))/i.exec(slashed)?.[0]) || '';
  return trimSlashes(root + posix.normalize(slashed.slice(root.length)));
}

/** The folders above a clean path, nearest first. */
export function ancestorsOf(path: string): string[] {
  const ancestors: string[] = [];
  for (let end = path.lastIndexOf('/', path.length - 2); end >= 0; end = path.lastIndexOf('/', end - 1)) {
    const ancestor = trimSlashes(path.slice(0, end + 1));
    if (ancestor !== path) ancestors.push(ancestor);
    if (end === 0) break;
  }
  return ancestors;
}
