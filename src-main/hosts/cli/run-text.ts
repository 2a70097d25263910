/** A real run, for a person at a terminal. */
import type { Diagnostic } from '../../../src-shared/diagnostic';
import type { RunExplanation, RunFailure, RunSkip, RunStop } from '../../../src-shared/runs/explanation';
import {
  describeChange,
  describeRun,
  describeSeconds,
  describeSkip,
  describeUnread,
  NOT_IN_REVISION,
  OTHER_CODE,
} from '../../../src-shared/runs/wording';
import { groupBy } from '../../../src-shared/collections';
import type { LocalClient } from '../../workbench/local-client';
import { excerpt, MARGIN, sourcesFor, type Sources } from './diagnostics/excerpt';
import { diagnosticLines, mention, quotedBy } from './diagnostics/text';
import { paint } from './output';

const MOST_ITEMS = 20;

type Shorten = (items: readonly string[]) => string[];

const shortened: Shorten = (items) =>
  items.length > MOST_ITEMS
    ? [...items.slice(0, MOST_ITEMS), `… and ${items.length - MOST_ITEMS} more; --verbose lists them`]
    : [...items];

const indented = (items: readonly string[], margin: string): string[] =>
  items.flatMap((item) => item.split('\n')).map((line) => margin + line);

const section = (heading: string, items: readonly string[]): string[] =>
  items.length > 0 ? [paint('bold', heading), ...indented(items, '  '), ''] : [];

const explanationLines = (diagnostics: readonly Diagnostic[], sources: Sources): string[] =>
  diagnostics.flatMap((diagnostic) => indented(diagnosticLines(diagnostic, sources, 1), '  '));

function stopLines(stop: RunStop, sources: Sources): string[] {
  const { message, diagnostics } = stop;
  return [
    `${paint('red', 'stopped')}: ${paint('bold', message)}`,
    ...(diagnostics.length > 0
      ? explanationLines(diagnostics, sources)
      : [...excerpt(stop, sources, 'red'), `${MARGIN} = ${NOT_IN_REVISION}`]),
    '',
  ];
}

function failureLines(failure: RunFailure, sources: Sources): string[] {
  const { ref, message, output, after, diagnostics } = failure;
  return [
    `${paint('red', 'failed')}: ${paint('bold', ref)}: ${message}`,
    ...excerpt(failure, sources, 'red'),
    ...indented(output === undefined ? [] : [output], `${MARGIN} ${paint('dim', '>')} `),
    ...indented(
      [...failure.sources.map(mention), ...after.map((step) => step.message)],
      `${MARGIN} ${paint('dim', '·')} `,
    ),
    ...explanationLines(diagnostics, sources),
    '',
  ];
}

/** Those that one relationship held back are told together. */
function skipLines(skipped: readonly RunSkip[], shorten: Shorten): string[] {
  return [...groupBy(skipped, describeSkip)].flatMap(([heading, skips]) =>
    section(
      heading,
      shorten(
        [...groupBy(skips, ({ step }) => step?.message)].flatMap(([reason, alike]) => [
          ...alike.map((skip) => mention({ ...skip, message: skip.ref })),
          ...(reason === undefined ? [] : [`  ${paint('dim', '·')} ${reason}`]),
        ]),
      ),
    ),
  );
}

export async function runLines(
  api: LocalClient,
  run: RunExplanation,
  { rev, verbose }: { rev: string | undefined; verbose: boolean },
): Promise<string[]> {
  const { stops, failures, changes, slow, recurring } = run;
  const { places, fixes } = quotedBy([...stops, ...failures].flatMap(({ diagnostics }) => diagnostics));
  const sources = await sourcesFor(api, rev, { places: [...stops, ...failures, ...places], fixes });
  const shorten: Shorten = verbose ? (items) => [...items] : shortened;
  return [
    ...[run.choice, run.caveat].flatMap((text) => (text === undefined ? [] : [paint('yellow', text), ''])),
    ...section(OTHER_CODE, run.otherCode.map(mention)),
    ...stops.flatMap((stop) => stopLines(stop, sources)),
    ...failures.flatMap((failure) => failureLines(failure, sources)),
    ...skipLines(run.skipped, shorten),
    ...section(
      'Changes on every run',
      shorten(
        recurring.map((each) =>
          [
            mention({ ...each, message: each.ref }),
            `  ${each.message}`,
            ...each.related.map((related) => `  ${paint('dim', '·')} ${mention(related)}`),
          ].join('\n'),
        ),
      ),
    ),
    ...section(
      'Changes',
      shorten(changes.map((each) => mention({ ...each, message: `${each.ref}: ${describeChange(each)}` }))),
    ),
    ...section(
      'Slow',
      slow.map((each) => mention({ ...each, message: `${each.ref}: ${describeSeconds(each.seconds)}` })),
    ),
    ...section('Not understood', shorten(describeUnread(run.notUnderstood))),
    paint('bold', describeRun(run)),
  ];
}
