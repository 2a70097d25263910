/** What a newer Puppet would break that shows in the files themselves, whether or not a node runs them. */
import type { PuppetVersion } from '../../../../src-shared/catalog';
import type { UpgradeFinding } from '../../../../src-shared/upgrade';
import { parseFile } from '../../../compiler/loading';
import type { CompileSettings } from '../../../compiler/settings';
import type { SourceTree } from '../../../source';
import { Workspace } from '../../editor';
import { holdsSecrets, maskedWithoutCompile } from '../../secrets';
import { filesOf, isCompiled, type ListedFile, rubyFilesOf } from '../../validate';
import { combined } from '../report';
import { mainManifestOf } from '../survey';
import { loses, type Readings } from './finding';
import { importsIn } from './imports';
import { legacyFactsIn } from './legacy-facts';
import { newFaults } from './new-faults';
import { nodeInheritanceIn } from './node-inheritance';
import { bareNamesOf, numericModesIn } from './puppet-3';
import { removedRubyIn } from './ruby';
import { isFactCode, OwnVariables } from './variables';

export interface FileScan {
  /** They name no nodes, and their fixes have yet to be checked. */
  readonly findings: UpgradeFinding[];
  readonly files: number;
  /** Names that the newer Puppet lacks, and that a module which is not at hand may bring. */
  readonly unchecked: string[];
}

/** A third party's module has code for many sites, of which this one may never need that part. A fact always runs. */
function fittedTo(file: ListedFile | undefined, finding: UpgradeFinding): UpgradeFinding {
  if (!file || file.isOwn) return finding;
  const { fix, withheldFix, ...bare } = finding;
  return { ...bare, module: file.module?.name, ...(!isFactCode(file) && { impact: 'risk' }) };
}

function inText(readings: Readings, files: readonly ListedFile[], showSensitive: boolean): UpgradeFinding[] {
  const { today } = readings;
  const ofKind = (...kinds: ListedFile['kind'][]): ListedFile[] =>
    files.filter(({ kind }) => kinds.includes(kind));
  const own = new OwnVariables(today, ofKind('manifest'), ofKind('ruby'));
  const oldPrograms = (
    loses(readings, ({ grammar }) => grammar.forms === 'statements') ? ofKind('manifest') : []
  ).flatMap(({ path }) => parseFile(today.tree, path, 'manifest', today.dialect.grammar)?.program ?? []);
  const oldTemplates = loses(readings, (dialect) => dialect.bareNamesInTemplates) ? ofKind('erb') : [];
  const withFlatFacts = loses(readings, (dialect) => dialect.legacyFacts) ? files : [];
  return [
    ...oldPrograms.flatMap((program) => [...importsIn(program, readings), ...numericModesIn(program)]),
    ...nodeInheritanceIn(oldPrograms, (file) => !showSensitive && holdsSecrets([today.tree], file)),
    ...oldTemplates.flatMap((file) => bareNamesOf(file, today, own)),
    ...withFlatFacts.flatMap((file) => legacyFactsIn(file, today, own)),
    ...ofKind('ruby', 'erb').flatMap((file) => removedRubyIn(file, readings)),
  ];
}

export function scanFiles(
  tree: SourceTree,
  settings: CompileSettings,
  to: PuppetVersion,
  showSensitive = false,
): FileScan {
  const manifest = mainManifestOf(tree, settings);
  const today = new Workspace(tree, { ...settings, manifest });
  const target = new Workspace(tree, { ...settings, manifest, puppet: to, dynamicScope: false });
  const readings = { today, target };
  const isUsed = (file: ListedFile): boolean =>
    file.kind === 'manifest' || file.kind === 'epp' ? isCompiled(file, target) : file.kind !== 'yaml';
  const validated = filesOf(target).filter(isUsed);
  const files = [...validated, ...rubyFilesOf(target)];
  const { findings, unchecked } = newFaults(readings, validated, (faults) =>
    showSensitive ? faults : maskedWithoutCompile(tree, faults),
  );
  const byPath = new Map(files.map((file) => [file.path, file]));
  return {
    findings: combined(findings, inText(readings, files, showSensitive)).map((finding) =>
      fittedTo(byPath.get(finding.file ?? ''), finding),
    ),
    files: files.length,
    unchecked,
  };
}
