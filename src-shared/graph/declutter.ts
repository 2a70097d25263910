import { append, groupBy } from '../collections';
import type { ViewEdge } from './bundles';
import type { Graph } from './graph';
import type { ViewOptions } from './options';
import { gatherTwins, liftSharedEdges } from './shared-edges';
import { buildView, type View } from './view';

/** A box with more edges than this in one direction would swamp the picture. */
const MOST_EDGES_OF_A_BOX = 14;

/** A view as pictures show it: with fewer lines than a format that lists edges has. */
export function buildPictureView(graph: Graph, options: ViewOptions): View {
  const view = withFewerLines(buildView(graph, options));
  if (options.showHubEdges || options.scope.kind !== 'everything') return view;
  return { ...view, ...withholdHubEdges(view.edges) };
}

export function withFewerLines(view: View): View {
  const batches = view.boxes.filter(({ kind }) => kind === 'batch');
  return gatherTwins({ ...view, edges: joinOpposites(liftSharedEdges(view, batches)) });
}

/**
 * The contents of two closed boxes can interleave, with edges each way and no cycle. Two arrows would look
 * like one, so they become a single line with two heads, which is laid the way that the other lines run.
 */
function joinOpposites(edges: ViewEdge[]): ViewEdge[] {
  const isJoinable = ({ mark, kind }: ViewEdge): boolean =>
    !mark && (kind === 'order' || kind === 'automatic');
  const pairs = [
    ...groupBy(edges, (edge) =>
      isJoinable(edge) ? JSON.stringify([edge.from, edge.to].sort()) : edge,
    ).values(),
  ];
  const successors = new Map<string, string[]>();
  for (const [{ from, to }, back] of pairs) if (!back) append(successors, from, to);
  const leadsBack = ({ from, to }: ViewEdge): boolean => {
    const reached = new Set([to]);
    for (const box of reached) for (const next of successors.get(box) ?? []) reached.add(next);
    return reached.has(from);
  };
  return pairs.flatMap((pair) => {
    const [larger, smaller] = pair.toSorted((a, b) => b.count - a.count);
    if (!larger || !smaller) return pair;
    const [main, back] = leadsBack(larger) ? [smaller, larger] : [larger, smaller];
    append(successors, main.from, main.to);
    return {
      ...main,
      kind: main.kind === back.kind ? main.kind : 'order',
      back: { refresh: back.refresh },
      members: [...main.members, ...back.members],
      count: main.count + back.count,
    };
  });
}

export function withholdHubEdges(edges: ViewEdge[]): Pick<View, 'edges' | 'withheld'> {
  const hubs = new Map<ViewEdge, 'from' | 'to'>();
  for (const end of ['from', 'to'] as const) {
    const plain = edges.filter((edge) => !edge.mark && !hubs.has(edge));
    for (const fan of groupBy(plain, (edge) => edge[end]).values()) {
      if (fan.length > MOST_EDGES_OF_A_BOX) for (const edge of fan) hubs.set(edge, end);
    }
  }
  return {
    edges: edges.filter((edge) => !hubs.has(edge)),
    withheld: [...hubs].map(([edge, hub]) => ({ ...edge, hub })),
  };
}
