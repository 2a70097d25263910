import type { Shard } from '../../../src-shared/api/diff';
import { basisOf, type NodeStatus } from '../../../src-shared/basis';
import { isOwnStop } from '../../../src-shared/diagnostic';
import type { Comparison, EditedFile, TracedChange, NodeDiff } from '../../../src-shared/diff/change';
import type { OctocatalogEntry } from '../../../src-shared/diff/octocatalog';
import { judgeEdits, type Edit } from '../../analysis/diff';
import { digestOf } from '../../storage/store';
import type { Codebase } from '../codebase';
import { diagnosticOfStop } from '../compile/stops';
import { exportersCauses, exportersOf } from './exporters';
import type { Plan } from './plan-types';
import type { NodeResult } from './one-node';

export interface RunSettings {
  signal?: AbortSignal;
  /** See `Fingerprints`. */
  salt?: string;
  /** `onNode` then gets octocatalog-diff's entries too. */
  asOctocatalog?: boolean;
  /** Gets each node's result as soon as it is known. */
  onNode(diff: NodeDiff, entries?: OctocatalogEntry[]): void;
}

/** The nodes of both sides, unless some are named. */
export async function nodesToCompare(
  codebase: Codebase,
  plan: Plan,
  named: string[] = [],
): Promise<string[]> {
  return named.length > 0 ? [...new Set(named)] : codebase.run('diff/listNodes', plan);
}

/** Deals the nodes out like cards, so that every share gets some of each role. */
export const shareOf = (nodes: string[], { index, count }: Shard): string[] =>
  nodes.toSorted().filter((_, position) => position % count === index - 1);

/** Compares the nodes in parallel. */
export async function runComparison(
  codebase: Codebase,
  plan: Plan,
  names: string[],
  settings: RunSettings,
): Promise<Comparison> {
  const { from, to } = plan;
  const { signal } = settings;
  const { edits, gaps, knownNodes } = await codebase.run('diff/survey', plan, {
    signal,
    background: true,
  });
  const compared = await compareAll(codebase, plan, names, edits, settings);
  const named = new Set(names);
  const leftOut = knownNodes.filter((node) => !named.has(node)).length;
  const statuses = compared.map((result) => [result.diff.node, statusOf(result)] as const);
  const basis = { ...basisOf(statuses, gaps), ...(leftOut > 0 && { leftOut }) };
  return {
    from: from.label,
    to: to.label,
    setUp: plan.setUp,
    nodes: compared.map(({ diff }) => diff),
    editedFiles: withMaskedEdits(judgeEdits(edits, compared, basis), plan),
    basis,
  };
}

/** About this many stored results are found while one node is compiled, and should not wait for it. */
const STORED_PER_COMPILED = 128;

/** A node that collects a changed export is reported last, once its exporters are compared, named or not. */
async function compareAll(
  codebase: Codebase,
  plan: Plan,
  names: string[],
  edits: Edit[],
  settings: RunSettings,
): Promise<NodeResult[]> {
  const compare = (nodes: Iterable<string>) =>
    codebase.each(
      [...nodes],
      (node) => compareOne(codebase, plan, node, edits, settings),
      STORED_PER_COMPILED,
    );
  const isWaiting = ({ diff }: NodeResult): boolean => exportersOf(diff).length > 0;
  const results: NodeResult[] = [];
  for await (const result of compare(names)) {
    results.push(result);
    if (!isWaiting(result)) settings.onNode(result.diff, result.entries);
  }
  if (!results.some(isWaiting)) return results;
  const diffs = results.map(({ diff }) => diff);
  const others = new Set(diffs.flatMap(exportersOf));
  for (const name of names) others.delete(name);
  for await (const { diff } of compare(others)) diffs.push(diff);
  const traced = exportersCauses(diffs);
  return results.map((result) => {
    if (!isWaiting(result)) return result;
    const diff = traced(result.diff);
    settings.onNode(diff, result.entries);
    return { ...result, diff };
  });
}

function withMaskedEdits(files: EditedFile[], { setUp }: Plan): EditedFile[] {
  const causing = new Set(
    files.filter(({ verdict }) => verdict === 'causes-changes').map(({ file }) => file),
  );
  const masked = setUp.maskedEdits
    .filter(({ file }) => !causing.has(file))
    .map((edit): EditedFile => ({ ...edit, verdict: 'not-evaluated', inconclusive: true }));
  return [...masked, ...files.filter(({ file }) => !masked.some((each) => each.file === file))];
}

const statusOf = ({ diff, use }: NodeResult): NodeStatus =>
  use?.status ?? (diff.status === 'not-evaluated' ? 'not-evaluated' : 'failed');

/** A node that runs into a limit is not evaluated, one with bad facts is broken, and the rest go on. */
async function compareOne(
  codebase: Codebase,
  plan: Plan,
  node: string,
  edits: Edit[],
  { signal, salt, asOctocatalog }: RunSettings,
): Promise<NodeResult> {
  try {
    const job = { plan, node, salt, edits, asOctocatalog };
    return await codebase.run('diff/compareOneNode', job, { signal, background: true });
  } catch (error) {
    const diagnostic = diagnosticOfStop(error);
    const key = digestOf(diagnostic.message);
    const isOurs = isOwnStop(diagnostic);
    const finding: TracedChange = {
      type: 'problem',
      kind: isOurs ? 'not-evaluated' : 'new',
      diagnostic,
      key,
      ...(salt !== undefined && { mark: digestOf(JSON.stringify([salt, node, key])) }),
      section: 'problems',
      causes: edits.flatMap(({ file }) => (!isOurs && file === diagnostic.file ? { file } : [])),
    };
    const status = isOurs ? 'not-evaluated' : 'broken';
    return { diff: { node, status, incomplete: true, findings: [finding], ignored: 0, recompiled: true } };
  }
}
