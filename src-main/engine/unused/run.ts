import type { UnusedReport } from '../../../src-shared/api/overview';
import type { NodeStatus } from '../../../src-shared/basis';
import { basisFor } from '../fleet/basis';
import { addReach, emptyReach } from './reach-sets';
import { eachNode, statusIn, type Fleet } from '../fleet/each-node';
import { Redundancies } from './redundancies';

export async function unusedIn(fleet: Fleet, thirdParty: boolean): Promise<UnusedReport> {
  const { codebase, snapshot, signal } = fleet;
  const statuses = new Map<string, NodeStatus>();
  const [reach, redundancies] = [emptyReach(), new Redundancies()];
  for await (const { node, outcome } of eachNode(fleet, 'unused/nodeReach')) {
    statuses.set(node, statusIn(outcome));
    if (!outcome.ok) continue;
    const { reach: own, overrides, skippedCode } = outcome.value;
    addReach(reach, own);
    redundancies.add(node, overrides, skippedCode ? own.filesRead : undefined);
  }
  const basis = await basisFor(fleet, statuses);
  const question = { ...snapshot, reach, basis, thirdParty };
  const unused = await codebase.run('unused/listUnused', question, { signal, background: true });
  return { basis, ...unused, redundant: redundancies.entries };
}
