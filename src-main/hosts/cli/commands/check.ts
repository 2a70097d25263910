import type { FixesMade } from '../../../../src-shared/api/local';
import { type Basis, describeBasis, isSound } from '../../../../src-shared/basis';
import { isError, isOwnStop, type SharedDiagnostic } from '../../../../src-shared/diagnostic';
import { countOf, listOf } from '../../../../src-shared/wording';
import { catwalkVersion } from '../../../storage/installation';
import { CODEBASE_OPTIONS, openNodes } from '../codebase-options';
import { defineCommand, EXIT, usageError } from '../command';
import { checkoutOf } from '../diagnostics/checkout';
import { sourcesFor } from '../diagnostics/excerpt';
import { basisAnnotation, toAnnotation } from '../diagnostics/github';
import { toSarif } from '../diagnostics/sarif';
import { diagnosticLines, quotedBy } from '../diagnostics/text';
import { note, paint, placeText, print, printJson } from '../output';

function noteFixes({ applied, refused }: FixesMade): void {
  for (const { fix, reason } of refused) note(`${paint('yellow', 'not applied')}: ${fix.title}: ${reason}.`);
  for (const { diagnostic, fix } of applied) {
    const files = listOf([...new Set(fix.edits.map(({ file }) => file))]);
    note(
      `${paint('green', 'fixed')} ${diagnostic.code} at ${placeText(diagnostic)}: ${fix.title}, in ${files}.${fix.note ? ` ${fix.note}` : ''}`,
    );
  }
  if (applied.length === 0) note('Nothing was changed.');
}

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

export const command = defineCommand({
  args: ['DIR'],
  details:
    "Checks every known node unless some are named. Exits with 1 if Puppet's compile or the agent's run would fail.",
  options: {
    format: {
      choices: ['text', 'json', 'sarif', 'github'],
      help: 'For people (the default), scripts, code scanning or GitHub Actions',
    },
    fix: { help: 'Apply the best fix for each problem to the files, unless it changes another node' },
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
    const { api, at } = await openNodes(dir, options, 'all');
    const { nodes, rev } = at;
    const { diagnostics, incomplete, basis } = await api.call(
      'check/run',
      { ...at, fix: options.fix },
      noteFixes,
    );

    if (options.format === 'json') await printJson(JSON.stringify({ diagnostics, nodes, incomplete, basis }));
    else if (options.format === 'sarif') {
      const sarif = toSarif(diagnostics, basis, catwalkVersion(), await checkoutOf(api, rev));
      await printJson(JSON.stringify(sarif, undefined, 2));
    } else if (options.format === 'github') {
      const checkout = await checkoutOf(api, rev);
      for (const diagnostic of diagnostics) print(toAnnotation(diagnostic, checkout));
      if (!isSound(basis)) print(basisAnnotation(basis));
    } else {
      const sources = await sourcesFor(api, rev, quotedBy(diagnostics));
      for (const diagnostic of diagnostics)
        print(`${diagnosticLines(diagnostic, sources, nodes.length).join('\n')}\n`);
      print(summaryOf(diagnostics, basis));
    }
    return diagnostics.some(isError) ? EXIT.failed : EXIT.fine;
  },
});
