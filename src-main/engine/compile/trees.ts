import { LRUCache } from 'lru-cache';
import type { PinProblem } from '../../../src-shared/modules';
import { STAND_INS_FOLDER, TEAM_SETTINGS_FILE } from '../../../src-shared/settings';
import type { Placement } from '../../modules';
import {
  folderTree,
  Links,
  MountedTree,
  OverlayTree,
  SubTree,
  type Overlay,
  type SourceTree,
} from '../../source';
import { deployedWorkTree, revisionTree } from '../../source/git';
import { asSaved } from '../files/encoding';
import { PinnedModules } from '../modules/pinned-modules';
import type { TreeSpec } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

/** A tree as compiles see it, and how the modules in it were chosen. */
export interface OpenedTree {
  tree: SourceTree;
  placements: readonly Placement[];
  pinProblems: readonly PinProblem[];
}

/** A tree as it is stored, without unsaved text or pinned modules. */
interface StoredTree {
  tree: SourceTree;
  links: Links;
  modules: PinnedModules;
  borrowed: readonly string[];
  /** Does to unsaved files what was done to the saved ones. */
  convert?: (overlay: Overlay) => Overlay;
}

const LENDABLE_FOLDERS = ['facts', STAND_INS_FOLDER];

/** These describe the nodes more than the code, and often go uncommitted. */
export const LENDABLE = [TEAM_SETTINGS_FILE, ...LENDABLE_FOLDERS];

const storedTrees = (): LRUCache<string, StoredTree> => new LRUCache({ max: 6 });

const withOverlay = (tree: SourceTree, overlay: Overlay, links?: Links): SourceTree =>
  Object.keys(overlay).length === 0 ? tree : new OverlayTree(tree, overlay, links);

function withLoans(
  revision: SourceTree,
  disk: SourceTree,
  withheld: readonly string[],
): Omit<StoredTree, 'links' | 'modules'> {
  const borrowed = LENDABLE.filter(
    (path) =>
      !withheld.includes(path) &&
      !revision.kind(path) &&
      disk.kind(path) === (LENDABLE_FOLDERS.includes(path) ? 'directory' : 'file'),
  );
  const settings = borrowed.includes(TEAM_SETTINGS_FILE) && disk.readBytes(TEAM_SETTINGS_FILE);
  const tree = withOverlay(revision, settings ? { [TEAM_SETTINGS_FILE]: settings } : {});
  const folders = borrowed.filter((path) => LENDABLE_FOLDERS.includes(path));
  const mounts = new Map(folders.map((path) => [path, new SubTree(disk, path)]));
  return { tree: mounts.size === 0 ? tree : new MountedTree(tree, mounts), borrowed };
}

function storedTreeOf(spec: TreeSpec, context: TaskContext): StoredTree {
  const { root, revision, branch, withheld = [], allowRead, generation, asDeployed = false } = spec;
  const key = JSON.stringify([
    root,
    revision,
    branch,
    withheld,
    allowRead,
    generation,
    asDeployed,
    spec.nearestModules,
  ]);
  const { caches, home } = context;
  const stored = caches.of(storedTrees);
  const known = stored.get(key);
  if (known) return known;
  const deployed = asDeployed && !revision ? deployedWorkTree(root, allowRead, caches) : undefined;
  const disk = revision
    ? storedTreeOf({ ...spec, revision: null, branch: null, withheld: [] }, context).tree
    : (deployed?.tree ?? folderTree(root, allowRead, caches));
  const files = revision
    ? withLoans(revisionTree(root, revision, allowRead, caches), disk, withheld)
    : { tree: disk, borrowed: [], convert: deployed?.convert };
  const made = { ...files, links: new Links(files.tree), modules: new PinnedModules(spec, disk, home) };
  stored.set(key, made);
  return made;
}

/** The files and folders that a revision takes from the working tree. */
export function loansTo(spec: TreeSpec, context: TaskContext): string[] {
  if (!spec.revision) return [];
  const deployed = openTree(spec, context).placements.filter(({ state }) => state === 'deployed');
  return [...storedTreeOf(spec, context).borrowed, ...deployed.map(({ pin }) => pin.path)];
}

/** Cheap to call again: what was read is kept in the worker's caches. */
export function openTree(spec: TreeSpec, context: TaskContext): OpenedTree {
  const { tree: base, links, modules, convert } = storedTreeOf(spec, context);
  const unsaved = asSaved(spec.overlay, base);
  const own = withOverlay(base, convert?.(unsaved) ?? unsaved, links);
  const { placements, problems } = modules.of(own);
  const mounts = new Map(placements.flatMap(({ pin, files }) => (files ? [[pin.path, files] as const] : [])));
  return { tree: mounts.size === 0 ? own : new MountedTree(own, mounts), placements, pinProblems: problems };
}

/** The tree that `spec` describes, with each pinned module where r10k would deploy it. */
export const treeOf = (spec: TreeSpec, context: TaskContext): SourceTree => openTree(spec, context).tree;
