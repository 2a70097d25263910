import type { ClassUse } from '../../../src-shared/api/overview';
import type { NodeStatus } from '../../../src-shared/basis';
import type { Place } from '../../../src-shared/diagnostic';
import type { Handbook, ModuleEntry } from '../../../src-shared/questions/description';
import type { Thing } from '../../../src-shared/questions/uses';
import { errorsOf, hieraLevels, nodeStatusOf, Ownership } from '../../analysis';
import { inventoryOf, thingsNamed, type Inventory } from '../../analysis/questions';
import type { Compilation } from '../../compiler/model';
import { metadataOf } from '../../modules';
import { isPreset } from '../../project';
import { joinPath } from '../../source';
import { discoveryWithCode } from '../compile/discovery-of';
import { askNode, type NodeRecipe } from '../lasting/lasting';
import { usesOf } from '../overview/node-findings';
import type { Snapshot, Target } from '../snapshot';
import { workspaceOf } from '../uses/tasks';
import type { TaskContext } from '../workers/task-context';

export interface NodeInventory extends Inventory {
  status: NodeStatus;
  hasMadeUpFacts: boolean;
  uses: ClassUse[];
  /** Those whose code its compile read. */
  modules: string[];
  error?: { message: string; place: Place } | undefined;
}

const INVENTORY: NodeRecipe<NodeInventory, string | undefined> = {
  name: 'inventory',
  answer([{ analysis, mayBeEmpty, factsSource, showSensitive }], name) {
    const { compilation } = analysis;
    const [error] = errorsOf(analysis);
    return {
      ...inventoryOf(analysis, name, showSensitive),
      status: nodeStatusOf(analysis, mayBeEmpty),
      hasMadeUpFacts: isPreset(factsSource),
      uses: name === undefined ? usesOf(compilation) : [],
      modules: modulesReadBy(compilation),
      error: error && {
        message: error.message.split('\n')[0] ?? '',
        place: { file: error.file, line: error.line },
      },
    };
  },
};

function modulesReadBy({ readSet, environment }: Compilation): string[] {
  const code = [...readSet.files].filter(([file, id]) => id !== null && /\.(pp|rb|epp|erb)$/.test(file));
  return [...new Set(code.flatMap(([file]) => environment.modules.owning(file)?.name ?? []))];
}

export const nodeInventory = (
  { name, ...target }: Target & { name?: string | undefined },
  context: TaskContext,
): Promise<NodeInventory> => askNode(INVENTORY, target, name, context);

export async function definitionNamed(
  input: Snapshot & { name: string },
  context: TaskContext,
): Promise<Thing | undefined> {
  const things = /^\/|^[a-z]:\//i.test(input.name)
    ? []
    : thingsNamed(await workspaceOf(input, context), input.name);
  return things.find(({ kind }) => kind === 'class' || kind === 'define');
}

type Layout = Pick<Handbook, 'puppet' | 'manifest' | 'modulePath' | 'hierarchy' | 'missingModules'>;

export async function layout(
  snapshot: Snapshot,
  context: TaskContext,
): Promise<Layout & { modules: Omit<ModuleEntry, 'nodes'>[] }> {
  const workspace = await workspaceOf(snapshot, context);
  const { tree, settings } = workspace;
  const ownership = new Ownership(workspace);
  return {
    puppet: (await discoveryWithCode(snapshot, context)).puppet,
    manifest: settings.manifest,
    modulePath: settings.modulePath.filter((path) => tree.kind(path)),
    hierarchy: hieraLevels(tree, settings).flatMap(({ folder, paths }) =>
      paths.map((path) => joinPath(folder, path)),
    ),
    missingModules: [...settings.missingModules],
    modules: workspace.modules.all().map((module) => ({
      ...module,
      version: metadataOf(tree, module.path).version,
      isOwn: module.name === settings.rootModule?.name || ownership.isOwnModule(module),
    })),
  };
}
