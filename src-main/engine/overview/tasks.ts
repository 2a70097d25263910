import type { LookupAnswer, QueryResult, UnusedReport } from '../../../src-shared/api/overview';
import type { FleetGap, NodeStatus } from '../../../src-shared/basis';
import { toReport } from '../../analysis/report';
import { secretsOf } from '../../analysis/secrets/secrets';
import { exportsOf } from '../../compiler/catalog/exports';
import { compileTarget } from '../compile/compile-target';
import { discoveryOf } from '../compile/discovery-of';
import { statusOfTarget } from '../compile/status';
import type { Snapshot, Target } from '../snapshot';
import { explainLookup } from './explain-lookup';
import type { NodeExports } from '../exports/gatherer';
import { findingsOf, type NodeFindings } from './node-findings';
import type { Query } from './query-database';
import { rowsOf, type NodeRows } from './query-rows';
import { reachOf } from './reach';
import type { Reach } from './reach-sets';
import { findUnused, type UnusedQuestion } from './unused';

export async function nodeFindings(target: Target): Promise<NodeFindings> {
  const { analysis } = await compileTarget(target);
  const { factsSource } = (await discoveryOf(target)).target(target.node);
  return findingsOf(analysis, await statusOfTarget(target, analysis), factsSource);
}

export async function nodeReach(target: Target): Promise<{ status: NodeStatus; reach: Reach }> {
  const { analysis } = await compileTarget(target);
  return { status: await statusOfTarget(target, analysis), reach: reachOf(analysis) };
}

export async function nodeRows(target: Target): Promise<{ status: NodeStatus; rows: NodeRows }> {
  const { analysis } = await compileTarget(target);
  const report = { ...toReport(analysis, { showSensitive: target.showSensitive }), node: target.node };
  return {
    status: await statusOfTarget(target, analysis),
    rows: rowsOf(report, analysis.compilation.node.facts),
  };
}

export async function nodeExports(target: Target): Promise<NodeExports> {
  const { compilation } = await compileTarget(target);
  // An arrow's target may be another node's export, and that node may be waiting for this one's.
  const failed = compilation.problems.some(
    ({ severity, detail }) => severity === 'error' && detail?.kind !== 'arrow-without-target',
  );
  const collects = compilation.history.collections.flatMap(({ syntax, type }) =>
    syntax?.exported && type !== undefined ? type : [],
  );
  const incomplete = compilation.unknowns.some(({ stubbed }) => !stubbed);
  return {
    exports: failed
      ? null
      : exportsOf(compilation, (...exported) => secretsOf(compilation).inExport(...exported)),
    incomplete,
    collects: [...new Set(collects)],
  };
}

export const fleetGaps = async (snapshot: Snapshot): Promise<FleetGap[]> =>
  (await discoveryOf(snapshot)).gaps();

export async function gapsAround(input: Snapshot & { nodes: string[] }): Promise<FleetGap[]> {
  return (await discoveryOf(input)).gapsAround(input.nodes);
}

export async function listUnused(input: Snapshot & UnusedQuestion): Promise<Omit<UnusedReport, 'basis'>> {
  return findUnused(await discoveryOf(input), input);
}

export async function runQuery(query: Query): Promise<Omit<QueryResult, 'basis'>> {
  return (await import('./query-database')).runQuery(query);
}

export async function lookupKey(
  input: Target & { key: string; merge?: string | undefined },
): Promise<LookupAnswer> {
  return explainLookup((await compileTarget(input)).compilation, input);
}
