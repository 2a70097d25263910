import { childOf } from './paths';
import type { Entry, SourceTree } from './source-tree';

/** A link to an ancestor makes a tree endless; no real codebase is this deep or this large. */
const MAX_DEPTH = 32;
const MAX_DIRECTORIES = 200_000;

/** The paths of all files below `directory`, depth first in name order, skipping directories that `enter` refuses. */
export function filesBelow(
  tree: SourceTree,
  directory: string,
  enter: (path: string, entry: Entry) => boolean = () => true,
): string[] {
  const files: string[] = [];
  let directories = 0;
  function visit(parent: string, depth: number): void {
    if (depth > MAX_DEPTH || ++directories > MAX_DIRECTORIES) return;
    for (const entry of tree.list(parent) ?? []) {
      const path = childOf(parent, entry.name);
      if (entry.kind === 'file') files.push(path);
      else if (enter(path, entry)) visit(path, depth + 1);
    }
  }
  visit(directory, 0);
  return files;
}

/** As Puppet finds the files of a main manifest, with a glob that enters no link. */
export const filesBelowWithoutLinks = (tree: SourceTree, directory: string): string[] =>
  filesBelow(tree, directory, (_, { isLinked }) => !isLinked);
