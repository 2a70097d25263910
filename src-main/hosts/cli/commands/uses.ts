import { lacksCatalogs } from '../../../../src-shared/basis';
import { outcomeOf, valueOf } from '../../../../src-shared/failure';
import { writePageText } from '../../../../src-shared/pages/text';
import { deletionBlocks, THING_KINDS, usesPage } from '../../../../src-shared/questions/uses';
import { CODEBASE_OPTIONS, openNodes } from '../codebase-options';
import { defineCommand, EXIT } from '../command';
import { paint, print, printJson } from '../output';

export const command = defineCommand({
  args: ['DIR', 'THING'],
  details:
    'THING is a class, define, function, module, Hiera key or fact (os.family), or the path of a template or file.\n' +
    'The exit status is 1 if there is no such thing, or if a node has no catalog.',
  options: {
    kind: { choices: THING_KINDS, help: 'What THING is, where several things have that name' },
    'no-deletion': { help: 'Do not compile the nodes again to see what deleting it would change' },
    verbose: { help: 'Do not cut long lists short' },
    format: { choices: ['text', 'json'], help: 'For people (the default) or scripts' },
    ...CODEBASE_OPTIONS,
  },
  async run([dir, name], options) {
    const { api, at } = await openNodes(dir, options, 'all');
    const uses = await api.call('questions/uses', { ...at, name, kind: options.kind });
    const { kind } = uses.thing;
    const tried =
      options['no-deletion'] || kind === 'fact'
        ? undefined
        : await outcomeOf(() => api.call('questions/deletion', { ...at, name, kind }));
    const deletion =
      tried && (!tried.ok && tried.failure.code === 'not-deletable' ? tried.failure.message : valueOf(tried));
    if (options.format === 'json')
      await printJson(
        JSON.stringify({ ...uses, [typeof deletion === 'string' ? 'notDeleted' : 'ifDeleted']: deletion }),
      );
    else
      print(writePageText(usesPage(uses, deletion ? deletionBlocks(deletion) : []), paint, options.verbose));
    return lacksCatalogs(uses.basis) ? EXIT.failed : EXIT.fine;
  },
});
