import { basisLines, lacksCatalogs } from '../../../../src-shared/basis';
import { changeLines } from '../../../../src-shared/diff/reports/text';
import { writeJson } from '../../../../src-shared/json';
import {
  caveatsOfEntry,
  describeSearch,
  shortId,
  signatureOf,
  type Commit,
  type HistoryEntry,
} from '../../../../src-shared/questions/history';
import { CODEBASE_OPTIONS, openNode } from '../codebase-options';
import { defineCommand, EXIT } from '../command';
import { paint, print, printJson } from '../output';

const indented = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`);

function commitLines(commit: Commit): string[] {
  const heading = `${paint('yellow', shortId(commit))} ${paint('bold', commit.subject)}`;
  return [heading, ...indented([signatureOf(commit), ...(commit.body ? commit.body.split(/\r?\n/) : [])])];
}

function entryLines(entry: HistoryEntry, verbose: boolean): string[] {
  const { commit, merged, changes } = entry;
  return [
    ...(commit ? commitLines(commit) : [paint('bold', 'Not committed yet')]),
    ...indented([
      ...(merged.length > 0 ? ['It merges:', ...indented(merged.flatMap(commitLines))] : []),
      ...caveatsOfEntry(entry).map((caveat) => paint('yellow', caveat)),
      '',
      ...changes.flatMap((change) => changeLines(change, paint, verbose)),
    ]),
    '',
  ];
}

export const command = defineCommand({
  args: ['DIR', 'REF'],
  details:
    "REF is a reference, such as 'Service[ntp]', or a path on the node. A class or define stands for what it declares.\n" +
    "The search follows first parents, from --rev or the working tree. The exit status is 1 if today's node has no catalog.",
  options: {
    'max-count': { value: 'N', min: 1, help: 'Stop after so many changes' },
    'every-commit': { help: 'Compile each commit, and not only those that touch what it is made from' },
    verbose: { help: 'Do not cut long differences short' },
    format: { choices: ['text', 'json'], help: 'For people (the default) or scripts' },
    ...CODEBASE_OPTIONS,
  },
  async run([dir, ref], options) {
    const { api, at } = await openNode(dir, options);
    const entries: HistoryEntry[] = [];
    const question = { ...at, ref, most: options['max-count'], everyCommit: options['every-commit'] };
    const summary = await api.call('questions/history', question, (entry) => {
      if (options.format === 'json') entries.push(entry);
      else print(entryLines(entry, options.verbose).join('\n'));
    });
    if (options.format === 'json') await printJson(writeJson({ ...summary, entries }));
    else print([describeSearch(summary).join(' '), ...basisLines(summary.basis)].join('\n'));
    return lacksCatalogs(summary.basis) ? EXIT.failed : EXIT.fine;
  },
});
