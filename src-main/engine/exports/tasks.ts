import { secretsOf } from '../../analysis/secrets';
import { exportsOf } from '../../compiler';
import type { ExportedResource } from '../../compiler/settings';
import { compileTarget } from '../compile/compile-target';
import type { Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

/** One run of one node. */
export interface NodeExports {
  /** Null for a node that fails: Puppet would store nothing of it. */
  readonly exports: readonly ExportedResource[] | null;
  /** It met a placeholder, so the real node may export something else. */
  readonly incomplete: boolean;
  /** The types that it collects. */
  readonly collects: readonly string[];
}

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
