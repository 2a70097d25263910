import { relative } from 'node:path';
import { type Basis, describeBasis, gapAsDiagnostic, isSound } from '../../../../src-shared/basis';
import { isError, isOwnStop } from '../../../../src-shared/diagnostic';
import { countOf, listOf } from '../../../../src-shared/wording';
import { withSlashes } from '../../../source/disk-volume';
import type { Codebase } from '../../../engine/codebase';
import { repair } from '../../../engine/check/repair';
import { saveRepair } from '../../../workbench/files/save-repair';
import {
  type SharedDiagnostic,
  sharedDiagnostics,
  type Survey,
  surveyNodes,
  withFixes,
} from '../../../engine/check/problems';
import { catwalkVersion } from '../../../storage/installation';
import { basisFor } from '../../../engine/fleet/basis';
import type { Snapshot } from '../../../engine/snapshot';
import { CODEBASE_OPTIONS, openNodes } from '../codebase-options';
import { defineCommand, EXIT, usageError } from '../command';
import { basisAnnotation, toAnnotation } from '../diagnostics/github';
import { toSarif } from '../diagnostics/sarif';
import { diagnosticLines, filesOf } from '../diagnostics/text';
import { note, paint, placeText, print, printJson } from '../output';

async function fixOnDisk(
  codebase: Codebase,
  original: Snapshot,
  nodes: string[],
): Promise<{ snapshot: Snapshot; survey: Survey }> {
  const result = await repair(codebase, original, nodes);
  await saveRepair(codebase, original, result);
  for (const { fix, node } of result.refused)
    note(`${paint('yellow', 'not applied')}: ${fix.title}: it would harm ${node}.`);
  for (const { diagnostic, fix } of result.applied) {
    const files = listOf([...new Set(fix.edits.map(({ file }) => file))]);
    note(
      `${paint('green', 'fixed')} ${diagnostic.code} at ${placeText(diagnostic)}: ${fix.title}, in ${files}.${fix.note ? ` ${fix.note}` : ''}`,
    );
  }
  if (result.applied.length === 0) note('Nothing was changed.');
  return result;
}

const incompleteNodes = (survey: Survey): string[] =>
  [...survey].filter(([, { incomplete }]) => incomplete).map(([node]) => node);

function summaryOf(diagnostics: readonly SharedDiagnostic[], basis: Basis): string {
  const counts = ['error', 'warning', 'hint'].flatMap((severity) => {
    const { length } = diagnostics.filter((each) => each.severity === severity && !isOwnStop(each));
    return length > 0 ? [countOf(length, severity)] : [];
  });
  if (isSound(basis))
    return `${counts.length > 0 ? listOf(counts) : 'No problems'} in ${countOf(basis.nodes, 'node')}.`;
  const found = counts.length > 0 ? listOf(counts) : 'Nothing was found in what could be evaluated';
  return `${found}. ${describeBasis(basis)}`;
}

/** Only that of empty catalogs is about particular nodes. */
const gapsAsProblems = ({ gaps, empty }: Basis): SharedDiagnostic[] =>
  gaps.map((gap) => ({ ...gapAsDiagnostic(gap), nodes: gap.code === 'empty-catalog' ? empty : [] }));

export const command = defineCommand({
  args: ['DIR'],
  details:
    "Checks every known node unless some are named. Exits with 1 if Puppet's compile or the agent's run would fail.",
  options: {
    format: {
      choices: ['text', 'json', 'sarif', 'github'],
      help: 'For people (the default), scripts, code scanning or GitHub Actions',
    },
    fix: { help: 'Apply the best checked fix for each problem to the files on disk' },
    identify: {
      help: "What if duplicate declarations that end up equal were one resource? Not Puppet's behaviour",
    },
    ...CODEBASE_OPTIONS,
  },
  async run([dir], options) {
    if (options.fix && options.rev !== undefined)
      throw usageError('--fix changes the working tree, and so cannot go with --rev.');
    if (options.fix && options.identify)
      throw usageError('--fix checks against Puppet as it is, and so cannot go with --identify.');
    const { codebase, snapshot: original, nodes } = await openNodes(dir, options, 'all');
    const { snapshot, survey } = options.fix
      ? await fixOnDisk(codebase, original, nodes)
      : { snapshot: original, survey: await surveyNodes(codebase, original, nodes) };
    const statuses = new Map([...survey].map(([node, { status }]) => [node, status]));
    const basis = await basisFor({ codebase, snapshot }, statuses);
    const diagnostics = [
      ...(await withFixes(codebase, snapshot, sharedDiagnostics(survey))),
      ...gapsAsProblems(basis),
    ];

    if (options.format === 'json')
      await printJson(JSON.stringify({ diagnostics, nodes, incomplete: incompleteNodes(survey), basis }));
    else if (options.format === 'sarif')
      await printJson(JSON.stringify(toSarif(diagnostics, basis, catwalkVersion()), undefined, 2));
    else if (options.format === 'github') {
      const folder = withSlashes(relative(process.env.GITHUB_WORKSPACE ?? '.', dir));
      for (const diagnostic of diagnostics)
        print(toAnnotation(diagnostic, folder.startsWith('..') ? '' : folder));
      if (!isSound(basis)) print(basisAnnotation(basis));
    } else {
      const sources = await codebase.run('check/sources', {
        ...snapshot,
        files: [...new Set(diagnostics.flatMap(filesOf))],
      });
      for (const diagnostic of diagnostics)
        print(`${diagnosticLines(diagnostic, sources, nodes.length).join('\n')}\n`);
      print(summaryOf(diagnostics, basis));
    }
    return diagnostics.some(isError) ? EXIT.failed : EXIT.fine;
  },
});
