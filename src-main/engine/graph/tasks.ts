import type { ExportedGraph } from '../../../src-shared/api/graph';
import type { Ref } from '../../../src-shared/diagnostic';
import type { Graph } from '../../../src-shared/graph/graph';
import { nodeNamed } from '../../analysis/questions';
import { exportGraph, type GraphExportOptions } from '../../export/graph/export-graph';
import { compileTarget } from '../compile/compile-target';
import type { Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { graphOf } from './graph-of';

export async function read(target: Target, context: TaskContext): Promise<Graph> {
  return graphOf((await compileTarget(target, context)).analysis);
}

/** References as a user types them, spelt as the catalog does. Fails if one is not in it. */
export async function resolve(
  target: Target & { references: string[] },
  context: TaskContext,
): Promise<Ref[]> {
  const { analysis } = await compileTarget(target, context);
  return target.references.map((reference) => nodeNamed(reference, analysis).ref);
}

export async function draw({
  graph,
  ...options
}: GraphExportOptions & { graph: Graph }): Promise<ExportedGraph> {
  const { content, ...about } = await exportGraph(graph, options);
  if (typeof content === 'string') return { content, encoding: 'utf8', ...about };
  return { content: Buffer.from(content).toString('base64'), encoding: 'base64', ...about };
}
