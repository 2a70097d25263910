import type { ValidationReport } from '../../../../src-shared/api/validate';
import { isError } from '../../../../src-shared/diagnostic';
import { describeOmissions } from '../../../../src-shared/validation-wording';
import { countOf } from '../../../../src-shared/wording';
import { byCodebase } from '../../../workbench/enclosing';
import { CODEBASE_OPTIONS, openCodebase } from '../codebase-options';
import { defineCommand, EXIT } from '../command';
import { checkoutOf } from '../diagnostics/checkout';
import { toAnnotation } from '../diagnostics/github';
import { countsOf, printDiagnostics, VERBOSE_OPTION } from '../diagnostics/listing';
import { print, printJson } from '../output';

const { node, 'all-nodes': allNodes, ...OPTIONS_WITHOUT_NODES } = CODEBASE_OPTIONS;

const joined = (reports: readonly ValidationReport[]): ValidationReport => ({
  diagnostics: reports.flatMap(({ diagnostics }) => diagnostics),
  files: reports.reduce((sum, { files }) => sum + files, 0),
  passedOver: reports.flatMap(({ passedOver }) => passedOver),
  unchecked: [...new Set(reports.flatMap(({ unchecked }) => unchecked))],
});

export const command = defineCommand({
  args: ['DIR|FILE...'],
  details:
    'Checks that manifests, templates, YAML and Puppetfiles parse, and that the classes, types, parameters,\n' +
    'functions and templates which they name exist. Exits with 1 on an error.',
  options: {
    format: {
      choices: ['text', 'json', 'github'],
      help: 'For people (the default), scripts or GitHub Actions',
    },
    ...VERBOSE_OPTION,
    ...OPTIONS_WITHOUT_NODES,
  },
  async run(given, options) {
    const { format = 'text', rev, verbose } = options;
    const reports: ValidationReport[] = [];
    for (const { root, environment, paths } of byCodebase(given)) {
      const api = await openCodebase(root, { ...options, environment: options.environment ?? environment });
      const report = await api.call('validate/run', { paths, rev });
      reports.push(report);
      const diagnostics = report.diagnostics.map((diagnostic) => ({ ...diagnostic, nodes: [] }));
      if (format === 'text') await printDiagnostics(api, diagnostics, { rev, nodes: [], verbose });
      if (format !== 'github') continue;
      const checkout = await checkoutOf(api, rev);
      for (const diagnostic of diagnostics) print(toAnnotation(diagnostic, checkout));
    }

    const whole = joined(reports);
    if (format === 'json') await printJson(JSON.stringify(whole));
    else {
      const summary = `${countsOf(whole.diagnostics) ?? 'No problems'} in ${countOf(whole.files, 'file')}.`;
      print([summary, ...describeOmissions(whole)].join('\n'));
    }
    return whole.diagnostics.some(isError) ? EXIT.failed : EXIT.fine;
  },
});
