import { LRUCache } from 'lru-cache';
import type { PinProblem } from '../../../src-shared/modules';
import { TEAM_SETTINGS_FILE } from '../../../src-shared/settings';
import type { Placement } from '../../modules/placement';
import { folderTree } from '../../source/folder-tree';
import { revisionTree } from '../../source/git/revision-tree';
import { MountedTree } from '../../source/mounted-tree';
import { OverlayTree, type Overlay } from '../../source/overlay-tree';
import type { SourceTree } from '../../source/source-tree';
import { SubTree } from '../../source/sub-tree';
import { PinnedModules } from '../modules/pinned-modules';
import type { TreeSpec } from '../snapshot';

/** A tree as compiles see it, and how the modules in it were chosen. */
export interface OpenedTree {
  tree: SourceTree;
  placements: readonly Placement[];
  pinProblems: readonly PinProblem[];
}

const FACTS_FOLDER = 'facts';

const stored = new LRUCache<string, { tree: SourceTree; modules: PinnedModules }>({ max: 4 });

const withOverlay = (tree: SourceTree, overlay: Overlay): SourceTree =>
  Object.keys(overlay).length === 0 ? tree : new OverlayTree(tree, overlay);

/** Facts and `catwalk.yaml` describe the nodes more than the code, and often go uncommitted. */
function withLocalSetUp(revision: SourceTree, disk: SourceTree): SourceTree {
  const settings = revision.kind(TEAM_SETTINGS_FILE) ? undefined : disk.readBytes(TEAM_SETTINGS_FILE);
  const tree = withOverlay(revision, settings ? { [TEAM_SETTINGS_FILE]: settings } : {});
  if (revision.kind(FACTS_FOLDER) || disk.kind(FACTS_FOLDER) !== 'directory') return tree;
  return new MountedTree(tree, new Map([[FACTS_FOLDER, new SubTree(disk, FACTS_FOLDER)]]));
}

/** The files as they are stored, without unsaved text or pinned modules. */
function storedTreeOf(spec: TreeSpec): { tree: SourceTree; modules: PinnedModules } {
  const { root, revision, branch, allowRead, generation } = spec;
  const key = JSON.stringify([root, revision, branch, allowRead, generation]);
  const known = stored.get(key);
  if (known) return known;
  const disk = revision
    ? storedTreeOf({ ...spec, revision: null, branch: null }).tree
    : folderTree(root, allowRead);
  const tree = revision ? withLocalSetUp(revisionTree(root, revision, allowRead), disk) : disk;
  const made = { tree, modules: new PinnedModules(spec, disk) };
  stored.set(key, made);
  return made;
}

/** Cheap to call again: what was read is kept in this thread. */
export function openTree(spec: TreeSpec): OpenedTree {
  const { tree: base, modules } = storedTreeOf(spec);
  const own = withOverlay(base, spec.overlay);
  const { placements, problems } = modules.of(own);
  const mounts = new Map(placements.flatMap(({ pin, files }) => (files ? [[pin.path, files] as const] : [])));
  return { tree: mounts.size === 0 ? own : new MountedTree(own, mounts), placements, pinProblems: problems };
}

/** The tree that `spec` describes, with each pinned module where r10k would deploy it. */
export const treeOf = (spec: TreeSpec): SourceTree => openTree(spec).tree;
