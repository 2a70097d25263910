import { MERGE_STRATEGIES, type LookupAnswer, type LookupStep } from '../../../../src-shared/api/overview';
import { lacksCatalogs } from '../../../../src-shared/basis';
import { LAYER_TITLES, OUTCOME_WORDS } from '../../../../src-shared/fleet-wording';
import { showJson, writeOrderedJson } from '../../../../src-shared/json';
import { writePageText } from '../../../../src-shared/pages/text';
import { valuesPage } from '../../../../src-shared/questions/values';
import { CODEBASE_OPTIONS, openNode, openNodes } from '../codebase-options';
import { defineCommand, EXIT, usageError, type OptionValues } from '../command';
import { note, paint, placeText, print, printJson } from '../output';

function stepLines({
  level,
  template,
  location,
  outcome,
  value,
  place,
  notes,
  dropped,
}: LookupStep): string[] {
  const where = place && location ? `${place.file}:${place.line}` : (location ?? 'its backend');
  const written = template?.includes('%{') ? paint('dim', `  (${template})`) : '';
  const verdict = paint(
    outcome === 'found' ? 'green' : outcome === 'shadowed' ? 'yellow' : 'dim',
    OUTCOME_WORDS[outcome],
  );
  return [
    `  ${level}: ${where}: ${verdict}${written}`,
    ...(value === undefined ? [] : [`      ${showJson(value)}`]),
    ...notes.map((text) => paint('dim', `      ${text}`)),
    ...dropped.map(
      (lost) => `      ${paint('yellow', 'dropped')} ${lost.path && `${lost.path}: `}${showJson(lost.value)}`,
    ),
  ];
}

function explanation({ key, node, strategy, options, steps }: LookupAnswer): string[] {
  const chosenBy = options ? `, with the lookup_options at ${options.file}:${options.line}` : '';
  return [
    `${paint('bold', key)} on ${node} (merge: ${strategy}${chosenBy})`,
    ...(steps.length === 0 ? ['No hiera.yaml applies to this key.'] : []),
    ...steps.flatMap((step, index) => [
      ...(step.layer === steps[index - 1]?.layer ? [] : [LAYER_TITLES[step.layer]]),
      ...stepLines(step),
    ]),
    '',
  ];
}

const OPTIONS = {
  explain: { help: 'Show each level that was tried, the winner, and what a merge dropped' },
  merge: { choices: MERGE_STRATEGIES, help: 'How to merge (default: as lookup_options say, or first)' },
  format: { choices: ['text', 'json'], help: 'json gives the answer with its whole trace' },
  ...CODEBASE_OPTIONS,
} as const;

async function lookUpEverywhere(
  dir: string,
  key: string,
  options: OptionValues<typeof OPTIONS>,
): Promise<number> {
  if (options.explain) throw usageError('--explain takes one node.');
  const { api, at } = await openNodes(dir, options, 'all');
  const answer = await api.call('questions/values', { ...at, key, merge: options.merge });
  if (options.format === 'json') await printJson(writeOrderedJson(answer));
  else print(writePageText(valuesPage(answer), paint, true));
  const isAnswered = answer.values.some(({ found }) => found) && answer.values.every(({ error }) => !error);
  return isAnswered && !lacksCatalogs(answer.basis) ? EXIT.fine : EXIT.failed;
}

export const command = defineCommand({
  args: ['DIR', 'KEY'],
  details:
    'Prints the value as JSON. The node is compiled first, so a hierarchy can use the variables that site.pp sets.\n' +
    'With --all-nodes, or several nodes, it prints each distinct value with the nodes that get it.',
  options: OPTIONS,
  async run([dir, key], options) {
    if (options['all-nodes'] || new Set(options.node).size > 1) return lookUpEverywhere(dir, key, options);
    const { api, at } = await openNode(dir, options);
    const answer = await api.call('overview/lookup', { ...at, key, merge: options.merge });
    if (options.format === 'json') await printJson(writeOrderedJson(JSON.parse(JSON.stringify(answer))));
    else {
      if (options.explain) print(explanation(answer).join('\n'));
      if (answer.found) await printJson(writeOrderedJson(answer.value, 2));
    }
    if (answer.compileFailed)
      note(
        `${paint('yellow', 'warning')}: ${at.node} was not compiled to the end, so a variable that the hierarchy uses may be unset.`,
      );
    if (answer.incomplete)
      note(
        `${paint('yellow', 'incomplete')}: some of ${at.node} cannot be known offline; see 'catwalk check'.`,
      );
    if (answer.error)
      note([paint('red', 'error'), placeText(answer.error), answer.error.message].filter(Boolean).join(': '));
    else if (!answer.found) note(`No level of Hiera has '${key}' for ${at.node}.`);
    return answer.found ? EXIT.fine : EXIT.failed;
  },
});
