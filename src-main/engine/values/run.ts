import type { NodeStatus } from '../../../src-shared/basis';
import { groupBy, uniqueBy } from '../../../src-shared/collections';
import type { DistinctValue, FleetValues } from '../../../src-shared/questions/values';
import { basisFor } from '../fleet/basis';
import { eachNode, statusIn, type Fleet } from '../fleet/each-node';
import type { ValueQuestion } from './tasks';

export async function valuesIn(fleet: Fleet, question: ValueQuestion): Promise<FleetValues> {
  const statuses = new Map<string, NodeStatus>();
  const answers: (Omit<DistinctValue, 'nodes'> & { node: string })[] = [];
  for await (const { node, outcome } of eachNode(fleet, 'values/nodeValue', question)) {
    statuses.set(node, statusIn(outcome));
    if (!outcome.ok) continue;
    const { status, ...answer } = outcome.value;
    answers.push({ ...answer, node });
  }
  const alike = groupBy(answers, ({ found, value, error, masked, places }) =>
    JSON.stringify([found, value, error, masked && places]),
  );
  const values = [...alike.values()].map((members): DistinctValue => {
    const [{ node, ...answer }] = members;
    return {
      ...answer,
      nodes: members.map((each) => each.node),
      places: uniqueBy(
        members.flatMap(({ places }) => places),
        ({ file }) => file,
      ),
    };
  });
  return {
    key: question.key,
    values: values.sort((a, b) => Number(b.found) - Number(a.found) || b.nodes.length - a.nodes.length),
    basis: await basisFor(fleet, statuses),
  };
}
