import type { PreviewedFile, Proposal } from '../../../src-shared/api/edits';
import type { Edit } from '../../../src-shared/diagnostic';
import { editedTexts } from '../../../src-shared/edits';
import { FailureError } from '../../../src-shared/failure';
import { effectOnNode, useOfEdits, type NodeEffect, type ProposedEdits } from '../../analysis/diff';
import { bytesOfString, contentIdOf, savedText } from '../../source';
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
  // Not the tree's ids: a revision may have git's own, which are of other bytes or another hash.
  const ids = new Map(
    Object.entries(before).map(([file, text]) => [file, contentIdOf(bytesOfString(text ?? ''))]),
  );
  const stale = edits.find(({ file, baseId }) => baseId !== undefined && baseId !== ids.get(file));
  if (!stale) return { before, after };
  throw new FailureError(
    'changed-on-disk',
    `${stale.file} has changed since the fix was worked out, so nothing was changed.`,
  );
}

/** Edits count in Puppet's reading of a file, which has its byte order mark and does not decode Latin-1. */
export function preview(input: Snapshot & { proposal: Proposal }, context: TaskContext): PreviewedFile[] {
  const { proposal } = input;
  const tree = treeOf(input.tree, context);
  const files =
    'files' in proposal ? proposal.files : editedFiles({ ...input, edits: proposal.edits }, context).after;
  return Object.entries(files).map(([path, text]) => ({
    path,
    before: savedText(tree.readBytes(path)),
    after: savedText(bytesOfString(text ?? '')),
  }));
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
