import type { NodeStatus } from '../../../src-shared/basis';
import type { Diagnostic } from '../../../src-shared/diagnostic';
import { diagnosticsOf, isIncomplete, nodeStatusOf } from '../../analysis';
import { placeOf } from '../../language';
import { mainManifests } from '../../project';
import { discoveryOf } from '../compile/discovery-of';
import { treeOf } from '../compile/trees';
import { nodeTask, type NodeCompile } from '../lasting/lasting';
import type { Snapshot } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

export interface Diagnosis {
  diagnostics: Diagnostic[];
  /** For each of those, what stays the same when an edit moves its lines. */
  keys: string[];
  status: NodeStatus;
  incomplete: boolean;
  /** Each collector that matched something, as `file:line:column`. */
  busyCollectors: string[];
}

function diagnosisOf({ analysis, mayBeEmpty }: NodeCompile): Diagnosis {
  const busy = analysis.compilation.history.collections.flatMap(({ syntax, matched }) =>
    syntax && matched.size > 0 ? [placeOf(syntax)] : [],
  );
  return {
    diagnostics: diagnosticsOf(analysis, 'marks'),
    keys: analysis.findings.map(({ key }) => key),
    status: nodeStatusOf(analysis, mayBeEmpty),
    incomplete: isIncomplete(analysis),
    busyCollectors: [...new Set(busy.map(({ file, line, column }) => `${file}:${line}:${column}`))],
  };
}

export const diagnose = nodeTask({ name: 'diagnosis', answer: ([node]) => diagnosisOf(node) });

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
