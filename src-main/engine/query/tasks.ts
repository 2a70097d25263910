import type { QueryResult } from '../../../src-shared/api/overview';
import type { NodeStatus } from '../../../src-shared/basis';
import { nodeStatusOf, toReport } from '../../analysis';
import { nodeTask } from '../lasting/lasting';
import type { Query } from './database';
import { rowsOf, type NodeRows } from './rows';

export const nodeRows = nodeTask({
  name: 'rows',
  answer([{ analysis, name, mayBeEmpty, showSensitive }]): { status: NodeStatus; rows: NodeRows } {
    const report = { ...toReport(analysis, { showSensitive }), node: name };
    return {
      status: nodeStatusOf(analysis, mayBeEmpty),
      rows: rowsOf(report, analysis.compilation.node.facts),
    };
  },
});

export async function runQuery(query: Query): Promise<Omit<QueryResult, 'basis'>> {
  return (await import('./database')).runQuery(query);
}
