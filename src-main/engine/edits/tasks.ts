import { groupBy } from '../../../src-shared/collections';
import type { Edit } from '../../../src-shared/diagnostic';
import { editedText } from '../../../src-shared/edits';
import { effectOnNode, useOfEdits, type NodeEffect, type ProposedEdits } from '../../analysis/diff';
import { discoveryOf } from '../compile/discovery-of';
import { treeOf } from '../compile/trees';
import type { Plan } from '../diff/plan-types';
import { sidesOf } from '../diff/sides';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

/** The new text of each file that the edits touch. */
export function editedFiles(
  { tree: spec, edits }: Pick<Snapshot, 'tree'> & { edits: Edit[] },
  context: TaskContext,
): Record<string, string> {
  const tree = treeOf(spec, context);
  const byFile = [...groupBy(edits, ({ file }) => file)];
  return Object.fromEntries(byFile.map(([file, own]) => [file, editedText(tree.readText(file) ?? '', own)]));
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
