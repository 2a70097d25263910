/** Which answers are stored at all. */
import type { Snapshot } from '../snapshot';
import type { ResultStore } from './result-store';

/** Of one question: for a base and two branches. */
export const VERSIONS_KEPT = 3;

export const storeFor = (snapshots: readonly Snapshot[], store?: ResultStore): ResultStore | undefined =>
  snapshots.some(({ showSensitive, fresh }) => showSensitive || fresh) ? undefined : store;

/** Unsaved text and trial edits stay in memory. */
export const isSaved = ({ tree }: Snapshot): boolean => Object.keys(tree.overlay).length === 0;
