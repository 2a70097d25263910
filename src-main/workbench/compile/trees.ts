import { LRUCache } from 'lru-cache';
import { folderTree } from '../../source/folder-tree';
import { revisionTree } from '../../source/git/revision-tree';
import { OverlayTree } from '../../source/overlay-tree';
import type { SourceTree } from '../../source/source-tree';
import type { TreeSpec } from '../snapshot';

const storedTrees = new LRUCache<string, SourceTree>({ max: 4 });

/** The files as they are stored, without unsaved text. */
function storedTreeOf({ root, revision, allowRead, generation }: TreeSpec): SourceTree {
  const key = JSON.stringify([root, revision, allowRead, generation]);
  const tree =
    storedTrees.get(key) ??
    (revision ? revisionTree(root, revision, allowRead) : folderTree(root, allowRead));
  storedTrees.set(key, tree);
  return tree;
}

/** Opens the tree that `spec` describes. Cheap to call again: what was read is kept in this thread. */
export function treeOf(spec: TreeSpec): SourceTree {
  const stored = storedTreeOf(spec);
  return Object.keys(spec.overlay).length === 0 ? stored : new OverlayTree(stored, spec.overlay);
}
