import type { NodesProgress } from '../../../src-shared/api/overview';
import type { Fleet } from '../../engine';
import type { RequestContext } from './handler';

/** The nodes that a request names, or else all known ones. */
export async function fleetOf(
  { nodes: named, rev }: { nodes?: string[] | undefined; rev?: string | undefined },
  { codebase, signal, progress }: RequestContext<NodesProgress>,
): Promise<Fleet> {
  const snapshot = await codebase.snapshot(rev);
  const nodes = named ?? (await codebase.nodes(snapshot, { signal })).nodes;
  return { codebase, snapshot, nodes, signal, progress };
}
