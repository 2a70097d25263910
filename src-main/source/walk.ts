import { childOf } from './paths';
import type { SourceTree } from './source-tree';

/** A link to an ancestor makes a tree endless; no real codebase is this deep or this large. */
const MAX_DEPTH = 32;
const MAX_DIRECTORIES = 200_000;

/** The paths of all files below `directory`, depth first in name order, skipping directories that `enter` refuses. */
export function filesBelow(
  tree: SourceTree,
  directory: string,
  enter: (path: string) => boolean = () => true,
): string[] {
  const files: string[] = [];
  let directories = 0;
  function visit(parent: string, depth: number): void {
    if (depth > MAX_DEPTH || ++directories > MAX_DIRECTORIES) return;
    for (const { name, kind } of tree.list(parent) ?? []) {
      const path = childOf(parent, name);
      if (kind === 'file') files.push(path);
      else if (enter(path)) visit(path, depth + 1);
    }
  }
  visit(directory, 0);
  return files;
}
