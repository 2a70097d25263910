import type { Edge, OrderGraph, Vertex } from './graph';
import { shortestPath } from './paths';

export interface Cycle {
  /** A strongly connected component. */
  readonly members: ReadonlySet<Vertex>;
  readonly loop: readonly Edge[];
}

/** Trying every starting point is quadratic. Past this many edge visits, the shortest loop so far will do. */
const SEARCH_BUDGET = 2_000_000;

export function findCycles(graph: OrderGraph): Cycle[] {
  if (graph.runOrder().length === graph.vertices.length) return [];
  const components = cyclicComponents(graph.vertices, () => true);
  // A generated resource is named only in a cycle that would not be there without it.
  return components
    .flatMap((component) => {
      const declared = [...component].filter(({ node }) => !node.generatedBy);
      if (declared.length === component.size) return [component];
      const inner = cyclicComponents(declared, ({ to }) => component.has(to) && !to.node.generatedBy);
      return inner.length > 0 ? inner : [component];
    })
    .map((members) => ({ members, loop: shortestLoop(members) }));
}

interface Visit {
  readonly vertex: Vertex;
  readonly index: number;
  lowest: number;
  nextEdge: number;
  open: boolean;
}

/** Tarjan's algorithm, with a stack of its own: a chain of relationships may be as long as the catalog. */
export function cyclicComponents(
  vertices: Iterable<Vertex>,
  follows: (edge: Edge) => boolean,
): Set<Vertex>[] {
  const visits = new Map<Vertex, Visit>();
  const unassigned: Visit[] = [];
  const path: Visit[] = [];
  const components: Set<Vertex>[] = [];

  function enter(vertex: Vertex): void {
    const visit = { vertex, index: visits.size, lowest: visits.size, nextEdge: 0, open: true };
    visits.set(vertex, visit);
    unassigned.push(visit);
    path.push(visit);
  }

  function leave(visit: Visit): void {
    path.pop();
    const caller = path.at(-1);
    if (caller) caller.lowest = Math.min(caller.lowest, visit.lowest);
    if (visit.lowest !== visit.index) return;
    const members = unassigned.splice(unassigned.lastIndexOf(visit));
    for (const member of members) member.open = false;
    if (
      members.length > 1 ||
      visit.vertex.outgoing.some((edge) => edge.to === visit.vertex && follows(edge))
    ) {
      components.push(new Set(members.map(({ vertex }) => vertex)));
    }
  }

  for (const root of vertices) {
    if (!visits.has(root)) enter(root);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const edge = visit.vertex.outgoing[visit.nextEdge++];
      if (!edge) leave(visit);
      else if (follows(edge)) {
        const seen = visits.get(edge.to);
        if (!seen) enter(edge.to);
        else if (seen.open) visit.lowest = Math.min(visit.lowest, seen.index);
      }
    }
  }
  return components;
}

function shortestLoop(members: ReadonlySet<Vertex>): Edge[] {
  const untried = new Set(members);
  let visited = 0;
  const follows = (edge: Edge): boolean => {
    visited += 1;
    return untried.has(edge.to);
  };
  let best: Edge[] | undefined;
  for (const vertex of members) {
    if (best && (best.length === 1 || visited > SEARCH_BUDGET)) break;
    best = shortestPath(vertex, vertex, { follows, longest: (best?.length ?? Infinity) - 1 }) ?? best;
    untried.delete(vertex);
  }
  return best ?? [];
}
