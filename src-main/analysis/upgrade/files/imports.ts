/** Takes Puppet 3's `import` out of the way, in a manner that holds before and after the upgrade. */
import type { Edit } from '../../../../src-shared/diagnostic';
import type { UpgradeFinding } from '../../../../src-shared/upgrade';
import { importedFiles, parseFile } from '../../../compiler/loading';
import { checkAutoloadedManifest, editOf, PUPPET_7_GRAMMAR, textOf } from '../../../language';
import type { Import, Program } from '../../../language/ast';
import { childOf, pathWithin } from '../../../source';
import { PuppetError } from '../../../values';
import type { Workspace } from '../../editor';
import { isNeverTaken, NO_IMPORT, runningImports } from '../source-scan';
import { findingAt, type Readings, withFix, withoutFix } from './finding';

const programAt = ({ tree, dialect }: Workspace, path: string): Program | undefined =>
  parseFile(tree, path, 'manifest', dialect.grammar)?.program;

function filesOf({ patterns, source }: Import, today: Workspace): string[] {
  try {
    return patterns.flatMap(({ value }) => importedFiles(today, value, source.path).files);
  } catch (error) {
    if (error instanceof PuppetError) return [];
    throw error;
  }
}

function isAutoloaded(path: string, today: Workspace): boolean {
  const module = today.modules.owning(path);
  const pathInManifests = module && pathWithin(childOf(module.path, 'manifests'), path);
  const program = programAt(today, path);
  if (!module || !pathInManifests || !program) return false;
  const file = { moduleName: module.name, pathInManifests };
  return checkAutoloadedManifest(program, file, PUPPET_7_GRAMMAR).length === 0;
}

/** The files with code outside any definition, in the order in which Puppet 3 runs it. */
function topLevelCodeFrom(path: string, today: Workspace, seen = new Set<string>()): string[] {
  const program = seen.has(path) ? undefined : programAt(today, path);
  if (!program) return [];
  seen.add(path);
  const imported = program.imports.flatMap((each) => filesOf(each, today));
  const hasCode = program.body.statements.some(
    (each) => !['import', 'class', 'define', 'node'].includes(each.kind) && !isNeverTaken(each),
  );
  return [...imported.flatMap((file) => topLevelCodeFrom(file, today, seen)), ...(hasCode ? [path] : [])];
}

/** With its line, if it has that to itself. */
function removalOf(node: Import): Edit {
  const { source } = node;
  const [first, last] = [source.lineAt(node.start), source.lineAt(node.end)];
  const isAlone = source.text.slice(source.lineStart(first), source.lineEnd(last)).trim() === textOf(node);
  const end = source.text.indexOf('\n', node.end) + 1 || source.text.length;
  return editOf(isAlone ? { source, start: source.lineStart(first), end } : node, '');
}

function importFinding(node: Import, { today, target }: Readings): UpgradeFinding {
  const finding = findingAt(node, 'syntax', 'fails', NO_IMPORT);
  const files = filesOf(node, today);
  if (files.length === 0) return finding;
  const others = files.filter((file) => !isAutoloaded(file, today));
  if (others.length === 0) return withFix(finding, 'Leave it to the autoloader', removalOf(node));

  const title = 'Import only in Puppet 3';
  const { manifest } = target.settings;
  const lost = [...others, node.source.path].find((file) => pathWithin(manifest, file) === undefined);
  if (lost !== undefined)
    return withoutFix(
      finding,
      title,
      `${lost} is neither in the main manifest's folder, nor where its classes' names lead`,
    );
  const order = topLevelCodeFrom(node.source.path, today);
  const early = order.findIndex((file, index) => file > (order[index + 1] ?? file));
  if (early >= 0)
    return withoutFix(
      finding,
      title,
      `the code in ${order[early]} would run after that in ${order[early + 1]}`,
    );
  const why = '/* Puppet 3 imports all the same, and later ones read the whole folder. */';
  return withFix(finding, title, editOf(node, `if false { ${textOf(node)} } ${why}`));
}

export const importsIn = (program: Program, readings: Readings): UpgradeFinding[] =>
  runningImports(program).map((node) => importFinding(node, readings));
