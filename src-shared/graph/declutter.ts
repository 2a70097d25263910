import { groupBy } from '../collections';
import type { ViewEdge } from './bundles';
import type { Graph } from './graph';
import type { ViewOptions } from './options';
import { buildView, type View } from './view';

/** A box with more edges than this in one direction would swamp the picture. */
const MOST_EDGES_OF_A_BOX = 14;

/** A view as pictures show it: with fewer lines than a format that lists edges has. */
export function buildPictureView(graph: Graph, options: ViewOptions): View {
  const view = buildView(graph, options);
  const edges = joinOpposites(view.edges);
  if (options.showHubEdges || options.scope.kind !== 'everything') return { ...view, edges };
  return { ...view, ...withholdHubEdges(edges) };
}

/**
 * The contents of two closed boxes can interleave, with edges each way and no cycle.
 * Two arrows would look like one, so they become a single line with two heads.
 */
function joinOpposites(edges: ViewEdge[]): ViewEdge[] {
  const isJoinable = ({ mark, kind }: ViewEdge): boolean =>
    !mark && (kind === 'order' || kind === 'automatic');
  const pairs = groupBy(edges, (edge) =>
    isJoinable(edge) ? JSON.stringify([edge.from, edge.to].sort()) : edge,
  );
  return [...pairs.values()].flatMap((pair) => {
    const [main, back] = pair.toSorted((a, b) => b.count - a.count);
    if (!main || !back) return pair;
    return {
      ...main,
      kind: main.kind === back.kind ? main.kind : 'order',
      back: { refresh: back.refresh },
      members: [...main.members, ...back.members],
      count: main.count + back.count,
    };
  });
}

function withholdHubEdges(edges: ViewEdge[]): Pick<View, 'edges' | 'withheld'> {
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
