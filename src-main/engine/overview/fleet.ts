/** Reports about all nodes: each compiles the nodes in the workers, and puts their answers together. */
import type { NodesProgress, QueryResult, Survey, UnusedReport } from '../../../src-shared/api/overview';
import type { Basis, NodeStatus } from '../../../src-shared/basis';
import { FailureError, outcomeOf, type Outcome } from '../../../src-shared/failure';
import type { Codebase } from '../codebase';
import type { Snapshot } from '../snapshot';
import type { TaskResult } from '../workers/tasks';
import { basisFor, statusOfStop } from './basis';
import { addReach, emptyReach } from './reach-sets';
import { SurveyBuilder } from './survey';

export interface Fleet {
  readonly codebase: Codebase;
  readonly snapshot: Snapshot;
  readonly nodes: readonly string[];
  readonly signal?: AbortSignal;
  readonly progress?: (progress: NodesProgress) => void;
  /** Told how far the gathering of exported resources has got, if a node collects them. */
  readonly onGather?: (progress: NodesProgress) => void;
}

type NodeTask = 'overview/nodeFindings' | 'overview/nodeReach' | 'overview/nodeRows' | 'overview/nodeExports';

/** A node that cannot be compiled fails alone. A cancellation, or a name that is not a node's, ends it all. */
export async function* eachNode<Task extends NodeTask>(
  fleet: Fleet,
  task: Task,
): AsyncGenerator<{ node: string; outcome: Outcome<TaskResult<Task>> }> {
  const { codebase, snapshot, nodes, signal, progress, onGather } = fleet;
  const results = codebase.each(nodes, async (node) => {
    const outcome = await outcomeOf(() =>
      codebase.run<NodeTask>(task, { ...snapshot, node }, { signal, background: true, onGather }),
    );
    return { node, outcome: outcome as Outcome<TaskResult<Task>> };
  });
  let done = 0;
  for await (const result of results) {
    const { outcome } = result;
    if (!outcome.ok && ['cancelled', 'unknown-node'].includes(outcome.failure.code)) {
      throw new FailureError(outcome.failure.code, outcome.failure.message);
    }
    progress?.({ done: ++done, total: nodes.length });
    yield result;
  }
}

export async function surveyOf(
  codebase: Codebase,
  rev: string | undefined,
  signal: AbortSignal,
  progress: (survey: Survey) => void,
): Promise<Survey> {
  const plain = await codebase.plainSnapshot(rev);
  const known = await codebase.run('settings/knownNodes', plain, { signal });
  const builder = new SurveyBuilder(known, await codebase.run('overview/fleetGaps', plain, { signal }));
  // The whole survey is sent each time, so a larger one goes less often.
  const interval = 150 + known.length;
  let [index, sentAt] = [0, 0];
  function report(collecting?: NodesProgress): void {
    if (signal.aborted || Date.now() - sentAt < interval) return;
    sentAt = Date.now();
    progress({ ...builder.survey, collecting });
  }
  progress(builder.survey);
  const snapshot = await codebase.snapshot(rev);
  for await (const { outcome } of eachNode(
    { codebase, snapshot, signal, nodes: known.map(({ name }) => name), onGather: report },
    'overview/nodeFindings',
  )) {
    if (outcome.ok) builder.add(index++, outcome.value);
    else builder.fail(index++, outcome.failure);
    report();
  }
  return builder.survey;
}

const statusIn = (outcome: Outcome<{ status: NodeStatus }>): NodeStatus =>
  outcome.ok ? outcome.value.status : statusOfStop(outcome.failure);

export async function unusedIn(fleet: Fleet, thirdParty: boolean): Promise<UnusedReport> {
  const { codebase, snapshot, signal } = fleet;
  const statuses = new Map<string, NodeStatus>();
  const reach = emptyReach();
  for await (const { node, outcome } of eachNode(fleet, 'overview/nodeReach')) {
    statuses.set(node, statusIn(outcome));
    if (outcome.ok) addReach(reach, outcome.value.reach);
  }
  const basis = await basisFor(fleet, statuses);
  const question = { ...snapshot, reach, basis, thirdParty };
  return { basis, ...(await codebase.run('overview/listUnused', question, { signal, background: true })) };
}

interface Tables {
  readonly basis: Basis;
  readonly database: Uint8Array;
}

/** The last database of each open codebase, so that only the first query compiles. */
const lastTables = new WeakMap<Codebase, Tables & { key: string }>();

export async function queryOver(fleet: Fleet, text: string, maxRows: number): Promise<QueryResult> {
  const { codebase, snapshot, nodes, signal } = fleet;
  const key = JSON.stringify([snapshot, nodes]);
  const known = lastTables.get(codebase);
  const tables = known?.key === key ? known : { ...(await tablesOf(fleet)), key };
  // Such a node may be evaluated next time.
  if (tables.basis.notEvaluated.length === 0) lastTables.set(codebase, tables);
  return {
    basis: tables.basis,
    ...(await codebase.run('overview/runQuery', { database: tables.database, text, maxRows }, { signal })),
  };
}

async function tablesOf(fleet: Fleet): Promise<Tables> {
  const { CatalogDatabase } = await import('./query-database');
  const database = await CatalogDatabase.create();
  const statuses = new Map<string, NodeStatus>();
  try {
    for await (const { node, outcome } of eachNode(fleet, 'overview/nodeRows')) {
      statuses.set(node, statusIn(outcome));
      database.add(
        outcome.ok
          ? outcome.value.rows
          : { node, nodes: [[0, 0, 0]], resources: [], parameters: [], tags: [], edges: [], facts: [] },
      );
    }
    return { basis: await basisFor(fleet, statuses), database: database.finish() };
  } finally {
    database.close();
  }
}
