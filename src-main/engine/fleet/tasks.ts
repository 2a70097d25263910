import type { FleetGap } from '../../../src-shared/basis';
import { discoveryOf } from '../compile/discovery-of';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

export const fleetGaps = async (snapshot: Snapshot, context: TaskContext): Promise<FleetGap[]> =>
  (await discoveryOf(snapshot, context)).gaps();

export async function gapsAround(
  input: Snapshot & { nodes: string[] },
  context: TaskContext,
): Promise<FleetGap[]> {
  return (await discoveryOf(input, context)).gapsAround(input.nodes);
}
