import type { PuppetVersion } from '../../../src-shared/catalog';
import { groupBy } from '../../../src-shared/collections';
import { editedText } from '../../../src-shared/edits';
import { editsOf, type UpgradeFinding } from '../../../src-shared/upgrade';
import { compile } from '../../compiler';
import type { CompileSettings, NodeInput } from '../../compiler/settings';
import { OverlayTree, type SourceTree } from '../../source';
import { differences, Outcome } from './differences';
import { survey } from './survey';

/** The new text of each file that the fixes touch. */
export function fixedFiles(tree: SourceTree, findings: readonly UpgradeFinding[]): Record<string, string> {
  const byFile = groupBy(editsOf(findings), ({ file }) => file);
  return Object.fromEntries(
    [...byFile].map(([file, edits]) => [file, editedText(tree.readText(file) ?? '', edits)]),
  );
}

/** No fix adds or removes a line, so a line identifies a finding before and after. */
const lineOf = ({ cause, file, line }: UpgradeFinding): string => `${cause} ${file}:${line}`;

const errorCount = ({ compilation }: Outcome): number =>
  compilation.problems.filter(({ severity }) => severity === 'error').length;

/** Applies the findings' fixes together, and gives those that are then gone. None is, if today's catalog changes. */
export function settledByFixes(
  tree: SourceTree,
  node: NodeInput,
  settings: CompileSettings,
  to: PuppetVersion,
  findings: readonly UpgradeFinding[],
): UpgradeFinding[] {
  const before = new Outcome(compile(tree, node, settings));
  const after = survey(new OverlayTree(tree, fixedFiles(tree, findings)), node, settings, to);
  if (errorCount(after.today) > errorCount(before) || differences(before, after.today, false).length > 0)
    return [];
  const remaining = new Set(after.findings.filter(({ impact }) => impact !== 'representation').map(lineOf));
  return findings.filter((finding) => !remaining.has(lineOf(finding)));
}
