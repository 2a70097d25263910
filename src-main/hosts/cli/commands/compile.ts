import { isOwnStop, labelOf, type Diagnostic } from '../../../../src-shared/diagnostic';
import { CODEBASE_OPTIONS, openNodes } from '../codebase-options';
import { defineCommand, EXIT } from '../command';
import { COLOURS } from '../diagnostics/text';
import { note, paint, placeText, printJson } from '../output';

const errorLine = (node: string, error: Diagnostic): string =>
  [paint(COLOURS[labelOf(error)], labelOf(error)), node, placeText(error), error.message]
    .filter(Boolean)
    .join(': ');

export const command = defineCommand({
  args: ['DIR'],
  details: "Prints one line of JSON a node. 'catwalk check' explains errors in full.",
  options: {
    format: {
      choices: ['catalog', 'report', 'json'],
      help: "Puppet's catalog (the default, also called json), or a report with relationships and problems",
    },
    identify: { help: 'Count duplicate declarations that end up equal as one resource' },
    ...CODEBASE_OPTIONS,
  },
  async run([dir], options) {
    const format = options.format === 'report' ? 'report' : 'catalog';
    const { api, at } = await openNodes(dir, options, 'only');
    let failed = false;
    await api.call('compile/run', { ...at, format }, async ({ node, json, errors, incomplete }) => {
      if (json !== undefined) await printJson(json);
      for (const error of errors) note(errorLine(node, error));
      if (incomplete && !errors.some(isOwnStop)) {
        note(
          `${paint('yellow', 'incomplete')}: ${node}: some of it cannot be known offline; see 'catwalk check'.`,
        );
      }
      failed ||= errors.length > 0;
    });
    return failed ? EXIT.failed : EXIT.fine;
  },
});
