import { shownRef } from '../../../../src-shared/catalog';
import type { Ref } from '../../../../src-shared/diagnostic';
import type {
  CollectorExplanation,
  Neighbour,
  ParameterHistory,
  ResourceExplanation,
} from '../../../../src-shared/explanation';
import { countOf, shorten } from '../../../../src-shared/wording';
import { CODEBASE_OPTIONS, openNode, type OneNode } from '../codebase-options';
import { defineCommand, EXIT } from '../command';
import { noteCaveats } from '../diagnostics/caveats';
import { sourcesFor } from '../diagnostics/excerpt';
import { mention, placesInSteps, stepLines } from '../diagnostics/text';
import { paint, print, printJson } from '../output';

const STATES = {
  managed: 'is in the catalog',
  virtual: 'is virtual and never realized, so it is not in the catalog',
  exported: 'is exported and not collected here, so it is not in the catalog',
  generated: 'is not in the catalog, but the agent generates it',
};

const MOST_NEIGHBOURS = 20;

const oneLine = (value: string): string => shorten(value.replaceAll('\n', '\\n'), 100);

const section = (heading: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? ['', paint('bold', heading), ...lines.map((line) => `  ${line}`)] : [];

function parameterLines({ name, value, assignments }: ParameterHistory): string[] {
  const history = assignments.flatMap((assignment) => {
    const gave =
      assignments.length > 1 ? `${assignment.replaced ? 'replaced ' : ''}${oneLine(assignment.value)}: ` : '';
    return [
      `  ${gave}${mention(assignment)}`,
      ...assignment.sources.map((source) => `    ${paint('dim', '·')} ${mention(source)}`),
    ];
  });
  return [`${paint('cyan', name)} => ${oneLine(value)}`, ...history];
}

function neighbourLines(neighbours: readonly Neighbour[], withRefresh: string): string[] {
  const lines = neighbours
    .slice(0, MOST_NEIGHBOURS)
    .map(({ ref, refresh, through, message }) =>
      [shownRef(ref) + (refresh ? withRefresh : ''), through && `through ${shownRef(through)}`, message]
        .filter(Boolean)
        .join(', '),
    );
  return neighbours.length > lines.length
    ? [...lines, `… and ${neighbours.length - lines.length} more; --format json has them all`]
    : lines;
}

function resourceLines(explanation: ResourceExplanation): string[] {
  const { ref, state, chain, alsoDeclared, containers, parameters, runsAfter, runsBefore, collectors } =
    explanation;
  return [
    `${paint('bold', ref)} ${STATES[state]}.`,
    ...section('How it got there', chain.map(mention)),
    ...section('Also asked for', alsoDeclared.map(mention)),
    ...section(
      'Inside',
      containers.length > 0 ? [containers.map((container) => shownRef(container)).join(', ')] : [],
    ),
    ...section('Assembled from', explanation.fragments?.map(mention) ?? []),
    ...section('Parameters', parameters.flatMap(parameterLines)),
    ...section('Runs after', neighbourLines(runsAfter, ', which refreshes it')),
    ...section('Runs before', neighbourLines(runsBefore, ', which it refreshes')),
    ...section('Collectors', collectors.map(mention)),
  ];
}

function collectorLines({ text, container, matched, ...place }: CollectorExplanation): string[] {
  const message = `${paint('bold', text)} in ${container} matches ${matched.length > 0 ? countOf(matched.length, 'resource') : 'nothing'}`;
  return [
    mention({ ...place, message }),
    ...matched.flatMap(({ ref, realized, changes }) => [
      `  ${ref}${realized ? ', which it realizes' : ''}`,
      ...changes.map(
        ({ name, from, to }) =>
          `    ${paint('cyan', name)} => ${oneLine(to)}${from ? `, was ${oneLine(from)}` : ''}`,
      ),
    ]),
  ];
}

interface Reply {
  answer: unknown;
  lines: string[];
}

async function askOfResource({ api, at }: OneNode, ref: Ref): Promise<Reply> {
  const answer = await api.call('explain/resource', { ...at, ref });
  return { answer, lines: resourceLines(answer) };
}

async function askOfOrder({ api, at }: OneNode, first: Ref, second: Ref): Promise<Reply> {
  const answer = await api.call('explain/order', { ...at, first, second });
  const sources = await sourcesFor(api, at.rev, { places: placesInSteps(answer.steps), fixes: [] });
  return { answer, lines: [paint('bold', answer.summary), ...stepLines(answer.steps, sources, 'cyan')] };
}

/** An empty `type` asks for all of them. */
async function askOfCollectors({ api, at }: OneNode, type: string): Promise<Reply> {
  const all = await api.call('explain/collectors', at);
  const answer = all.filter(
    ({ text }) =>
      type === '' || /[\w:]+/.exec(text.replace(/^::/, ''))?.[0].toLowerCase() === type.toLowerCase(),
  );
  return {
    answer,
    lines: answer.length > 0 ? answer.flatMap(collectorLines) : ['No such collector runs for this node.'],
  };
}

export const command = defineCommand({
  args: ['DIR', 'REF', '[REF2]'],
  details:
    "A reference is written as Type[title], such as 'File[/etc/hosts]'. A plain path, such as /etc/hosts, finds what manages it. " +
    "Give 'Package <| |>' for what each collector of packages did, or '<| |>' for all collectors.",
  options: {
    format: { choices: ['text', 'json'], help: 'For people (the default) or scripts' },
    ...CODEBASE_OPTIONS,
  },
  async run([dir, first, second], options) {
    const { api, at } = await openNode(dir, options);
    await noteCaveats({ api, at });
    const [, collectorType] = (second === undefined && /^(?:::)?([\w:]*)\s*<<?\|/.exec(first)) || [];
    const { answer, lines } =
      collectorType !== undefined
        ? await askOfCollectors({ api, at }, collectorType)
        : second === undefined
          ? await askOfResource({ api, at }, first)
          : await askOfOrder({ api, at }, first, second);
    if (options.format === 'json') await printJson(JSON.stringify(answer));
    else print(lines.join('\n'));
    return EXIT.fine;
  },
});
