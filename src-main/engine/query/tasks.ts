import type { QueryResult } from '../../../src-shared/api/overview';
import type { NodeStatus } from '../../../src-shared/basis';
import { toReport } from '../../analysis';
import { compileTarget } from '../compile/compile-target';
import { statusOfTarget } from '../compile/status';
import type { Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import type { Query } from './database';
import { rowsOf, type NodeRows } from './rows';

export async function nodeRows(
  target: Target,
  context: TaskContext,
): Promise<{ status: NodeStatus; rows: NodeRows }> {
  const { analysis } = await compileTarget(target, context);
  const report = { ...toReport(analysis, { showSensitive: target.showSensitive }), node: target.node };
  return {
    status: await statusOfTarget(target, analysis, context),
    rows: rowsOf(report, analysis.compilation.node.facts),
  };
}

export async function runQuery(query: Query): Promise<Omit<QueryResult, 'basis'>> {
  return (await import('./database')).runQuery(query);
}
