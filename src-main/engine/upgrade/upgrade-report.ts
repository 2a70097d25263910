import type { NodeStatus } from '../../../src-shared/basis';
import type { PuppetVersion } from '../../../src-shared/catalog';
import { groupBy } from '../../../src-shared/collections';
import { FailureError } from '../../../src-shared/failure';
import type { UpgradeFinding, UpgradeReport } from '../../../src-shared/upgrade';
import { findingKey, grouped, merged } from '../../analysis/upgrade';
import type { CodebaseRunner } from '../codebase-runner';
import { diagnosticOfStop } from '../compile/stops';
import { basisFor, statusOfStop } from '../fleet/basis';
import type { Snapshot } from '../snapshot';
import { taskSeconds } from '../../project';
import type { RunOptions } from '../workers/runner';

export interface UpgradeJob {
  readonly codebase: CodebaseRunner;
  readonly snapshot: Snapshot;
  readonly nodes: readonly string[];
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

/** Each cause's fixes are tried together, on the first node that has each finding. */
async function withCheckedFixes(
  job: UpgradeJob,
  findings: readonly UpgradeFinding[],
): Promise<UpgradeFinding[]> {
  const { codebase, snapshot, to } = job;
  const batches = groupBy(
    findings.filter(({ fix }) => fix),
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
  for await (const settled of checks) for (const finding of settled) passed.add(findingKey(finding));
  return findings.map(({ fix, ...finding }) =>
    fix && passed.has(findingKey(finding)) ? { ...finding, fix } : finding,
  );
}

export async function upgradeReport(job: UpgradeJob): Promise<UpgradeReport> {
  const { codebase, snapshot, to, signal, progress } = job;
  const { puppet: from } = await codebase.nodes(snapshot, { signal });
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
  return { from, to, basis, nodes, groups: grouped(await withCheckedFixes(job, findings)) };
}
