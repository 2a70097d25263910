/** The one check of an edit that Catwalk proposes: its tree is compared with today's, node by node. */
import type { Proposal, Renamed } from '../../../src-shared/api/edits';
import type { DiagnosticAddress } from '../../../src-shared/api/explain';
import { basisOf } from '../../../src-shared/basis';
import { groupFindings } from '../../../src-shared/diff/groups';
import { IGNORE_NOTHING } from '../../../src-shared/diff/options';
import { signOf } from '../../../src-shared/diff/wording';
import type { EditEffect } from '../../../src-shared/edit-effect';
import type { NodeEffect } from '../../analysis/diff';
import { diagnosticOfStop } from '../compile/stops';
import type { Plan } from '../diff/plan-types';
import { statusOfStop } from '../fleet/basis';
import type { Fleet } from '../fleet/each-node';
import { withEdits } from '../snapshot';

export interface Purpose {
  /** What the edit is meant to fix. The nodes that have it may change. */
  problem?: DiagnosticAddress | undefined;
  renamed?: Renamed | undefined;
  regroups?: boolean | undefined;
  /** The nodes that are already known to run all the edited code, though their compiles may fall short. */
  runBy?: readonly string[];
}

async function planFor({ codebase, snapshot, signal }: Fleet, proposal: Proposal): Promise<Plan> {
  const files =
    'files' in proposal
      ? proposal.files
      : (await codebase.run('edits/editedFiles', { ...snapshot, edits: proposal.edits }, { signal })).after;
  const sides = { from: snapshot, to: withEdits(snapshot, files) };
  const { snapshots, setUp } = await codebase.run('diff/setUpComparison', sides, { signal });
  return {
    from: { label: 'today', snapshot: snapshots.from ?? sides.from },
    to: { label: 'the proposed edit', snapshot: snapshots.to ?? sides.to },
    ignoring: IGNORE_NOTHING,
    setUp,
  };
}

const stopped = (node: string, error: unknown): NodeEffect => ({
  diff: { node, status: 'not-evaluated', incomplete: true, findings: [], ignored: 0, recompiled: true },
  status: statusOfStop(diagnosticOfStop(error)),
  readsEdits: false,
  hasProblem: false,
  outcome: 'stopped',
});

/** Only the nodes that read an edited file are compiled twice. No file changes. */
export async function effectOf(
  fleet: Fleet,
  proposal: Proposal,
  { problem, renamed, regroups, runBy = [] }: Purpose = {},
): Promise<EditEffect> {
  const { codebase, snapshot, nodes, signal, progress } = fleet;
  const options = { signal, background: true };
  const plan = await planFor(fleet, proposal);
  const { edits, gaps } = await codebase.run('diff/survey', plan, options);
  const job = { plan, edits, problem, renamed, regroups, showSensitive: snapshot.showSensitive };
  const compare = (node: string): Promise<NodeEffect> =>
    codebase.run('edits/onNode', { ...job, node }, options).catch((error: unknown) => stopped(node, error));
  const effects: NodeEffect[] = [];
  for await (const effect of codebase.each(nodes, compare)) {
    effects.push(effect);
    progress?.({ done: effects.length, total: nodes.length });
  }

  const nodesWhere = (holds: (effect: NodeEffect) => boolean): string[] =>
    effects.filter(holds).map(({ diff }) => diff.node);
  const groups = groupFindings(effects.map(({ diff }) => diff));
  return {
    readers: effects.filter(({ readsEdits }) => readsEdits).length,
    ...(renamed && { overlooksName: true }),
    intended: nodesWhere(({ hasProblem }) => hasProblem),
    harmed: nodesWhere(({ outcome }) => outcome === 'harmed'),
    changed: nodesWhere(({ outcome }) => outcome === 'changed'),
    unevaluated: nodesWhere(
      ({ outcome, diff }) => outcome === 'stopped' || (outcome === 'unseen' && !runBy.includes(diff.node)),
    ),
    // The end of a problem is what the edit is for, and no side effect.
    changes: groups
      .filter(({ finding }) => finding.type !== 'problem' || finding.kind !== 'cured')
      .map(({ finding, summary, nodes }) => ({ sign: signOf(finding), summary, nodes })),
    basis: basisOf(
      effects.map(({ diff, status }) => [diff.node, status]),
      gaps,
    ),
  };
}
