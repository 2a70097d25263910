import { secretsOf } from '../../analysis/secrets';
import { exportsOf } from '../../compiler';
import { compileTarget } from '../compile/compile-target';
import type { Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import type { NodeExports } from './gatherer';

export async function nodeExports(target: Target, context: TaskContext): Promise<NodeExports> {
  const { compilation } = await compileTarget(target, context);
  // An arrow's target may be another node's export, and that node may be waiting for this one's.
  const failed = compilation.problems.some(
    ({ severity, code }) => severity === 'error' && code !== 'missing-dependency',
  );
  const collects = compilation.history.collections.flatMap(({ syntax, type }) =>
    syntax?.exported && type !== undefined ? type : [],
  );
  const incomplete = compilation.unknowns.some(({ stubbed }) => !stubbed);
  return {
    exports: failed
      ? null
      : exportsOf(compilation, (...exported) => secretsOf(compilation).inExport(...exported)),
    incomplete,
    collects: [...new Set(collects)],
  };
}
