import type { QueryResult } from '../../../src-shared/api/overview';
import type { Basis, NodeStatus } from '../../../src-shared/basis';
import type { CodebaseRunner } from '../codebase-runner';
import { basisFor } from '../fleet/basis';
import { eachNode, statusIn, type Fleet } from '../fleet/each-node';

interface Tables {
  readonly basis: Basis;
  readonly database: Uint8Array;
}

/** The last database of each open codebase, so that only the first query compiles. */
const tablesByCodebase = (): WeakMap<CodebaseRunner, Tables & { key: string }> => new WeakMap();

export async function queryOver(fleet: Fleet, text: string, maxRows: number): Promise<QueryResult> {
  const { codebase, snapshot, nodes, signal } = fleet;
  const key = JSON.stringify([snapshot, nodes]);
  const lastTables = codebase.engine.caches.of(tablesByCodebase);
  const known = lastTables.get(codebase);
  const tables = known?.key === key ? known : { ...(await tablesOf(fleet)), key };
  // Such a node may be evaluated next time.
  if (tables.basis.notEvaluated.length === 0) lastTables.set(codebase, tables);
  return {
    basis: tables.basis,
    ...(await codebase.run('query/runQuery', { database: tables.database, text, maxRows }, { signal })),
  };
}

async function tablesOf(fleet: Fleet): Promise<Tables> {
  const { CatalogDatabase } = await import('./database');
  const database = await CatalogDatabase.create();
  const statuses = new Map<string, NodeStatus>();
  try {
    for await (const { node, outcome } of eachNode(fleet, 'query/nodeRows')) {
      statuses.set(node, statusIn(outcome));
      database.add(outcome.ok ? outcome.value.rows : { node, nodes: [[0, 0, 0]] });
    }
    return { basis: await basisFor(fleet, statuses), database: database.finish() };
  } finally {
    database.close();
  }
}
