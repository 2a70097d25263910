import type { NodeStatus } from '../../../src-shared/basis';
import type { ReachOfName } from '../../../src-shared/editor';
import { nodeStatusOf } from '../../analysis';
import { hasRun, holdsOnlyBodies, structureOf } from '../../analysis/editor';
import { filesOf } from '../../analysis/validate';
import { askNode, type NodeRecipe } from '../lasting/lasting';
import type { Snapshot, Target } from '../snapshot';
import { workspaceOf } from '../uses/tasks';
import type { TaskContext } from '../workers/task-context';

export type Named = Pick<ReachOfName, 'kind' | 'name'>;

/** What there is to know of a file before any node is asked about it. */
export interface Contents {
  readonly path: string;
  readonly names: Named[];
  /** To be read is then not yet to be used. */
  readonly onlyDefines: boolean;
}

/** Null for a file that no compile looks for, such as a test or another tool's YAML. */
export async function contents(
  { path, ...snapshot }: Snapshot & { path: string },
  context: TaskContext,
): Promise<Contents | null> {
  const workspace = await workspaceOf(snapshot, context);
  if (!workspace.paths().includes(path) || filesOf(workspace, [path])[0]?.kind === 'yaml') return null;
  const program = workspace.parse(path)?.program;
  const names = structureOf(workspace, path).outline.flatMap(({ kind, name }): Named[] =>
    kind === 'class' || kind === 'define' || (kind === 'key' && name !== 'lookup_options')
      ? [{ kind, name }]
      : [],
  );
  return { path, names, onlyDefines: program !== undefined && holdsOnlyBodies(program) };
}

/** One stored answer for each node serves all files, so that opening another compiles nothing. */
interface Footprint {
  readonly status: NodeStatus;
  readonly filesRead: Set<string>;
  readonly filesRun: Set<string>;
  /** See `entryFor`. */
  readonly entries: Set<string>;
  readonly askedKeys: Set<string>;
}

const entryFor = (path: string, { kind, name }: Named): string => `${path} ${kind} ${name}`;

const FOOTPRINT: NodeRecipe<Footprint> = {
  name: 'footprint',
  // No text of it leaves the task.
  unmasked: {},
  answer([{ analysis, mayBeEmpty }]) {
    const { readSet, resources, hiera } = analysis.compilation;
    const bodies = resources.filter(hasRun).flatMap(({ definition }) => definition ?? []);
    return {
      status: nodeStatusOf(analysis, mayBeEmpty),
      filesRead: new Set([...readSet.files].flatMap(([path, id]) => (id === null ? [] : path))),
      filesRun: new Set(bodies.flatMap(({ syntax }) => syntax?.source.path ?? [])),
      entries: new Set([
        ...bodies.flatMap(({ kind, name, syntax }) =>
          syntax && (kind === 'class' || kind === 'define')
            ? entryFor(syntax.source.path, { kind, name })
            : [],
        ),
        ...hiera.contributions.flatMap(({ key, span }) =>
          span ? entryFor(span.source.path, { kind: 'key', name: key }) : [],
        ),
      ]),
      askedKeys: new Set(hiera.askedKeys),
    };
  },
};

export interface NodeReach {
  readonly status: NodeStatus;
  readonly usesFile: boolean;
  /** In the order of the file's names. */
  readonly names: ('reached' | 'served-elsewhere' | 'unused')[];
}

export async function nodeReach(
  { file: { path, names, onlyDefines }, ...target }: Target & { file: Contents },
  context: TaskContext,
): Promise<NodeReach> {
  const { status, filesRead, filesRun, entries, askedKeys } = await askNode(FOOTPRINT, target, null, context);
  return {
    status,
    usesFile: (onlyDefines ? filesRun : filesRead).has(path),
    names: names.map((named) => {
      if (entries.has(entryFor(path, named))) return 'reached';
      return named.kind === 'key' && askedKeys.has(named.name) ? 'served-elsewhere' : 'unused';
    }),
  };
}
