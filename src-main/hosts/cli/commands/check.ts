import type { FixesMade } from '../../../../src-shared/api/local';
import { type Basis, describeBasis, isSound } from '../../../../src-shared/basis';
import { SEE_NODES } from '../../../../src-shared/blockers';
import { isError, type SharedDiagnostic } from '../../../../src-shared/diagnostic';
import { countOf, listOf } from '../../../../src-shared/wording';
import { catwalkVersion } from '../../../storage/installation';
import { CODEBASE_OPTIONS, openNodes } from '../codebase-options';
import { defineCommand, EXIT, usageError } from '../command';
import { checkoutOf } from '../diagnostics/checkout';
import { basisAnnotation, toAnnotation } from '../diagnostics/github';
import { countsOf, printDiagnostics, VERBOSE_OPTION } from '../diagnostics/listing';
import { toSarif } from '../diagnostics/sarif';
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

function summaryOf(
  diagnostics: readonly SharedDiagnostic[],
  basis: Basis,
  since: string | undefined,
): string {
  const counts = countsOf(diagnostics);
  const novelty = since === undefined ? '' : ` that ${since} does not have`;
  if (isSound(basis)) return `${counts ?? 'No problems'}${novelty} in ${countOf(basis.nodes, 'node')}.`;
  const found = counts ? counts + novelty : `Nothing${novelty} was found in what could be evaluated`;
  return `${found}. ${describeBasis(basis)}`;
}

export const command = defineCommand({
  args: ['DIR'],
  details:
    "Checks every known node, and validates the codebase's own files, unless some nodes are named.\nExits with 1 if Puppet's compile or the agent's run would fail.",
  options: {
    format: {
      choices: ['text', 'json', 'sarif', 'github'],
      help: 'For people (the default), scripts, code scanning or GitHub Actions',
    },
    fix: { help: 'Apply the best fix for each problem to the files, unless it changes another node' },
    since: { value: 'REV', help: 'Only the problems that this branch, tag or commit does not have' },
    ...VERBOSE_OPTION,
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
    if (options.fix && options.since !== undefined)
      throw usageError('--fix mends old problems too, and so cannot go with --since.');
    const { api, at } = await openNodes(dir, options, 'all');
    const { nodes, rev } = at;
    const { diagnostics, incomplete, basis } = await api.call(
      'check/run',
      { ...at, fix: options.fix, since: options.since, files: options.node.length === 0 },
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
      await printDiagnostics(api, diagnostics, { ...at, verbose: options.verbose });
      const mayLackInputs = diagnostics.some((each) => isError(each) && each.lacks);
      if (mayLackInputs || basis.incomplete.length + basis.empty.length > 0) print(SEE_NODES);
      print(summaryOf(diagnostics, basis, options.since));
    }
    return diagnostics.some(isError) ? EXIT.failed : EXIT.fine;
  },
});
