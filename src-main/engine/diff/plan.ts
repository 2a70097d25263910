import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ComparisonRequest, SideRequest } from '../../../src-shared/api/diff';
import { IGNORE_NOTHING } from '../../../src-shared/diff/options';
import { FailureError } from '../../../src-shared/failure';
import { parseIgnoreRule } from '../../analysis/diff';
import type { Repository } from '../../source/git';
import type { Codebase } from '../codebase';
import { withEdits, type Snapshot } from '../snapshot';
import { isSavedFleet, type Plan, type SidePlan } from './plan-types';

/** What git leaves in its folder while an operation waits for conflicts to be resolved. */
const OPERATIONS = {
  MERGE_HEAD: 'merge',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

/** Fails with `no-git`, `no-repository`, `unknown-revision`, `no-merge-base` or `conflict`. */
export async function planComparison(
  codebase: Codebase,
  request: ComparisonRequest & { fresh?: boolean | undefined },
  signal?: AbortSignal,
): Promise<Plan> {
  signal?.throwIfAborted();
  // A mistake in a rule is told now, and not once for each node.
  request.ignoring?.rules.forEach(parseIgnoreRule);
  const [from, to] = await Promise.all([
    planSide(codebase, request.from, request.fresh),
    planSide(codebase, request.to, request.fresh),
  ]);
  const usesWorkingTree = [from, to].some(({ snapshot, catalog }) => !catalog && !snapshot.tree.revision);
  if (usesWorkingTree) await refuseConflicts(codebase);
  const movesBase = request.mergeBase && !from.catalog && !to.catalog;
  const start = movesBase ? await fromMergeBase(await codebase.repository(), from, to) : from;
  const compiled = ({ snapshot, catalog }: SidePlan): Snapshot | undefined =>
    catalog ? undefined : snapshot;
  const given = { from: compiled(start), to: compiled(to) };
  const settingUp = codebase.run('diff/setUpComparison', given, { signal });
  // Whatever fails here fails in the set-up too.
  if (codebase.engine.jobs > 1 && request.nodes?.length !== 1)
    codebase.run('diff/openSides', given, { signal, background: true }).catch(() => {});
  const { snapshots, setUp } = await settingUp;
  const sides = {
    from: { ...start, snapshot: snapshots.from ?? start.snapshot },
    to: { ...to, snapshot: snapshots.to ?? to.snapshot },
  };
  const drift = [from, to].some(isSavedFleet)
    ? await codebase.run('diff/driftOf', { ...sides, named: request.nodes ?? [] }, { signal })
    : undefined;
  return {
    ...sides,
    ignoring: request.ignoring ?? IGNORE_NOTHING,
    setUp: { ...setUp, notes: [...setUp.notes, ...rollbackNote(from, start, to)], ...(drift && { drift }) },
  };
}

/** From the merge base, a step back in history compares a commit with itself. */
function rollbackNote(from: SidePlan, { mergeBase }: SidePlan, to: SidePlan): string[] {
  if (mergeBase === undefined || mergeBase !== to.snapshot.tree.revision?.commit) return [];
  return [
    `The merge base is ${to.label} itself. To see what going back to it from ${from.label} would do, compare without the merge base.`,
  ];
}

async function planSide(codebase: Codebase, side: SideRequest, fresh = false): Promise<SidePlan> {
  const { rev, edits, node, facts, factOverrides, catalog } = side;
  const snapshot = withEdits(await codebase.snapshot(catalog ? undefined : rev), edits ?? {});
  const settings = {
    ...snapshot.settings,
    ...(facts !== undefined && { facts }),
    ...(factOverrides && { factOverrides: { ...snapshot.settings.factOverrides, ...factOverrides } }),
  };
  const twists = [
    edits && `edits to ${Object.keys(edits).join(', ')}`,
    (facts ?? factOverrides) && 'other facts',
  ].filter(Boolean);
  const place = `${node ? `${node} on ` : ''}${rev ?? 'the working tree'}${twists.length > 0 ? ` with ${twists.join(' and ')}` : ''}`;
  return {
    label: catalog?.name ?? place,
    snapshot: { ...snapshot, settings, ...(fresh && { fresh }) },
    node,
    catalog,
  };
}

async function fromMergeBase(repository: Repository, from: SidePlan, to: SidePlan): Promise<SidePlan> {
  const commitOf = ({ snapshot }: SidePlan): string => snapshot.tree.revision?.commit ?? 'HEAD';
  const commit = await repository.ask('merge-base', commitOf(from), commitOf(to));
  if (commit === undefined) {
    const isShallow = (await repository.ask('rev-parse', '--is-shallow-repository')) === 'true';
    const advice = isShallow
      ? 'This clone is shallow and lacks that commit. Run git fetch --unshallow, or compare without the merge base.'
      : 'They have no history in common. Compare them without the merge base.';
    throw new FailureError(
      'no-merge-base',
      `There is no merge base of ${from.label} and ${to.label}. ${advice}`,
    );
  }
  if (commit === commitOf(from)) return from;
  const tree = {
    ...from.snapshot.tree,
    revision: { top: repository.top, commit },
    ...(!from.snapshot.tree.revision && { overlay: {} }),
  };
  return {
    ...from,
    mergeBase: commit,
    label: `${from.label} at the merge base ${commit.slice(0, 7)}`,
    snapshot: { ...from.snapshot, tree },
  };
}

/** Conflict markers in a template or in data would compile, and show as changes that nobody made. */
async function refuseConflicts(codebase: Codebase): Promise<void> {
  const repository = await codebase.repository().catch(() => undefined);
  const operation = Object.entries(OPERATIONS).find(
    ([name]) => repository && existsSync(join(repository.gitDirectory, name)),
  )?.[1];
  if (!operation) return;
  const [head, working] = await Promise.all([codebase.plainSnapshot('HEAD'), codebase.plainSnapshot()]);
  const files = await codebase.run('diff/conflictedFiles', { from: head.tree, to: working.tree });
  if (files.length === 0) return;
  throw new FailureError(
    'conflict',
    `A ${operation} is in progress, with conflicts in ${files.slice(0, 5).join(', ')}${files.length > 5 ? ' and more' : ''}. ` +
      `Resolve them or run git ${operation} --abort, or compare two commits.`,
  );
}
