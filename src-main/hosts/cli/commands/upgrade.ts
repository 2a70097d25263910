import { findingsOf, type UpgradeFinding } from '../../../../src-shared/upgrade';
import type { Codebase } from '../../../engine/codebase';
import { FolderWriter } from '../../../workbench/files/folder-writer';
import type { Snapshot } from '../../../engine/snapshot';
import { upgradeReport } from '../../../engine/upgrade/upgrade-report';
import { CODEBASE_OPTIONS, openNodes } from '../codebase-options';
import { defineCommand, EXIT, usageError } from '../command';
import { note, print, printJson } from '../output';
import { upgradeText } from '../upgrade-text';

async function applyFixes(codebase: Codebase, snapshot: Snapshot, findings: UpgradeFinding[]): Promise<void> {
  const writer = new FolderWriter(codebase.root);
  const files = await codebase.run('upgrade/filesAfterFixes', { ...snapshot, findings });
  for (const [path, text] of Object.entries(files)) {
    writer.save(path, text);
    note(`fixed ${path}`);
  }
}

export const command = defineCommand({
  args: ['DIR'],
  details: 'Covers all nodes unless some are named. Exits with 1 if anything would fail, or fails today.',
  options: {
    to: { choices: ['7', '8'], required: true, help: 'The Puppet to move to' },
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
    const { codebase, snapshot, nodes } = await openNodes(dir, options, 'all');
    const job = { codebase, snapshot, nodes, to: options.to };
    let report = await upgradeReport(job);
    const fixable = findingsOf(report).filter(({ fix }) => fix);
    if (options.fix && fixable.length > 0) {
      await applyFixes(codebase, snapshot, fixable);
      codebase.changed('disk');
      report = await upgradeReport({ ...job, snapshot: await codebase.snapshot() });
    }
    if (options.format === 'json') await printJson(JSON.stringify(report));
    else print(upgradeText(report));
    const fails =
      report.groups.some(({ impact }) => impact === 'fails') ||
      report.nodes.some(({ errors }) => errors.length > 0);
    return fails ? EXIT.failed : EXIT.fine;
  },
});
