import type { QueryResult } from '../../../src-shared/api/overview';
import type { NodeStatus } from '../../../src-shared/basis';
import { nodeStatusOf } from '../../analysis';
import { nodeTask } from '../lasting/lasting';
import type { Query } from './database';
import { rowsOf, type NodeRows } from './rows';

export const nodeRows = nodeTask({
  name: 'rows',
  answer: ([compile]): { status: NodeStatus; rows: NodeRows } => ({
    status: nodeStatusOf(compile.analysis, compile.mayBeEmpty),
    rows: rowsOf(compile),
  }),
});

export async function runQuery(query: Query): Promise<Omit<QueryResult, 'basis'>> {
  return (await import('./database')).runQuery(query);
}
