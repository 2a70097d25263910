import { FailureError } from '../../../src-shared/failure';
import {
  ABSENT_NODE,
  compiledSide,
  readSavedCatalog,
  type CompiledSide,
  type Side,
  type Sides,
} from '../../analysis/diff';
import { compileTarget } from '../compile/compile-target';
import { prepareTarget } from '../compile/prepare';
import type { NodeCompile } from '../lasting/lasting';
import type { TaskContext } from '../workers/task-context';
import type { Plan, SidePlan } from './plan-types';
import { savedSideOf } from './saved-fleet';

export async function sideOf(side: SidePlan, compared: string, context: TaskContext): Promise<Side> {
  const { snapshot, catalog, node = compared } = side;
  if (catalog)
    return 'text' in catalog
      ? readSavedCatalog(catalog.name, catalog.text).side
      : savedSideOf(side, node, context);
  const target = { ...snapshot, node };
  const { analysis } = await compileTarget(target, context);
  const { about, opened } = await prepareTarget(target, context);
  return sideFrom({ ...about, analysis, tree: opened.tree });
}

export function sideFrom({ analysis, tree, factsSource, classifiedIn }: NodeCompile): CompiledSide {
  const nodeFiles = [factsSource, classifiedIn ?? []].flat().filter((file) => tree.kind(file) === 'file');
  return compiledSide(analysis, tree, nodeFiles);
}

export const isAbsence = (error: unknown): boolean =>
  error instanceof FailureError && ['unknown-node', 'no-puppet-code'].includes(error.code);

/** The second compile is skipped when everything that the first one read is the same on the other side. */
export async function sidesOf(
  { plan, node }: { plan: Plan; node: string },
  context: TaskContext,
): Promise<Sides> {
  let isAbsentBefore = false;
  const orAbsent = (side: SidePlan) => (error: unknown) => {
    // A node may be added or retired by the change, but one that neither side knows is a mistake.
    if (
      !isAbsence(error) ||
      isAbsentBefore ||
      side.node !== undefined ||
      plan.from.catalog ||
      plan.to.catalog
    )
      throw error;
    isAbsentBefore = true;
    return ABSENT_NODE;
  };
  const from = await sideOf(plan.from, node, context).catch(orAbsent(plan.from));
  return { from, to: await sideOf(plan.to, node, context).catch(orAbsent(plan.to)) };
}
