import { groupBy } from '../collections';
import type { GraphChange, GraphCycle, GraphEdge } from './graph';

/** How an edge's line is drawn. Whether it refreshes shows in its head. */
export type EdgeKind = 'order' | 'automatic' | 'containment' | 'include';

/** Every edge of the graph that runs from one visible box to another, drawn as one. */
export interface ViewEdge {
  id: string;
  from: string;
  to: string;
  kind: EdgeKind;
  refresh: boolean;
  /** Set when it also stands for edges in the other direction. */
  back?: { refresh: boolean };
  mark?: GraphChange | 'cycle';
  /** Its number in the explanation of a cycle, from 1. */
  step?: number;
  members: GraphEdge[];
  /** How many different pairs of resources it joins. */
  count: number;
  /** For a withheld edge: the end that has too many. */
  hub?: 'from' | 'to';
}

const pairOf = ({ from, to }: { from: string; to: string }): string => JSON.stringify([from, to]);

export function bundleEdges(
  edges: GraphEdge[],
  cycles: GraphCycle[],
  standIns: Map<string, string>,
): ViewEdge[] {
  const steps = new Map(
    cycles.flatMap((cycle) => cycle.steps.map((step, index) => [pairOf(step), index + 1] as const)),
  );
  const lifted = edges.flatMap((edge) => {
    const [from, to] = [standIns.get(edge.from), standIns.get(edge.to)];
    if (from === undefined || to === undefined) return [];
    const isInsideOneBox = from === to && (edge.from !== from || edge.to !== to);
    const step = steps.get(pairOf(edge));
    return isInsideOneBox ? [] : [{ from, to, step, mark: step ? ('cycle' as const) : edge.change, edge }];
  });
  const bundles = groupBy(lifted, ({ from, to, mark, edge }) =>
    JSON.stringify([from, to, mark, edge.cause === 'containment']),
  );
  return [...bundles].flatMap(([id, bundle]) => {
    const members = bundle.map(({ edge }) => edge);
    return bundle.slice(0, 1).map(({ from, to, mark, step }) => ({
      id,
      from,
      to,
      mark,
      step,
      members,
      kind: kindOf(members),
      refresh: members.some(({ refresh }) => refresh),
      count: new Set(members.map(pairOf)).size,
    }));
  });
}

function kindOf(members: GraphEdge[]): EdgeKind {
  const kinds = ['automatic', 'containment', 'include'] as const;
  return kinds.find((kind) => members.every(({ cause }) => cause === kind)) ?? 'order';
}
