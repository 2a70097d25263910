import { secretsOf } from '../../analysis/secrets';
import { exportsOf } from '../../compiler';
import type { Compilation } from '../../compiler/model';
import type { ExportedResource } from '../../compiler/settings';
import { nodeTask } from '../lasting/lasting';

/** One run of one node. */
export interface NodeExports {
  /** Null for a node that fails: Puppet would store nothing of it. */
  readonly exports: readonly ExportedResource[] | null;
  /** It met a placeholder, so the real node may export something else. */
  readonly incomplete: boolean;
  /** The types that it collects. */
  readonly collects: readonly string[];
}

export const nodeExports = nodeTask({
  name: 'exports',
  answer: ([{ analysis }]) => runOf(analysis.compilation),
  unmasked: { holdsSecrets: ({ exports }) => exports?.some(({ secrets }) => secrets) ?? false },
});

function runOf(compilation: Compilation): NodeExports {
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
