import type { NodeStatus } from '../../../src-shared/basis';
import type { PuppetVersion } from '../../../src-shared/catalog';
import type { Certainty } from '../../../src-shared/discovery';
import type { UpgradeFinding, UpgradeReport } from '../../../src-shared/upgrade';
import { errorsOf, Ownership } from '../../analysis';
import { merged, proposeFix, scanFiles, settledByFixes, survey } from '../../analysis/upgrade';
import { modulePathOf } from '../../compiler/loading';
import { type CompileSettings, dialectOf, type NodeInput } from '../../compiler/settings';
import type { SourceTree } from '../../source';
import { discoveryOf, discoveryWithCode } from '../compile/discovery-of';
import { statusOfTarget } from '../compile/status';
import { openTree, treeOf } from '../compile/trees';
import type { Snapshot, Target } from '../snapshot';
import type { TaskContext } from '../workers/task-context';
import { unsupportedModules } from './modules';

type Upgrade = Target & { to: PuppetVersion };

async function inputsOf(
  target: Target,
  context: TaskContext,
): Promise<[SourceTree, NodeInput, CompileSettings]> {
  const { node, settings } = (await discoveryOf(target, context)).target(target.node);
  return [treeOf(target.tree, context), node, { ...settings, now: target.now, seed: target.now }];
}

/** The Puppet that a setting names, and the one that the code looks like. */
export async function versions(
  snapshot: Snapshot,
  context: TaskContext,
): Promise<{ set: PuppetVersion | undefined; detected: PuppetVersion; certainty: Certainty }> {
  const discovery = await discoveryWithCode(snapshot, context);
  const { version, certainty } = discovery.detectedDialect();
  return { set: discovery.settings.puppet, detected: version, certainty };
}

/** What shows with no node. Its fixes have yet to be checked. */
export async function surveyFiles(
  upgrade: Snapshot & { to: PuppetVersion },
  context: TaskContext,
): Promise<{ files: UpgradeReport['files']; findings: UpgradeFinding[] }> {
  const opened = openTree(upgrade.tree, context);
  const { tree, placements } = opened;
  const { compileSettings } = await discoveryWithCode(upgrade, context);
  const absent = placements.flatMap(({ pin, state }) => (state === 'missing' ? pin.name : []));
  const absentModules = [...new Set([...compileSettings.missingModules, ...absent])];
  const settings = { ...compileSettings, missingModules: absentModules };
  const { findings, files, unchecked } = scanFiles(tree, settings, upgrade.to, upgrade.showSensitive);
  const modules = modulePathOf(tree, settings, dialectOf(settings)).all();
  return {
    files: { read: files, absentModules, unchecked },
    findings: [...unsupportedModules(opened, modules, upgrade.to), ...findings],
  };
}

/** The findings carry fixes that have yet to be checked. */
export async function surveyNode(
  upgrade: Upgrade,
  context: TaskContext,
): Promise<UpgradeReport['nodes'][number] & { status: NodeStatus; findings: UpgradeFinding[] }> {
  const { today, analysisToday, findings, stops, compilations } = survey(
    ...(await inputsOf(upgrade, context)),
    upgrade.to,
  );
  for (const each of compilations) context.masking.addSecretsOf(each, upgrade);
  const { compilation } = today;
  const ownership = new Ownership(compilation.environment);
  return {
    node: upgrade.node,
    status: stops.length > 0 ? 'not-evaluated' : await statusOfTarget(upgrade, analysisToday, context),
    errors: [...errorsOf(analysisToday), ...stops],
    incomplete: compilation.unknowns.some(({ stubbed }) => !stubbed),
    findings: merged(findings).map((finding) => ({
      ...finding,
      fix: ownership.isOwn(finding.file) ? proposeFix(finding, compilation) : undefined,
    })),
  };
}

export async function checkFixes(
  upgrade: Upgrade & { findings: UpgradeFinding[] },
  context: TaskContext,
): Promise<UpgradeFinding[]> {
  return settledByFixes(...(await inputsOf(upgrade, context)), upgrade.to, upgrade.findings);
}
