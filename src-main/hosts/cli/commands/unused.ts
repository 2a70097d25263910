import {
  UNUSED_KINDS,
  type RedundantEntry,
  type UnreachedItem,
  type UnusedItem,
} from '../../../../src-shared/api/overview';
import { basisLines, lacksCatalogs } from '../../../../src-shared/basis';
import {
  nothingUnused,
  REDUNDANT_TITLE,
  UNREACHED_TITLE,
  UNUSED_TITLES,
} from '../../../../src-shared/fleet-wording';
import { CODEBASE_OPTIONS, openNodes } from '../codebase-options';
import { defineCommand, EXIT } from '../command';
import { paint, placeText, print, printJson } from '../output';

function itemLine(item: UnusedItem | UnreachedItem): string {
  const { name, place } = item;
  const where = place.file === name ? '' : `  ${paint('dim', placeText(place))}`;
  if (!('reason' in item)) return `  ${name}${where}`;
  return `  ${name}${where}\n    ${item.reason}${item.referrer ? ` See ${placeText(item.referrer)}.` : ''}`;
}

function printList(title: string, all: readonly UnusedItem[]): void {
  if (all.length > 0) print(`${paint('bold', title)}\n`);
  for (const kind of UNUSED_KINDS) {
    const items = all.filter((item) => item.kind === kind);
    if (items.length > 0)
      print(
        [paint('bold', `${UNUSED_TITLES[kind]} (${items.length})`), ...items.map(itemLine), ''].join('\n'),
      );
  }
}

function printRedundant(entries: readonly RedundantEntry[]): void {
  const lines = entries.map(
    ({ name, place, beneath }) =>
      `  ${name}  ${paint('dim', `${placeText(place)}, as in ${beneath.map(placeText).join(', ')}`)}`,
  );
  if (lines.length > 0)
    print([paint('bold', `${REDUNDANT_TITLE} (${lines.length})`), ...lines, ''].join('\n'));
}

export const command = defineCommand({
  args: ['DIR'],
  details:
    'Something is safe to delete if no known node reaches it and nothing refers to it. The exit status is 1 if a node has no catalog.',
  options: {
    'third-party': { help: 'Also list what is unused inside third-party modules' },
    format: { choices: ['text', 'json'], help: 'How to print the list' },
    ...CODEBASE_OPTIONS,
  },
  async run([dir], options) {
    const { api, at } = await openNodes(dir, options, 'all');
    const report = await api.call('overview/unused', { ...at, thirdParty: options['third-party'] });
    if (options.format === 'json') await printJson(JSON.stringify(report));
    else {
      printList('Safe to delete', report.items);
      printList(UNREACHED_TITLE, report.unreached);
      printRedundant(report.redundant);
      const verdict = report.items.length === 0 ? `${nothingUnused(report)}. ` : '';
      print(verdict + basisLines(report.basis).join('\n'));
    }
    return lacksCatalogs(report.basis) ? EXIT.failed : EXIT.fine;
  },
});
