import { isOwnStop } from '../../../src-shared/diagnostic';
import type { Comparison, Finding, NodeDiff } from '../../../src-shared/diff/finding';
import { digestOf } from '../../storage/store';
import type { Codebase } from '../codebase/codebase';
import { diagnosticOfStop } from '../compile/stops';
import type { Plan } from './plan';
import { CachedResults } from './result-cache';

export interface RunSettings {
  signal?: AbortSignal;
  /** See `Fingerprints`. */
  salt?: string;
  usesCache: boolean;
  /** Gets each node's result as soon as it is known. */
  onNode(diff: NodeDiff): void;
}

/** The nodes of both sides, unless some are named. */
export async function nodesToCompare(
  codebase: Codebase,
  plan: Plan,
  named: string[] = [],
): Promise<string[]> {
  return named.length > 0 ? [...new Set(named)] : codebase.run('compare/listNodes', plan);
}

/** Compares the nodes in parallel. */
export async function runComparison(
  codebase: Codebase,
  plan: Plan,
  names: string[],
  settings: RunSettings,
): Promise<Comparison> {
  const { from, to } = plan;
  const labels = { from: from.label, to: to.label };
  const cache = settings.usesCache ? CachedResults.for(codebase, plan, names, settings.salt) : undefined;
  const known = await cache?.get();
  if (known) {
    for (const diff of known.nodes) settings.onNode(diff);
    return { ...labels, ...known };
  }

  const nodes: NodeDiff[] = [];
  for await (const diff of codebase.each(names, (node) => compareOne(codebase, plan, node, settings))) {
    nodes.push(diff);
    settings.onNode(diff);
  }
  const trees = { from: from.snapshot.tree, to: to.snapshot.tree };
  const [editedFiles] = await Promise.all([
    (from.catalog ?? to.catalog)
      ? []
      : codebase.run('compare/editedFiles', trees, { signal: settings.signal, background: true }),
    cache?.key(),
  ]);
  await cache?.set({ nodes, editedFiles });
  return { ...labels, nodes, editedFiles };
}

/** A node that runs into a limit is not evaluated, one with bad facts is broken, and the rest go on. */
async function compareOne(
  codebase: Codebase,
  plan: Plan,
  node: string,
  { signal, salt }: RunSettings,
): Promise<NodeDiff> {
  try {
    return await codebase.run('compare/compare', { plan, node, salt }, { signal, background: true });
  } catch (error) {
    const diagnostic = diagnosticOfStop(error);
    const key = digestOf(diagnostic.message);
    const isOurs = isOwnStop(diagnostic);
    const finding: Finding = {
      type: 'problem',
      kind: isOurs ? 'not-evaluated' : 'new',
      diagnostic,
      key,
      section: 'problems',
      causes: [],
    };
    const status = isOurs ? 'not-evaluated' : 'broken';
    return { node, status, incomplete: true, findings: [finding], ignored: 0, recompiled: true };
  }
}
