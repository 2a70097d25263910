import type { PuppetVersion } from '../../../src-shared/catalog';
import type { Edit } from '../../../src-shared/diagnostic';
import { editedTexts } from '../../../src-shared/edits';
import { editsOf, type UpgradeFinding } from '../../../src-shared/upgrade';
import type { CompileSettings, NodeInput } from '../../compiler/settings';
import { OverlayTree, type SourceTree } from '../../source';
import { survey } from './survey';

/** A line identifies a finding before and after, once it is moved by the edits above it. */
function lineOf({ cause, file, line = 0 }: UpgradeFinding, edits: readonly Edit[] = []): string {
  const moved = edits
    .filter((edit) => edit.file === file && edit.start.line < line)
    .reduce((sum, { start, end, text }) => sum + text.split('\n').length - 1 - (end.line - start.line), line);
  return `${cause} ${file}:${moved}`;
}

/** Applies the findings' fixes together, and gives those that are then gone. */
export function settledByFixes(
  tree: SourceTree,
  node: NodeInput,
  settings: CompileSettings,
  to: PuppetVersion,
  findings: readonly UpgradeFinding[],
): UpgradeFinding[] {
  const edits = editsOf(findings);
  const fixed = editedTexts(edits, (file) => tree.readText(file));
  const after = survey(new OverlayTree(tree, fixed), node, settings, to);
  const remaining = new Set(
    after.findings.filter(({ impact }) => impact !== 'representation').map((each) => lineOf(each)),
  );
  return findings.filter((finding) => !remaining.has(lineOf(finding, edits)));
}
