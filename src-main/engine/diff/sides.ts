import { FailureError } from '../../../src-shared/failure';
import { ABSENT_NODE, compiledSide, readSavedCatalog, type Side, type Sides } from '../../analysis/diff';
import { compileTarget } from '../compile/compile-target';
import { discoveryOf } from '../compile/discovery-of';
import { treeOf } from '../compile/trees';
import type { TaskContext } from '../workers/task-context';
import type { Plan, SidePlan } from './plan-types';

async function sideOf(
  { snapshot, node: standIn, catalog }: SidePlan,
  compared: string,
  context: TaskContext,
): Promise<Side> {
  if (catalog) return readSavedCatalog(catalog.name, catalog.text).side;
  const node = standIn ?? compared;
  const { analysis } = await compileTarget({ ...snapshot, node }, context);
  const tree = treeOf(snapshot.tree, context);
  const discovery = await discoveryOf(snapshot, context);
  const nodeFiles = [discovery.target(node).factsSource, discovery.classifications.fileOf(node) ?? []].flat();
  return compiledSide(
    analysis,
    tree,
    nodeFiles.filter((file) => tree.kind(file) === 'file'),
  );
}

/** The second compile is skipped when everything that the first one read is the same on the other side. */
export async function sidesOf(
  { plan, node }: { plan: Plan; node: string },
  context: TaskContext,
): Promise<Sides> {
  let isAbsentBefore = false;
  const orAbsent = (side: SidePlan) => (error: unknown) => {
    const isUnknown =
      error instanceof FailureError && ['unknown-node', 'no-puppet-code'].includes(error.code);
    // A node may be added or retired by the change, but one that neither side knows is a mistake.
    if (!isUnknown || isAbsentBefore || side.node !== undefined || plan.from.catalog || plan.to.catalog)
      throw error;
    isAbsentBefore = true;
    return ABSENT_NODE;
  };
  const from = await sideOf(plan.from, node, context).catch(orAbsent(plan.from));
  return { from, to: await sideOf(plan.to, node, context).catch(orAbsent(plan.to)) };
}
