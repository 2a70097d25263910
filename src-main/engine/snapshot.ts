import type { MadeUp } from '../../src-shared/settings';
import type { CompileSettings } from '../compiler/settings';
import type { SnapshotSettings } from '../project';
import type { Doubts } from '../site/query';

/** Describes a tree as plain data, so that any thread can open it with `treeOf`. */
export interface TreeSpec {
  readonly root: string;
  /** Null for the working tree. */
  readonly revision: { readonly top: string; readonly commit: string } | null;
  /** What `:control_branch` in a Puppetfile means here, where a branch was named. */
  readonly branch: string | null;
  /** What a revision may not borrow from the working tree, although it has none of its own. */
  readonly withheld?: readonly string[];
  /** Reads the working tree as a server would check it out, as a revision always is. Not for text that will be edited. */
  readonly asDeployed?: boolean;
  /** Lets the nearest stored release stand in for a pinned one that is absent. */
  readonly nearestModules?: boolean | undefined;
  readonly allowRead: readonly string[];
  /** Unsaved text or a trial edit, by path; null deletes a file. */
  readonly overlay: Readonly<Record<string, string | null>>;
  /** Changes whenever the disk or the module repository may have. */
  readonly generation: number;
}

/** What PuppetDB would hold once every known node had run until nothing changed any more. Empty if that is not known. */
export interface FleetData extends Pick<CompileSettings, 'exports' | 'exportsMissingFrom'> {
  /** Only where some node runs a query. */
  readonly nodes?: PackedNodes;
  readonly doubts?: Doubts;
  /** Set while the fleet is still settling. */
  readonly round?: { readonly storesNodes: boolean };
}

/** Every node's facts and resources, in memory that the workers share. */
export interface PackedNodes {
  /** A digest of the bytes. */
  readonly id: string;
  readonly bytes: SharedArrayBuffer;
}

/** How a task fails when its snapshot says `when-needed`, and they are. `Codebase.run` then supplies them. */
export const EXPORTS_NEEDED = 'exports-needed';
export const QUERIES_NEEDED = 'queries-needed';

/** A codebase at one moment: all that a worker needs besides a node's name. */
export interface Snapshot {
  readonly tree: TreeSpec;
  /** The user's own. The tree's `catwalk.yaml` goes under them. */
  readonly settings: SnapshotSettings;
  readonly showSensitive: boolean;
  /** No stored result is used, and none is stored. */
  readonly fresh?: boolean | undefined;
  /** The clock that compiles see. It stands still while a codebase is open, so that results can be compared. */
  readonly now: number;
  /** Without it, a collector sees only its own node's exports, and a query is an unknown. */
  readonly fleet?: FleetData | 'when-needed' | undefined;
}

export interface Target extends Snapshot {
  readonly node: string;
  /** Replaces some of the compile's settings, such as `puppet` or `exports`. */
  readonly adjust?: Partial<CompileSettings>;
  /** Guesses to try on this node, in place of those in the settings. */
  readonly madeUp?: MadeUp;
}

/** The same moment with some files replaced. */
export const withEdits = <S extends Snapshot>(snapshot: S, overlay: TreeSpec['overlay']): S => ({
  ...snapshot,
  tree: { ...snapshot.tree, overlay: { ...snapshot.tree.overlay, ...overlay } },
});
