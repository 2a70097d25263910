import type { NodeFacts, SettingsView } from '../../../src-shared/api/settings';
import type { KnownNode, Layout } from '../../../src-shared/discovery';
import { FailureError, outcomeOf } from '../../../src-shared/failure';
import { shownFactsOf } from '../../analysis/secrets';
import { childOf, savedText, type SourceTree } from '../../source';
import { discoveryOf, discoveryWithCode } from '../compile/discovery-of';
import { treeOf } from '../compile/trees';
import {
  allClasses,
  discover,
  impliedName,
  layered,
  moduleFolders,
  PRESETS,
  readFactSets,
  requireMachineFacts,
  settingFaults,
  teamSettingsIn,
  type FactSet,
} from '../../project';
import type { Snapshot, Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';

export { planRemoval, planSharing } from './team-file';

/** Works even when a setting is at fault, since this is where it gets mended. */
export async function describeSettings(snapshot: Snapshot, context: TaskContext): Promise<SettingsView> {
  const {
    tree: spec,
    settings: { site: _site, ...own },
  } = snapshot;
  const tree = treeOf(spec, context);
  const team = await outcomeOf(() => teamSettingsIn(tree));
  const effective = layered(team.ok ? team.value : {}, own);
  const usable = await outcomeOf(async () => {
    const discovery = team.ok ? await discoveryOf(snapshot, context) : discover(tree, effective);
    discovery.detectedDialect();
    return discovery;
  });
  const discovery = usable.ok
    ? usable.value
    : discover(tree, { ...effective, facts: undefined, enc: undefined });
  return {
    puppet: discovery.puppet,
    detected: discovery.detectedDialect(),
    overridden: effective.puppet !== undefined,
    identify: effective.identify ?? false,
    own,
    effective,
    team: team.ok ? team.value : {},
    faults: settingFaults(tree, discovery.layout, effective),
    teamFileProblem: team.ok ? null : team.failure.message,
    layout: discovery.layout,
    outsideFolders: outsideFolders(tree, discovery.layout),
    preset: discovery.preset(),
    presets: [...PRESETS],
    testFactsFiles: discovery.testFactsFiles(),
  };
}

/** Those that show without a compile. */
function outsideFolders(tree: SourceTree, layout: Layout): string[] {
  const { root, manifest, modulePath } = layout;
  const data = ['data', 'hieradata', 'hiera.yaml', 'facts'].map((name) => childOf(root, name));
  const paths = [manifest, ...modulePath, ...moduleFolders(tree, layout), ...data];
  return [...new Set(paths.flatMap((path) => tree.obstacle(path)?.folder ?? []))];
}

export async function nodeFacts(target: Target, context: TaskContext): Promise<NodeFacts> {
  const { node, factsSource } = (await discoveryOf(target, context)).target(target.node);
  return { source: factsSource, ...shownFactsOf(node, target.showSensitive) };
}

export function parseFacts(file: {
  fileName: string;
  base64: string;
  node?: string;
}): (FactSet & { name: string })[] {
  const sets = readFactSets(file.fileName, savedText(Buffer.from(file.base64, 'base64')));
  return sets.map((set) => {
    requireMachineFacts(file.fileName, set);
    const name = (sets.length === 1 ? file.node : undefined) ?? impliedName(set);
    if (name !== undefined) return { ...set, name };
    throw new FailureError(
      'bad-facts',
      `${file.fileName} does not say whose facts it holds. Choose a node, then import it.`,
    );
  });
}

/** Fails with `no-puppet-code` alone. Any other failure, such as a bad setting, needs the window to mend it. */
export async function requirePuppetCode(snapshot: Snapshot, context: TaskContext): Promise<void> {
  await discoveryWithCode(snapshot, context).catch((error: unknown) => {
    if (error instanceof FailureError && error.code === 'no-puppet-code') throw error;
  });
}

export const knownNodes = async (snapshot: Snapshot, context: TaskContext): Promise<KnownNode[]> =>
  (await discoveryOf(snapshot, context)).nodes();

/** None where one file of facts serves every node: each would export under the same host's name and address. */
export async function exportingNodes(
  snapshot: Snapshot,
  context: TaskContext,
): Promise<{ nodes: KnownNode[]; isPartial: boolean }> {
  const discovery = await discoveryOf(snapshot, context);
  const isUnknown = !discovery.hasPuppetCode || (discovery.sharesFacts && !discovery.settings.collectExports);
  return {
    nodes: isUnknown ? [] : discovery.nodes(),
    isPartial: discovery.site?.summary.filter !== undefined,
  };
}

export async function classNames(snapshot: Snapshot, context: TaskContext): Promise<string[]> {
  const { tree, layout } = await discoveryOf(snapshot, context);
  return allClasses(tree, layout);
}
