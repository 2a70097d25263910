import type { ModuleList, PinProblem } from '../../../../src-shared/modules';
import { LocalClient } from '../../../workbench/local-client';
import { CODEBASE_OPTIONS, openCodebase, type CodebaseValues } from '../codebase-options';
import { defineCommand, EXIT } from '../command';
import { note, paint, placeText } from '../output';
import {
  aligned,
  deprecationText,
  FORMAT_OPTION,
  moduleLines,
  resultLine,
  show,
  statusOf,
  storedLines,
} from './text';

const { rev, modulepath, environment, 'allow-read': allowRead } = CODEBASE_OPTIONS;
const OPTIONS = { rev, modulepath, environment, 'allow-read': allowRead, ...FORMAT_OPTION };

/** Tells first of the pins that cannot be read. */
async function openModules(dir: string, options: CodebaseValues): Promise<ModuleList & { api: LocalClient }> {
  const api = await openCodebase(dir, options);
  const list = await api.call('modules/list', { rev: options.rev });
  for (const problem of list.problems)
    note(`${paint('red', 'error')}: ${placeText(problem)}: ${problem.message}`);
  return { ...list, api };
}

const statusWith = (problems: PinProblem[]): number => (problems.length > 0 ? EXIT.failed : EXIT.fine);

export const install = defineCommand({
  args: ['DIR'],
  details: 'Nothing is written into DIR. CATWALK_FORGE names a mirror of the Forge.',
  options: { update: { help: 'Look again at branches, ranges and :latest' }, ...OPTIONS },
  async run([dir], options) {
    const { api, problems } = await openModules(dir, options);
    const results = await api.call(
      'modules/install',
      { rev: options.rev, update: options.update },
      (progress) => {
        if (progress.state === 'fetching' && progress.received === 0)
          note(paint('dim', `Fetching ${progress.name}…`));
      },
    );
    if (results.length === 0) note('There is nothing to fetch.');
    await show(options.format, { modules: results }, results.map(resultLine));
    return statusOf(results) || statusWith(problems);
  },
});

export const list = defineCommand({
  args: ['[DIR]'],
  options: OPTIONS,
  async run([dir], options) {
    if (dir === undefined) {
      const stored = await new LocalClient().call('modules/stored', { query: '' });
      if (stored.length === 0) note('No module is stored yet.');
      await show(options.format, { stored }, storedLines(stored));
      return EXIT.fine;
    }
    const { modules, problems } = await openModules(dir, options);
    await show(options.format, { modules, problems }, moduleLines(modules));
    return statusWith(problems);
  },
});

export const outdated = defineCommand({
  args: ['DIR'],
  options: OPTIONS,
  async run([dir], options) {
    const { api } = await openModules(dir, options);
    const news = await api.call('modules/news', { rev: options.rev });
    // A team's own modules have names too, though they were never published.
    const failures = news.flatMap((each) =>
      'failure' in each && each.failure.code !== 'not-on-forge' ? each : [],
    );
    for (const { name, failure } of failures) note(`${paint('red', 'error')}: ${name}: ${failure.message}`);
    const rows = news
      .flatMap((each) => ('forge' in each && (each.outdated || each.forge.deprecation) ? each : []))
      .map(({ name, current = '-', forge, outdated }) => [
        name,
        current,
        outdated ? `-> ${forge.latest}` : '',
        deprecationText(forge),
      ]);
    if (rows.length + failures.length === 0)
      note('Every module that the Forge knows is at its latest release.');
    await show(options.format, { modules: news }, aligned(rows));
    return failures.length > 0 ? EXIT.failed : EXIT.fine;
  },
});

export const resolve = defineCommand({
  args: ['DIR'],
  details: 'Prints the pins to add or change. It does not edit the Puppetfile.',
  options: OPTIONS,
  async run([dir], options) {
    const { api } = await openModules(dir, options);
    const { changes } = await api.call('modules/resolve', { rev: options.rev });
    if (changes.length === 0) note('Every dependency is met.');
    const lines = changes.map(
      ({ slug, from, to }) => `mod '${slug}', '${to}'  # ${from ? `was ${from}` : 'new'}`,
    );
    await show(options.format, { changes }, lines);
    return EXIT.fine;
  },
});

export const diff = defineCommand({
  args: ['DIR', 'MODULE'],
  options: OPTIONS,
  async run([dir, name], options) {
    const { api } = await openModules(dir, options);
    const difference = await api.call('modules/upstream', { name, rev: options.rev });
    const { slug, version, files } = difference;
    if (files.length === 0) note(`${name} is the same as ${slug} ${version}.`);
    const lines = files.flatMap(({ path, change, patch }) => [
      paint('bold', `${change} ${path}`),
      patch ?? '(not shown)',
    ]);
    await show(options.format, difference, lines);
    return EXIT.fine;
  },
});
