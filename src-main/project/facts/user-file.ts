import { dirname, basename, isAbsolute } from 'node:path';
import { FailureError } from '../../../src-shared/failure';
import { folderTree, joinPath, realPathOf, type SourceTree } from '../../source';

export interface Located {
  readonly tree: SourceTree;
  readonly path: string;
  /** How to name a path of that tree to the user. */
  show(path: string): string;
}

/** A path from the settings. Only the user's own may be absolute, and those are read from the disk. */
export function locate(codebase: SourceTree, path: string): Located {
  return isAbsolute(path) ? onDisk(path) : { tree: codebase, path: joinPath(path), show: (inner) => inner };
}

function onDisk(path: string): Located {
  const real = realPathOf(path);
  return {
    tree: folderTree(dirname(real)),
    path: basename(real),
    show: (inner) => joinPath(dirname(real), inner),
  };
}

export function readUserFile(path: string, what: string): string {
  const located = onDisk(path);
  const text = located.tree.readText(located.path);
  if (text === undefined) throw new FailureError('bad-settings', `The ${what} ${path} cannot be read.`);
  return text;
}
