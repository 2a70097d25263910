import type { Edge, Vertex } from './graph';

export interface Search {
  readonly follows?: (edge: Edge) => boolean;
  /** Paths of more edges are not looked for. */
  readonly longest?: number;
}

/** A shortest path of at least one edge, found breadth first. */
export function shortestPath(
  from: Vertex,
  to: Vertex,
  { follows, longest = Infinity }: Search = {},
): Edge[] | undefined {
  const arrivals = new Map<Vertex, Edge>();
  let frontier = [from];
  for (let length = 1; length <= longest && frontier.length > 0; length += 1) {
    const next: Vertex[] = [];
    for (const edge of frontier.flatMap(({ outgoing }) => outgoing)) {
      if (arrivals.has(edge.to) || follows?.(edge) === false) continue;
      arrivals.set(edge.to, edge);
      if (edge.to === to) return walkBack(arrivals, from, to);
      next.push(edge.to);
    }
    frontier = next;
  }
  return undefined;
}

function walkBack(arrivals: ReadonlyMap<Vertex, Edge>, from: Vertex, to: Vertex): Edge[] {
  const path: Edge[] = [];
  for (let edge = arrivals.get(to); edge; edge = edge.from === from ? undefined : arrivals.get(edge.from))
    path.push(edge);
  return path.reverse();
}

/** The vertices themselves and all that must come after them, or before them. */
export function reachable(vertices: Iterable<Vertex>, direction: 'after' | 'before'): Set<Vertex> {
  const found = new Set(vertices);
  for (const vertex of found) {
    if (direction === 'after') for (const edge of vertex.outgoing) found.add(edge.to);
    else for (const edge of vertex.incoming) found.add(edge.from);
  }
  return found;
}
