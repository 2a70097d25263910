import type { FleetGap } from '../../../src-shared/basis';
import { discoveryOf } from '../compile/discovery-of';
import type { Snapshot } from '../snapshot';

export const fleetGaps = async (snapshot: Snapshot): Promise<FleetGap[]> =>
  (await discoveryOf(snapshot)).gaps();

export async function gapsAround(input: Snapshot & { nodes: string[] }): Promise<FleetGap[]> {
  return (await discoveryOf(input)).gapsAround(input.nodes);
}
