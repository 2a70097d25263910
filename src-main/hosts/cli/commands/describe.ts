import { lacksCatalogs, type Basis } from '../../../../src-shared/basis';
import { writeJson } from '../../../../src-shared/json';
import type { Page } from '../../../../src-shared/pages/page';
import { writePageText } from '../../../../src-shared/pages/text';
import { descriptionPage } from '../../../../src-shared/questions/description-page';
import { handbookPage } from '../../../../src-shared/questions/handbook-page';
import { writeAtomically } from '../../../storage/atomic-write';
import { CODEBASE_OPTIONS, openNodes } from '../codebase-options';
import { defineCommand, EXIT, type OptionValues } from '../command';
import { paint, print, printJson } from '../output';

const OPTIONS = {
  format: {
    choices: ['text', 'json', 'markdown', 'html'],
    help: "By default it follows FILE's ending, or is text",
  },
  output: { value: 'FILE', short: 'o', help: 'Write there instead of to standard output' },
  verbose: { help: 'Do not cut long lists short' },
  ...CODEBASE_OPTIONS,
} as const;

type Options = OptionValues<typeof OPTIONS>;
type Format = NonNullable<Options['format']>;

const ENDINGS = new Map<string | undefined, Format>([
  ['json', 'json'],
  ['md', 'markdown'],
  ['html', 'html'],
  ['htm', 'html'],
]);

async function ask(
  dir: string,
  name: string | undefined,
  options: Options,
  format: Format,
): Promise<{ answer: { basis: Basis }; page: Page }> {
  const { api, at } = await openNodes(dir, options, 'all');
  if (name === undefined && options.node.length === 0) {
    const answer = await api.call('questions/handbook', { ...at, pictures: format === 'html' });
    return { answer, page: handbookPage(answer) };
  }
  const answer = await api.call('questions/describe', { ...at, name });
  return { answer, page: descriptionPage(answer) };
}

async function written(page: Page, format: Format, { output, verbose }: Options): Promise<string> {
  if (format === 'markdown')
    return (await import('../../../../src-shared/pages/markdown')).writePageMarkdown(page);
  if (format === 'html') return (await import('../../../../src-shared/pages/html')).writePageHtml(page);
  return writePageText(page, output === undefined ? paint : (_, text) => text, verbose);
}

export const command = defineCommand({
  args: ['DIR', '[CLASS]'],
  details:
    'With CLASS, what that role, class or define puts on the nodes that have it. With --node, all that those get.\n' +
    'With neither, a handbook of the whole codebase. The exit status is 1 if a node has no catalog.',
  options: OPTIONS,
  async run([dir, name], options) {
    const format = options.format ?? ENDINGS.get(options.output?.split('.').at(-1)?.toLowerCase()) ?? 'text';
    const { answer, page } = await ask(dir, name, options, format);
    const text = format === 'json' ? writeJson(answer) : (await written(page, format, options)).trimEnd();
    if (options.output !== undefined) writeAtomically(options.output, `${text}\n`);
    else if (format === 'json') await printJson(text);
    else print(text);
    return lacksCatalogs(answer.basis) ? EXIT.failed : EXIT.fine;
  },
});
