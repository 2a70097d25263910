import type { RecordedRun } from '../../../src-shared/runs/record';
import type { Analysis } from '../analyse';
import { withNeedyResources } from './accounts';
import { nodeBehind } from './locate';
import { diagnosticsOfStop, placesOfStop } from './stops';

/** How well a node's catalog bears out runs that name no node. 0 is not at all. */
export function fitOf(runs: readonly RecordedRun[], analysis: Analysis): number {
  const stops = runs.flatMap((run) => run.stops);
  const refs = new Set([
    ...runs.flatMap((run) => withNeedyResources(run, analysis).map(({ ref }) => ref)),
    ...stops.flatMap((stop) => stop.refs),
  ]);
  const { files } = analysis.compilation.readSet;
  return [
    [...refs].filter((ref) => nodeBehind(ref, analysis)),
    stops.filter((stop) => diagnosticsOfStop(stop, analysis).length > 0),
    stops.filter((stop) => placesOfStop(stop, analysis).some(({ file = '' }) => files.has(file))),
  ].flat().length;
}
