import { basisOf, type Basis, type NodeStatus } from '../../../src-shared/basis';
import { isOneOf, OWN_CODES } from '../../../src-shared/codes';
import type { CodebaseRunner } from '../codebase-runner';
import type { Snapshot } from '../snapshot';

/** Of a node whose task ended without a result. */
export const statusOfStop = ({ code }: { code: string }): NodeStatus =>
  isOneOf(OWN_CODES, code) ? 'not-evaluated' : 'failed';

export async function basisFor(
  { codebase, snapshot, signal }: { codebase: CodebaseRunner; snapshot: Snapshot; signal?: AbortSignal },
  statuses: ReadonlyMap<string, NodeStatus>,
): Promise<Basis> {
  const input = { ...snapshot, nodes: [...statuses.keys()] };
  return basisOf(statuses, await codebase.run('fleet/gapsAround', input, { signal }));
}
