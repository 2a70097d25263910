/** What changes on every run, and the likely reason. */
import { splitRef } from '../../../src-shared/catalog';
import type { Ref, Related } from '../../../src-shared/diagnostic';
import type { Recurrence } from '../../../src-shared/runs/explanation';
import type { RecordedChange, RecordedResource, RecordedRun } from '../../../src-shared/runs/record';
import { listOf } from '../../../src-shared/wording';
import { type OrderNode, type Prediction, simulateRun } from '../../agent';
import type { Analysis } from '../analyse';
import { describeAssignment, sourcesOf } from '../explain/sources';
import { located, nodeBehind } from './locate';

type Reason = Pick<Recurrence, 'message' | 'related'>;

const plain = (message: string): Reason => ({ message, related: [] });

function isPartyTo(prediction: Prediction, ref: Ref, node: OrderNode | undefined): boolean {
  if (!('path' in prediction)) return false;
  const rival = 'first' in prediction ? prediction.first : 'file' in prediction ? prediction.file : undefined;
  return ref === `File[${prediction.path}]` || (node?.ref === ref && [prediction.node, rival].includes(node));
}

function fightOver(ref: Ref, node: OrderNode | undefined, { findings }: Analysis): Reason | undefined {
  const fight = findings.find(
    ({ problem }) => 'prediction' in problem && isPartyTo(problem.prediction, ref, node),
  );
  if (!fight) return undefined;
  const { message, file, line, column, related } = fight.diagnostic;
  const parts = related.filter(({ trail }) => !trail);
  return {
    message: `${message}.`,
    related: [{ file, line, column, message: 'the conflict starts here' }, ...parts],
  };
}

function whereGiven({ resource }: OrderNode, attribute: string): Related[] {
  const assignment = resource.parameters.get(attribute);
  if (!assignment) return [];
  const given = describeAssignment(assignment);
  return [{ ...given, message: `${attribute}: ${given.message}` }, ...sourcesOf(assignment.inputs)];
}

function reasonOfCommand(node: OrderNode): Reason {
  const guards = ['creates', 'unless', 'onlyif'].filter((name) => node.parameters.has(name));
  const message =
    guards.length > 0
      ? `Its ${listOf(guards)} never finds the work done.`
      : 'It has no creates, unless, onlyif or refreshonly, so it always runs.';
  return { message, related: guards.flatMap((guard) => whereGiven(node, guard)) };
}

function reasonOfChange(node: OrderNode, changes: readonly RecordedChange[]): Reason {
  const attribute = changes[0]?.attribute ?? '';
  const related = whereGiven(node, attribute);
  const because = (message: string): Reason => ({ message, related });
  if (node.type === 'Exec') return reasonOfCommand(node);
  if (node.type === 'Notify') return plain('A notify counts as a change each time.');
  if (new Set(changes.map(({ to }) => to)).size > 1)
    return because(
      `The wanted ${attribute} differs from run to run: it may be made from the time, chance or a fact that moves.`,
    );
  if (node.type === 'Service' && attribute === 'ensure')
    return because('The service does not stay that way, or its status command misreports it.');
  if (node.type === 'Package')
    return because(
      'The package manager does not report it under that name or version, as with a virtual package.',
    );
  return because(
    `Something outside the catalog puts its ${attribute} back, or the machine reports the value in another spelling.`,
  );
}

function reasonFor(
  ref: Ref,
  node: OrderNode | undefined,
  changes: readonly RecordedChange[],
  analysis: Analysis,
): Reason {
  const fight = fightOver(ref, node, analysis);
  if (fight) return fight;
  if (!node) return plain('It is not in the catalog of the open revision.');
  if (node.ref === ref) return reasonOfChange(node, changes);
  return plain(
    `Something outside the catalog keeps writing ${splitRef(ref).title}, which ${node.ref} manages.`,
  );
}

/** The changes, one from each run, of an attribute that changed in all. */
function repeatedChanges(histories: readonly (RecordedResource | undefined)[]): RecordedChange[] | undefined {
  // A file that is not there yet gets its content through `ensure`.
  const isLike = (one: RecordedChange, other: RecordedChange): boolean =>
    one.attribute === other.attribute || (one.attribute === 'content' && other.attribute === 'ensure');
  return histories
    .at(-1)
    ?.changes.map((latest) =>
      histories.flatMap((each) => each?.changes.find((other) => isLike(latest, other)) ?? []),
    )
    .find(({ length }) => length === histories.length)
    ?.toReversed();
}

const isNoop = (resources: readonly RecordedResource[]): boolean =>
  resources.some(({ isPending }) => isPending) && resources.every(({ changes }) => changes.length === 0);

/** `runs` are oldest first. One that stopped, or is only an excerpt, says nothing of what it does not name. */
export function recurrencesIn(runs: readonly RecordedRun[], analysis: Analysis): Recurrence[] {
  const tables = runs
    .filter(({ isFinished, resources }) => isFinished && !isNoop(resources))
    .map(({ resources }) => new Map(resources.map((resource) => [resource.ref, resource])));
  const histories = [...(tables.length > 1 ? (tables.at(-1)?.keys() ?? []) : [])].map((ref) => {
    const history = tables.map((table) => table.get(ref));
    const isRefreshed = history.every((each) => each?.isRefreshed);
    return { ref, node: nodeBehind(ref, analysis), changes: repeatedChanges(history), isRefreshed };
  });
  const change = histories.flatMap(({ node, changes }) => (node && changes ? node : []));
  const steps = simulateRun(analysis.graph, {
    change,
    fail: [],
  });
  const notifiers = new Map(steps.map(({ node, cause }) => [node, cause?.source.ref]));

  return histories.flatMap(({ ref, node, changes, isRefreshed }) => {
    if (!changes && !isRefreshed) return [];
    const notifier = (node && notifiers.get(node)) ?? 'something that changes';
    const reason = changes
      ? reasonFor(ref, node, changes, analysis)
      : plain(`It is refreshed by ${notifier}.`);
    return { ...located(ref, analysis), ...reason };
  });
}
