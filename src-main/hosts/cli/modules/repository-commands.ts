import { DEFAULT_PRUNE_DAYS, type SearchResults } from '../../../../src-shared/modules';
import { LocalClient } from '../../../workbench/local-client';
import { defineCommand, EXIT } from '../command';
import { note } from '../output';
import { aligned, deprecationText, FORMAT_OPTION, resultLine, show, statusOf, storedLines } from './text';

export const add = defineCommand({
  args: ['PATH'],
  details: 'Each module then serves the Forge pins that ask for the name and version in its metadata.',
  options: FORMAT_OPTION,
  async run([path], { format }) {
    const results = await new LocalClient().call('modules/add', { path });
    await show(format, { modules: results }, results.map(resultLine));
    return statusOf(results);
  },
});

export const search = defineCommand({
  args: ['TEXT'],
  options: { forge: { help: 'Ask the Forge as well as the local repository' }, ...FORMAT_OPTION },
  async run([query], options) {
    const api = new LocalClient();
    const results: SearchResults = {
      stored: await api.call('modules/stored', { query }),
      forge: options.forge ? await api.call('modules/search-forge', { query }) : [],
    };
    const rows = [
      ...results.stored.map(({ name, version = '-', provides }) => [
        name,
        version,
        'stored',
        provides.join(', '),
      ]),
      ...results.forge.map((module) => [
        module.slug,
        module.latest ?? '-',
        'Forge',
        deprecationText(module) || module.summary,
      ]),
    ];
    if (rows.length === 0)
      note(options.forge ? 'No module matches.' : 'No stored module matches. --forge asks the Forge too.');
    await show(options.format, results, aligned(rows));
    return EXIT.fine;
  },
});

export const prune = defineCommand({
  args: [],
  options: {
    days: {
      value: 'N',
      min: 0,
      help: `Keep what was used in the last N days (default: ${DEFAULT_PRUNE_DAYS}; 0 keeps nothing)`,
    },
    'dry-run': { help: 'Only list what would be removed' },
    ...FORMAT_OPTION,
  },
  async run(_, { days = DEFAULT_PRUNE_DAYS, 'dry-run': dryRun, format }) {
    const removed = await new LocalClient().call('modules/prune', { days, dryRun });
    note(`${dryRun ? 'Would remove' : 'Removed'} ${removed.length} of the stored modules.`);
    await show(format, { removed }, storedLines(removed));
    return EXIT.fine;
  },
});
