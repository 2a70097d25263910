import { UNUSED_KINDS, type UnusedItem } from '../../../../src-shared/api/overview';
import { basisLines, lacksCatalogs } from '../../../../src-shared/basis';
import { OVERRIDDEN_KEY, UNUSED_TITLES } from '../../../../src-shared/fleet-wording';
import { unusedIn } from '../../../workbench/overview/fleet';
import { CODEBASE_OPTIONS, openNodes } from '../codebase-options';
import { defineCommand, EXIT } from '../command';
import { paint, placeText, print, printJson } from '../output';

function itemLine({ name, place, overridden }: UnusedItem): string {
  const where = place.file === name ? '' : `  ${paint('dim', placeText(place))}`;
  return `  ${name}${where}${overridden ? `  (${OVERRIDDEN_KEY})` : ''}`;
}

export const command = defineCommand({
  args: ['DIR'],
  details:
    'Something is unused if no known node reaches it. The exit status is 1 if a node did not compile, since the list may then be too long.',
  options: {
    'third-party': { help: 'Also list what is unused inside third-party modules' },
    format: { choices: ['text', 'json'], help: 'How to print the list' },
    ...CODEBASE_OPTIONS,
  },
  async run([dir], options) {
    const report = await unusedIn(await openNodes(dir, options, 'all'), options['third-party']);
    if (options.format === 'json') await printJson(JSON.stringify(report));
    else {
      for (const kind of UNUSED_KINDS) {
        const items = report.items.filter((item) => item.kind === kind);
        if (items.length > 0)
          print(
            [paint('bold', `${UNUSED_TITLES[kind]} (${items.length})`), ...items.map(itemLine), ''].join(
              '\n',
            ),
          );
      }
      print(
        `${report.items.length === 0 ? 'Nothing is unused. ' : ''}${basisLines(report.basis).join('\n')}`,
      );
    }
    return lacksCatalogs(report.basis) ? EXIT.failed : EXIT.fine;
  },
});
