import type { QueryResult } from '../../../src-shared/api/overview';
import type { Basis, NodeStatus } from '../../../src-shared/basis';
import type { CodebaseRunner } from '../codebase-runner';
import { basisFor } from '../fleet/basis';
import { eachNode, statusIn, type Fleet } from '../fleet/each-node';
import { isSaved, storeFor } from '../lasting/policy';
import type { CatalogDatabase } from './database';
import type { NodeRows } from './rows';

interface Tables {
  readonly basis: Basis;
  readonly database: CatalogDatabase;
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
  const database = await tables.database.fileFor(text);
  return {
    basis: tables.basis,
    ...(await codebase.run('query/runQuery', { database, text, maxRows }, { signal })),
  };
}

async function tablesOf(fleet: Fleet): Promise<Tables> {
  const statuses = new Map<string, NodeStatus>();
  const rows = new Map<string, Partial<NodeRows>>();
  for await (const { node, outcome } of eachNode(fleet, 'query/nodeRows')) {
    statuses.set(node, statusIn(outcome));
    rows.set(node, outcome.ok ? outcome.value.rows : { nodes: [[0, 0, 0]] });
  }
  const { CatalogDatabase } = await import('./database');
  const { codebase, snapshot } = fleet;
  const store = isSaved(snapshot) ? storeFor([snapshot], codebase.engine.results) : undefined;
  return { basis: await basisFor(fleet, statuses), database: new CatalogDatabase(rows, store) };
}
