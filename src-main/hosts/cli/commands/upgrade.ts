import { versionsAfter } from '../../../../src-shared/catalog';
import { findingsOf } from '../../../../src-shared/upgrade';
import { CODEBASE_OPTIONS, openNodes } from '../codebase-options';
import { defineCommand, EXIT, usageError } from '../command';
import { note, print, printJson } from '../output';
import { upgradeText } from '../upgrade-text';

export const command = defineCommand({
  args: ['DIR'],
  details: 'Covers all nodes unless some are named. Exits with 1 if anything would fail, or fails today.',
  options: {
    to: { choices: versionsAfter('3'), required: true, help: 'The Puppet to move to' },
    format: {
      choices: ['text', 'json'],
      help: 'The default, text, only counts what is merely written differently',
    },
    fix: { help: 'Apply the checked fixes to the files, then report what is left' },
    ...CODEBASE_OPTIONS,
  },
  async run([dir], options) {
    if (options.fix && options.rev)
      throw usageError('--fix changes the working tree, so it cannot be used with --rev.');
    const { api, at } = await openNodes(dir, options, 'all');
    const question = { ...at, to: options.to };
    let report = await api.call('upgrade/report', question);
    const findings = findingsOf(report).filter(({ fix }) => fix);
    if (options.fix && findings.length > 0) {
      await api.call('upgrade/fix', { findings }, ({ path }) => note(`fixed ${path}`));
      report = await api.call('upgrade/report', { ...question, from: report.from });
    } else if (options.fix) note('Nothing was changed.');
    if (options.format === 'json') await printJson(JSON.stringify(report));
    else print(upgradeText(report));
    const fails =
      report.groups.some(({ impact }) => impact === 'fails') ||
      report.nodes.some(({ errors }) => errors.length > 0);
    return fails ? EXIT.failed : EXIT.fine;
  },
});
