import type { PuppetVersion } from '../../../src-shared/catalog';
import { editedTexts } from '../../../src-shared/edits';
import { editsOf, type UpgradeFinding } from '../../../src-shared/upgrade';
import type { CompileSettings, NodeInput } from '../../compiler/settings';
import { OverlayTree, type SourceTree } from '../../source';
import { survey } from './survey';

/** No fix adds or removes a line, so a line identifies a finding before and after. */
const lineOf = ({ cause, file, line }: UpgradeFinding): string => `${cause} ${file}:${line}`;

/** Applies the findings' fixes together, and gives those that are then gone. */
export function settledByFixes(
  tree: SourceTree,
  node: NodeInput,
  settings: CompileSettings,
  to: PuppetVersion,
  findings: readonly UpgradeFinding[],
): UpgradeFinding[] {
  const fixed = editedTexts(editsOf(findings), (file) => tree.readText(file));
  const after = survey(new OverlayTree(tree, fixed), node, settings, to);
  const remaining = new Set(after.findings.filter(({ impact }) => impact !== 'representation').map(lineOf));
  return findings.filter((finding) => !remaining.has(lineOf(finding)));
}
