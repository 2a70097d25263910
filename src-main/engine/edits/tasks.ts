import type { Edit } from '../../../src-shared/diagnostic';
import { editedTexts } from '../../../src-shared/edits';
import { effectOnNode, useOfEdits, type NodeEffect, type ProposedEdits } from '../../analysis/diff';
import { discoveryOf } from '../compile/discovery-of';
import { treeOf } from '../compile/trees';
import type { Plan } from '../diff/plan-types';
import { sidesOf } from '../diff/sides';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

/** Each file that the edits touch, as it is and as it would be. One that they create is null before. */
export function editedFiles(
  { tree: spec, edits }: Snapshot & { edits: Edit[] },
  context: TaskContext,
): { before: Record<string, string | null>; after: Record<string, string> } {
  const tree = treeOf(spec, context);
  const after = editedTexts(edits, (file) => tree.readText(file));
  const before = Object.fromEntries(Object.keys(after).map((file) => [file, tree.readText(file) ?? null]));
  return { before, after };
}

export async function onNode(
  job: ProposedEdits & { plan: Plan; node: string },
  context: TaskContext,
): Promise<NodeEffect> {
  const { plan, node, edits } = job;
  const sides = await sidesOf(job, context);
  const mayBeEmpty = (await discoveryOf(plan.from.snapshot, context)).mayBeEmpty(node);
  return effectOnNode(node, sides, useOfEdits(edits, sides, { mayBeEmpty, hasMadeUpFacts: false }), job);
}
