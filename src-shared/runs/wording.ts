/** What the command line and the window both say of a run. */
import { groupBy } from '../collections';
import type { Ref } from '../diagnostic';
import { DEFAULT_VIEW, type Mark, type ViewOptions } from '../graph/options';
import { countOf, listOf } from '../wording';
import type { RunChange, RunExplanation, RunSkip } from './explanation';
import type { Unread } from './record';

export const OTHER_CODE = 'The run may have been of other code than the open revision.';
export const NOT_IN_REVISION = 'Catwalk finds no such problem in the open revision.';

export function describeRun(run: RunExplanation): string {
  const { node, runs, position, stops, failures, skipped, changes, isFinished, notUnderstood } = run;
  const having = (outcome: RunChange['outcome']): number =>
    changes.filter((each) => each.outcome === outcome).length;
  const counts = Object.entries({
    failed: failures.length,
    skipped: skipped.length,
    changed: having('changed'),
    refreshed: having('refreshed'),
    'would change': having('pending'),
  }).flatMap(([what, count]) => (count > 0 ? `${count.toLocaleString('en')} ${what}` : []));
  const outcomes = [...(stops.length > 0 ? ['it stopped'] : []), ...counts];
  const isAllKnown = isFinished && notUnderstood.length === 0;
  const nothing = `${isAllKnown ? 'nothing' : 'in what was understood, nothing'} failed or changed`;
  const which = runs > 1 ? `Run ${position} of ${runs}` : 'The run';
  const later = position < runs ? ' No later run failed.' : '';
  return `${which} on ${node}: ${listOf(outcomes, 5) || nothing}.${later}`;
}

export const describeChange = ({ outcome, attributes }: RunChange): string =>
  [listOf(attributes), outcome === 'pending' ? 'would change' : outcome].filter(Boolean).join(' ');

export const describeSkip = ({ because }: RunSkip): string =>
  because.length > 0
    ? `Skipped because ${listOf(because)} failed`
    : 'Skipped for a failure that this catalog does not lead to';

export const describeSeconds = (seconds: number): string => `${seconds.toFixed(1)} s`;

/** Each of Puppet's messages once, and other text by its line numbers. */
export function describeUnread(unread: readonly Unread[]): string[] {
  return [...groupBy(unread, ({ input, message }) => `${input}\n${message}`).values()].map((alike) => {
    const [{ input, message }] = alike;
    const lines = alike.flatMap(({ line }) => (line === undefined ? [] : String(line)));
    const where =
      lines.length > 0 ? `${input}, ${lines.length > 1 ? 'lines' : 'line'} ${listOf(lines)}` : input;
    if (message !== undefined) return `${where}: ${message}`;
    return lines.length > 0 ? where : `${where}: ${countOf(alike.length, 'entry', 'entries')}`;
  });
}

/** One mark for each resource: the gravest. */
export function marksOf({ stops, failures, skipped, changes, slow }: RunExplanation): [Ref, Mark][] {
  const marking = (mark: Mark, resources: readonly { ref: Ref }[]): [Ref, Mark][] =>
    resources.map(({ ref }) => [ref, mark]);
  const blamed = stops.flatMap(({ diagnostics }) => diagnostics.flatMap(({ resources = [] }) => resources));
  return [
    ...new Map([
      ...changes.map(({ ref, outcome }): [Ref, Mark] => [ref, outcome === 'refreshed' ? outcome : 'changed']),
      ...marking('slow', slow),
      ...marking('skipped', skipped),
      ...marking('failed', failures),
      ...blamed.map((ref): [Ref, Mark] => [ref, 'failed']),
    ]),
  ];
}

export function viewOfRun(run: RunExplanation): ViewOptions {
  const marks = marksOf(run);
  return marks.length > 0
    ? {
        ...DEFAULT_VIEW,
        scope: { kind: 'only', refs: marks.map(([ref]) => ref), question: describeRun(run) },
        marks,
      }
    : DEFAULT_VIEW;
}
