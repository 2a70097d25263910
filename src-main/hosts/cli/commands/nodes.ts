import type { NodeSummary } from '../../../../src-shared/api/overview';
import { describeGap } from '../../../../src-shared/basis';
import { blockersOf, type Blocker } from '../../../../src-shared/blockers';
import { groupBy } from '../../../../src-shared/collections';
import { countOf, listOf } from '../../../../src-shared/wording';
import { CODEBASE_OPTIONS, openNodes } from '../codebase-options';
import { defineCommand, EXIT } from '../command';
import { paint, placeText, print, printJson, type Style } from '../output';

const BLOCKERS_SHOWN = 12;
const COLOURS = { complete: 'green', incomplete: 'yellow', empty: 'yellow', failed: 'red' } satisfies Record<
  string,
  Style
>;
const TITLES: Record<Blocker['effect'], string> = {
  fails: 'What keeps nodes from compiling',
  empty: 'What leaves nodes empty',
  incomplete: 'What leaves nodes incomplete',
};

function rowOf({
  name,
  status = 'failed',
  resources,
  origin,
  place,
  factsSource,
  hasRealFacts,
}: NodeSummary) {
  return {
    node: name,
    status: status === 'not-evaluated' ? 'failed' : status,
    resources,
    source: place.file === undefined ? origin : placeText({ file: place.file, line: place.line }),
    facts: hasRealFacts ? 'real' : 'made-up',
    origin,
    factsSource,
    ...(status === 'not-evaluated' && { notEvaluated: true }),
  } as const;
}

function printTable(rows: readonly ReturnType<typeof rowOf>[]): void {
  const factsOf = ({ facts, factsSource }: (typeof rows)[number]): string =>
    facts === 'real' ? 'real' : factsSource || facts;
  const widthOf = (texts: string[]): number =>
    texts.reduce((most, { length }) => Math.max(most, length), 'Facts'.length);
  const [nodeWidth, factsWidth] = [widthOf(rows.map(({ node }) => node)), widthOf(rows.map(factsOf))];
  print(
    paint(
      'bold',
      `${'Node'.padEnd(nodeWidth)}  ${'Status'.padEnd(13)}  Resources  ${'Facts'.padEnd(factsWidth)}  From`,
    ),
  );
  for (const row of rows) {
    const status = paint(COLOURS[row.status], (row.notEvaluated ? 'not evaluated' : row.status).padEnd(13));
    const resources = String(row.resources).padStart('Resources'.length);
    print(
      [
        row.node.padEnd(nodeWidth),
        status,
        resources,
        factsOf(row).padEnd(factsWidth),
        paint('dim', row.source),
      ].join('  '),
    );
  }
}

function printBlockers(title: string, blockers: readonly Blocker[]): void {
  if (blockers.length > 0) print(`\n${paint('bold', title)}`);
  for (const { summary, nodes, remedy, place } of blockers.slice(0, BLOCKERS_SHOWN)) {
    const sentence = /[?!]$/.test(summary) ? summary : `${summary}.`;
    print(`  ${countOf(nodes.length, 'node')}: ${sentence} ${paint('dim', placeText(place))}`.trimEnd());
    print(`    ${remedy.replace('NODE', () => nodes[0] ?? 'NODE')}`);
  }
  if (blockers.length > BLOCKERS_SHOWN)
    print(`  And ${blockers.length - BLOCKERS_SHOWN} more, which --format json lists.`);
}

export const command = defineCommand({
  args: ['DIR'],
  details: 'Compiles every known node, unless some are named. The exit status is 0 whatever they come to.',
  options: { format: { choices: ['text', 'json'], help: 'How to print the list' }, ...CODEBASE_OPTIONS },
  async run([dir], options) {
    const { api, at } = await openNodes(dir, options, 'all');
    const survey = await api.call('overview/survey', at);
    const [nodes, blockers, { basis }] = [survey.nodes.map(rowOf), blockersOf(survey), survey];
    if (options.format === 'json') {
      await printJson(JSON.stringify({ nodes, blockers, basis }));
      return EXIT.fine;
    }
    printTable(nodes);
    for (const [effect, title] of Object.entries(TITLES))
      printBlockers(
        title,
        blockers.filter((blocker) => blocker.effect === effect),
      );
    const gaps = basis.gaps.filter(({ code }) => code !== 'empty-catalog');
    if (gaps.length > 0) print(`\n${paint('bold', 'Gaps in the list of nodes')}`);
    for (const gap of gaps) print(`  ${describeGap(gap)}\n    ${gap.remedy}`);
    const counts = [...groupBy(nodes, ({ status }) => status)].map(
      ([status, { length }]) => `${length} ${status}`,
    );
    print(`\n${countOf(nodes.length, 'node')}: ${listOf(counts)}.`);
    return EXIT.fine;
  },
});
