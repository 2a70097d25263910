/** Whether one resource runs before another, and why. */
import type { OrderExplanation } from '../../../src-shared/explanation';
import { FailureError } from '../../../src-shared/failure';
import type { Analysis } from '../analyse';
import { stepOf } from '../explain/steps';
import { type Edge, enclosing, type OrderNode, shortestPath } from '../../agent';
import { nodeNamed } from './find';

const BY_CHANCE = {
  manifest: 'only through manifest order, which changes when the code is evaluated in another order',
  'title-hash': 'only through the hashes of the titles, by which Puppet 3 sorts unrelated resources',
};

export function explainOrder(analysis: Analysis, one: string, other: string): OrderExplanation {
  const [first, second] = [nodeNamed(one, analysis), nodeNamed(other, analysis)];
  if (first === second) throw new FailureError('same-resource', `Both references name ${first.ref}.`);
  const answer = (
    verdict: OrderExplanation['verdict'],
    earlier: OrderNode,
    summary: string,
    path: readonly Edge[] = [],
  ): OrderExplanation => ({
    verdict,
    earlier: earlier.ref,
    later: (earlier === first ? second : first).ref,
    summary,
    steps: path.map((edge) => stepOf(edge, analysis)),
  });

  const forwards = shortestPath(first.end, second.start);
  const backwards = shortestPath(second.end, first.start);
  if (forwards && backwards) {
    return answer(
      'cycle',
      first,
      `${first.ref} and ${second.ref} each wait for the other: they are in a dependency cycle.`,
      forwards,
    );
  }
  for (const [a, b, path] of [
    [first, second, forwards],
    [second, first, backwards],
  ] as const) {
    if (path) return answer('ordered', a, `${a.ref} runs before ${b.ref}.`, path);
    if (enclosing(b).includes(a)) {
      const inwards = shortestPath(a.start, b.start, { follows: ({ via }) => via?.kind === 'membership' });
      return answer('contains', a, `${b.ref} runs as a part of ${a.ref}.`, inwards);
    }
  }

  const { unrelatedOrder } = analysis.compilation.dialect;
  const earlier = analysis.graph
    .runOrder()
    .find((vertex) => vertex === first.start || vertex === second.start)?.node;
  const chance = earlier
    ? ` ${earlier.ref} ${earlier.isContainer ? 'starts' : 'runs'} first ${BY_CHANCE[unrelatedOrder]}.`
    : '';
  const asWholes = first.isContainer || second.isContainer ? ' as wholes' : '';
  return answer(
    'unordered',
    earlier ?? first,
    `No relationship orders ${first.ref} and ${second.ref}${asWholes}.${chance}`,
  );
}
