import type { SideRequest } from '../../../src-shared/api/diff';
import type { Ignoring } from '../../../src-shared/diff/options';
import type { SetUp } from '../../../src-shared/diff/set-up';
import type { Snapshot } from '../snapshot';

/** One side, with its revision resolved to a commit. */
export interface SidePlan extends Pick<SideRequest, 'node' | 'catalog'> {
  label: string;
  snapshot: Snapshot;
  /** The commit that stands in for the revision that was named. */
  mergeBase?: string;
}

/** Whether it has a saved catalog for each of many nodes. */
export const isSavedFleet = ({ catalog }: SidePlan): boolean => catalog !== undefined && !('text' in catalog);

/** All that a worker needs to compare any node. */
export interface Plan {
  from: SidePlan;
  to: SidePlan;
  ignoring: Ignoring;
  setUp: SetUp;
}
