import type { NodeStatus } from '../../../src-shared/basis';
import type { Diagnostic } from '../../../src-shared/diagnostic';
import { diagnosticsOf, isIncomplete } from '../../analysis';
import { placeOf } from '../../language';
import { mainManifests } from '../../project';
import { compileTarget } from '../compile/compile-target';
import { discoveryOf } from '../compile/discovery-of';
import { statusOfTarget } from '../compile/status';
import { treeOf } from '../compile/trees';
import type { Snapshot, Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

export interface Diagnosis {
  diagnostics: Diagnostic[];
  status: NodeStatus;
  incomplete: boolean;
  /** Each collector that matched something, as `file:line:column`. */
  busyCollectors: string[];
}

export async function diagnose(target: Target, context: TaskContext): Promise<Diagnosis> {
  const { analysis } = await compileTarget(target, context);
  const busy = analysis.compilation.history.collections.flatMap(({ syntax, matched }) =>
    syntax && matched.size > 0 ? [placeOf(syntax)] : [],
  );
  return {
    diagnostics: diagnosticsOf(analysis, 'marks'),
    status: await statusOfTarget(target, analysis, context),
    incomplete: isIncomplete(analysis),
    busyCollectors: [...new Set(busy.map(({ file, line, column }) => `${file}:${line}:${column}`))],
  };
}

/** The files that exist, each with its text and content id. */
export function sources(
  { tree: spec, files }: Snapshot & { files: string[] },
  context: TaskContext,
): Record<string, { text: string; id: string }> {
  const tree = treeOf(spec, context);
  return Object.fromEntries(
    files.flatMap((file) => {
      const [text, id] = [tree.readText(file), tree.contentId(file)];
      return text === undefined || id === undefined ? [] : [[file, { text, id }]];
    }),
  );
}

/** The file that a problem of the whole codebase is pinned to. */
export async function mainFile(snapshot: Snapshot, context: TaskContext): Promise<string> {
  const { tree, layout } = await discoveryOf(snapshot, context);
  const usual = [...mainManifests(tree, layout), 'manifests/init.pp', 'Puppetfile', 'metadata.json'];
  return usual.find((file) => tree.kind(file) === 'file') ?? layout.manifest;
}
