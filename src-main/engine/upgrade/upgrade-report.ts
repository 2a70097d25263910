import type { NodeStatus } from '../../../src-shared/basis';
import type { PuppetVersion } from '../../../src-shared/catalog';
import { groupBy } from '../../../src-shared/collections';
import { FailureError } from '../../../src-shared/failure';
import type { UpgradeFinding, UpgradeReport } from '../../../src-shared/upgrade';
import { combined, findingKey, grouped, merged } from '../../analysis/upgrade';
import type { Codebase } from '../codebase';
import { diagnosticOfStop } from '../compile/stops';
import { basisFor, statusOfStop } from '../fleet/basis';
import type { Snapshot } from '../snapshot';
import { taskSeconds } from '../../project';
import type { RunOptions } from '../workers/runner';
import { objectionsTo } from './sift';
import { startOfUpgrade } from './start';

export interface UpgradeJob {
  readonly codebase: Codebase;
  readonly snapshot: Snapshot;
  readonly nodes: readonly string[];
  /** Where an earlier report of this upgrade started. */
  readonly from?: PuppetVersion | undefined;
  readonly to: PuppetVersion;
  readonly signal?: AbortSignal;
  readonly progress?: (progress: { done: number; total: number }) => void;
}

/** A task here compiles its node many times over, and each compile has the usual limit. */
const TASKS_WORTH = 10;

const runOptions = ({ signal }: UpgradeJob): RunOptions => ({
  signal,
  background: true,
  timeLimitMs: 1000 * TASKS_WORTH * taskSeconds(),
});

/**
 * Those that their fixes remove. Each cause's are tried together, on the first node that has each finding.
 * One that was found in a file alone is the very text that its fix replaces.
 */
async function settled(job: UpgradeJob, findings: readonly UpgradeFinding[]): Promise<UpgradeFinding[]> {
  const { codebase, snapshot, to } = job;
  const batches = groupBy(
    findings.filter(({ nodes }) => nodes.length > 0),
    ({ cause, nodes }) => `${cause} ${nodes[0]}`,
  ).values();
  const checks = codebase.each(batches, (batch) =>
    codebase
      .run(
        'upgrade/checkFixes',
        { ...snapshot, node: batch[0].nodes[0] ?? '', to, findings: batch },
        runOptions(job),
      )
      .catch((error: unknown) => (diagnosticOfStop(error), [])),
  );
  const passed = new Set<string>();
  for await (const gone of checks) for (const finding of gone) passed.add(findingKey(finding));
  return findings.filter((finding) => finding.nodes.length === 0 || passed.has(findingKey(finding)));
}

/** The fixes that stay are safe as a whole, on every known node and not only on those that were asked about. */
async function withCheckedFixes(
  job: UpgradeJob,
  findings: readonly UpgradeFinding[],
): Promise<UpgradeFinding[]> {
  const { codebase, snapshot, signal } = job;
  const { nodes: known } = await codebase.nodes(snapshot, { signal });
  const fleet = { codebase, snapshot, signal, nodes: [...new Set([...job.nodes, ...known])] };
  const proposed = findings.filter(({ fix }) => fix);
  // A fix that breaks the compile would seem to settle the others' findings, so harm is looked for first.
  const harmful = await objectionsTo(fleet, proposed);
  const harmless = proposed.filter((finding) => !harmful.has(finding));
  const useful = await settled(job, harmless);
  const objections =
    useful.length < harmless.length ? new Map([...harmful, ...(await objectionsTo(fleet, useful))]) : harmful;
  const offered = new Set(useful);
  return findings.map((finding) => {
    const { fix, ...bare } = finding;
    const reason = objections.get(finding);
    if (fix && reason !== undefined) return { ...bare, withheldFix: { title: fix.title, reason } };
    return offered.has(finding) ? finding : bare;
  });
}

export async function upgradeReport(given: UpgradeJob): Promise<UpgradeReport> {
  const { codebase, to, progress } = given;
  const start = await startOfUpgrade(codebase, given.snapshot, given.from);
  const { from } = start;
  const snapshot = { ...given.snapshot, settings: { ...given.snapshot.settings, puppet: from } };
  const job = { ...given, snapshot };
  if (Number(to) <= Number(from)) {
    const advice = 'If it was written for an older one, choose that with --puppet.';
    throw new FailureError('not-an-upgrade', `This codebase is read as Puppet ${from} already. ${advice}`);
  }
  progress?.({ done: 0, total: job.nodes.length });
  const surveys = codebase.each(job.nodes, (node) =>
    codebase
      .run('upgrade/surveyNode', { ...snapshot, node, to }, runOptions(job))
      .catch((error: unknown) => ({
        node,
        status: statusOfStop(diagnosticOfStop(error)),
        errors: [diagnosticOfStop(error)],
        incomplete: false,
        findings: [],
      })),
  );
  const nodes: UpgradeReport['nodes'] = [];
  let findings: UpgradeFinding[] = [];
  const statuses = new Map<string, NodeStatus>();
  for await (const { findings: own, status, ...node } of surveys) {
    statuses.set(node.node, status);
    nodes.push(node);
    findings = merged([...findings, ...own]);
    progress?.({ done: nodes.length, total: job.nodes.length });
  }
  const basis = await basisFor(job, statuses);
  const { files, findings: inFiles } = await codebase.run(
    'upgrade/surveyFiles',
    { ...snapshot, to },
    runOptions(job),
  );
  const groups = grouped(await withCheckedFixes(job, combined(findings, inFiles)), from);
  return { ...start, to, basis, files, nodes, groups };
}
