import { isError } from '../diagnostic';
import type {
  Consequence,
  EditedFile,
  EditPlace,
  FileVerdict,
  Change,
  NodeDiff,
  DiffStatus,
  Section,
} from './change';
import type { Drift } from './set-up';
import { countOf } from '../wording';

export const SECTION_TITLES: Record<Section, string> = {
  problems: 'Problems',
  resources: 'Resources',
  ordering: 'Ordering',
  consequences: 'Consequences',
  remaining: 'Already broken',
  bookkeeping: 'Bookkeeping',
};

/** The worst first. */
export const STATUSES: DiffStatus[] = [
  'broken',
  'still-broken',
  'not-evaluated',
  'fixed',
  'changed',
  'unchanged',
];

export const statusText = (status: DiffStatus): string => status.replace('-', ' ');

export const VERDICT_TEXTS: Record<FileVerdict, string> = {
  'causes-changes': 'causes changes',
  'not-evaluated': 'not evaluated',
  'runs-on-agents': 'runs on agents',
  'order-only': 'order only',
  unreached: 'unreached',
  'no-effect': 'no effect',
};

const OUTCOMES: Record<Consequence['kind'], string> = {
  restarts: 'would restart',
  fires: 'would fire',
  refreshes: 'would be refreshed',
  unmanaged: 'stays on the machine, unmanaged',
  purged: 'would be purged',
};

/** What a finding is about, and what happens to it. */
export function describe(fact: Change): { subject: string; detail: string } {
  switch (fact.type) {
    case 'resource': {
      const names = fact.parameters.map(({ name }) => name).join(', ');
      const details = [
        fact.retitledFrom && `retitled from ${fact.retitledFrom}`,
        names && `${names} changed`,
      ];
      return {
        subject: fact.resource,
        detail: fact.kind === 'changed' ? details.filter(Boolean).join('; ') : fact.kind,
      };
    }
    case 'assembled':
      return { subject: fact.name, detail: `${fact.kind} (assembled)` };
    case 'edge': {
      const changed = fact.refresh ? 'now refreshes' : 'no longer refreshes';
      return {
        subject: `${fact.from} ${fact.refresh ? '~>' : '->'} ${fact.to}`,
        detail: fact.kind === 'changed' ? changed : fact.kind,
      };
    }
    case 'move':
      return { subject: fact.resource, detail: describeMove(fact.from, fact.to) };
    case 'problem':
      return {
        subject: fact.diagnostic.message.split('\n')[0] ?? '',
        detail: fact.kind === 'not-evaluated' ? 'not evaluated' : `${fact.kind} ${fact.diagnostic.severity}`,
      };
    case 'consequence':
      return { subject: fact.resource, detail: OUTCOMES[fact.kind] };
  }
}

function describeMove(from: string[], to: string[]): string {
  const left = from.filter((ref) => !to.includes(ref)).join(', ');
  const entered = to.filter((ref) => !from.includes(ref)).join(', ');
  if (left && entered) return `moved from ${left} to ${entered}`;
  return entered ? `now contained in ${entered}` : `no longer contained in ${left}`;
}

export function summaryOf(fact: Change): string {
  const { subject, detail } = describe(fact);
  return fact.type === 'problem' ? `${detail}: ${subject}` : `${subject}: ${detail}`;
}

export type Sign = '+' | '-' | '~' | '!' | '>';

export function signOf(fact: Change): Sign {
  if (fact.type === 'move') return '~';
  if (fact.type === 'problem') return fact.kind === 'cured' ? '+' : isError(fact.diagnostic) ? '!' : '~';
  if (fact.type === 'consequence') return '>';
  return ({ added: '+', removed: '-', changed: '~' } as const)[fact.kind];
}

export function editText({ file = '', line, endLine, side }: EditPlace): string {
  const lines = line === undefined ? '' : `:${line}${endLine && endLine > line ? `-${endLine}` : ''}`;
  return `${file}${lines}${side === 'from' ? ' (removed)' : ''}`;
}

export type Outcome = 'broken' | 'changed' | 'inconclusive' | 'same';

/** The first that applies. */
export function outcomeOf(nodes: readonly NodeDiff[], files: readonly EditedFile[], drift?: Drift): Outcome {
  if (nodes.some(({ status }) => status === 'broken' || status === 'still-broken')) return 'broken';
  if (nodes.some(({ status }) => status === 'changed' || status === 'fixed')) return 'changed';
  const isInDoubt =
    nodes.some(({ incomplete }) => incomplete) || files.some(({ inconclusive }) => inconclusive);
  return isInDoubt || drift?.onlySaved.length ? 'inconclusive' : 'same';
}

function driftText(nodes: readonly NodeDiff[], { onlySaved }: Drift): string {
  const identical = nodes.filter(({ status, incomplete }) => status === 'unchanged' && !incomplete).length;
  const others = STATUSES.filter((status) => status !== 'unchanged')
    .map((status) => [nodes.filter((node) => node.status === status).length, statusText(status)] as const)
    .concat([[onlySaved.length, 'not known to the code']])
    .flatMap(([count, text]) => (count > 0 ? `, ${count} ${text}` : []));
  return `${identical.toLocaleString('en')} of ${countOf(nodes.length + onlySaved.length, 'node')} identical${others.join('')}.`;
}

/** The outcome in one sentence. It never says "no changes" of an incomplete result without saying that too. */
export function verdictOf(
  nodes: NodeDiff[],
  files: readonly EditedFile[],
  { drift, leftOut = 0 }: { drift?: Drift | undefined; leftOut?: number | undefined } = {},
): string {
  const doubtful = files.filter(({ inconclusive }) => inconclusive).length;
  const tally = STATUSES.map(
    (status) => [nodes.filter((node) => node.status === status).length, statusText(status)] as const,
  );
  const incomplete = nodes.filter((node) => node.incomplete && node.status !== 'not-evaluated').length;
  const ignored = nodes.reduce((sum, node) => sum + node.ignored, 0);
  const isQuiet = nodes.every(({ status }) => status === 'unchanged');
  const counts = tally.filter(([count]) => count > 0).map((pair) => pair.join(' '));
  return [
    drift
      ? driftText(nodes, drift)
      : isQuiet
        ? `No changes${incomplete + doubtful > 0 ? ' found' : ''} on ${countOf(nodes.length, 'node')}.`
        : `${countOf(nodes.length, 'node')}: ${counts.join(', ')}.`,
    leftOut > 0 &&
      files.length > 0 &&
      `${countOf(leftOut, 'other known node was', 'other known nodes were')} not compared, and may differ.`,
    incomplete > 0 &&
      `Incomplete on ${countOf(incomplete, 'node')}: what cannot be known offline may differ too.`,
    doubtful > 0 && `The effect of ${countOf(doubtful, 'edited file')} is not known.`,
    isQuiet &&
      files.some(({ verdict }) => verdict === 'order-only') &&
      'Unrelated resources run in another order.',
    ignored > 0 && `${countOf(ignored, 'change')} ignored.`,
  ]
    .filter(Boolean)
    .join(' ');
}
