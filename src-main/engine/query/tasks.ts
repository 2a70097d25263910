import type { QueryResult } from '../../../src-shared/api/overview';
import type { NodeStatus } from '../../../src-shared/basis';
import { nodeStatusOf } from '../../analysis';
import { nodeTask } from '../lasting/lasting';
import { pack } from '../lasting/packed';
import type { Query } from './database';
import { rowsOf, type NodeRows } from './rows';

export const nodeRows = nodeTask({
  name: 'rows',
  answer: ([compile]): { status: NodeStatus; rows: NodeRows } => ({
    status: nodeStatusOf(compile.analysis, compile.mayBeEmpty),
    rows: rowsOf(compile),
  }),
  packed: ({ status, rows }) => ({
    status,
    rows: Object.fromEntries(Object.entries(rows).map(([table, each]) => [table, pack(each)])) as NodeRows,
  }),
});

export async function runQuery(query: Query): Promise<Omit<QueryResult, 'basis'>> {
  return (await import('./database')).runQuery(query);
}
