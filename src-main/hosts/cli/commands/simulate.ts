import type { SimulatedStep, Simulation } from '../../../../src-shared/explanation';
import { countOf, listOf } from '../../../../src-shared/wording';
import { CODEBASE_OPTIONS, openNode } from '../codebase-options';
import { defineCommand, EXIT } from '../command';
import { noteCaveats } from '../diagnostics/caveats';
import { paint, print, printJson, type Style } from '../output';

type Outcome = SimulatedStep['outcome'];

const STYLES: Readonly<Record<Outcome, Style>> = {
  unchanged: 'dim',
  changed: 'green',
  refreshed: 'cyan',
  notified: 'dim',
  failed: 'red',
  skipped: 'yellow',
};

const UNRELATED = {
  manifest: 'in manifest order',
  'title-hash': 'in the order of the hashes of their titles, as Puppet 3 does',
};

function reasonOf({ outcome, because, through = [] }: SimulatedStep): string {
  if (because === undefined) return '';
  const route = through.length > 0 ? `, through ${listOf(through)}` : '';
  if (outcome === 'skipped') return `because ${because} failed${route}`;
  return `by ${because}${route}${outcome === 'notified' ? ', to no effect' : ''}`;
}

function linesOf({ steps, unrelatedOrder }: Simulation, hasScenario: boolean): string[] {
  const width = String(steps.length).length;
  const lines = steps.map((step, index) => {
    const outcome = hasScenario
      ? `${paint(STYLES[step.outcome], (step.outcome === 'unchanged' ? '' : step.outcome).padEnd(9))}  `
      : '';
    const reason = reasonOf(step);
    return `${String(index + 1).padStart(width)}  ${outcome}${step.ref}${reason && `  ${paint('dim', reason)}`}`;
  });
  const counts = (['changed', 'refreshed', 'failed', 'skipped'] as const).flatMap((outcome) => {
    const { length } = steps.filter((step) => step.outcome === outcome);
    return length > 0 ? [`${length} ${outcome}`] : [];
  });
  const tally = counts.length > 0 ? `: ${listOf(counts)}` : '';
  return [
    ...lines,
    '',
    `${countOf(steps.length, 'resource')}${tally}. Unrelated ones run ${UNRELATED[unrelatedOrder]}.`,
  ];
}

export const command = defineCommand({
  args: ['DIR'],
  details: 'Nothing is applied. Naming a class or a defined resource means every resource inside it.',
  options: {
    change: {
      value: 'REF',
      repeatable: true,
      help: 'Suppose that this resource changes, and show what is refreshed',
    },
    fail: {
      value: 'REF',
      repeatable: true,
      help: 'Suppose that this resource fails, and show what is skipped',
    },
    format: { choices: ['text', 'json'], help: 'For people (the default) or scripts' },
    ...CODEBASE_OPTIONS,
  },
  async run([dir], options) {
    const { change, fail } = options;
    const { api, at } = await openNode(dir, options);
    await noteCaveats({ api, at });
    const simulation = await api.call('explain/simulate', { ...at, change, fail });
    if (options.format === 'json') await printJson(JSON.stringify(simulation));
    else
      print(
        simulation.refusal ??
          linesOf(
            simulation,
            change.length > 0 ||
              simulation.steps.some(({ outcome }) => outcome === 'failed') ||
              fail.length > 0,
          ).join('\n'),
      );
    return simulation.refusal === undefined ? EXIT.fine : EXIT.failed;
  },
});
