import type { Ref } from '../diagnostic';
import type { Graph, GraphEdge } from './graph';

/** Beyond this, the reachability table (one bit for each pair) would take more than 32 MB. */
const MOST_VERTICES_TO_REDUCE = 16_000;

/**
 * The order that some edges impose. Each resource is two vertices, its start and its end,
 * so that an edge to a container holds back everything inside it.
 */
class Ordering {
  readonly after: number[][];
  readonly before: number[][];
  private readonly indexes = new Map<Ref, number>();

  constructor(graph: Graph, edges: readonly GraphEdge[]) {
    graph.resources.forEach(({ ref }, index) => this.indexes.set(ref, index));
    this.after = Array.from({ length: 2 * graph.resources.length }, () => []);
    this.before = this.after.map(() => []);
    for (const { ref, parent } of graph.resources) {
      this.link(this.start(ref), this.end(ref));
      if (parent !== undefined) this.contain(parent, ref);
    }
    for (const { from, to, cause } of edges) {
      if (cause === 'containment') this.contain(from, to);
      else this.link(this.end(from), this.start(to));
    }
  }

  start(ref: Ref): number {
    return 2 * (this.indexes.get(ref) ?? -1);
  }

  end(ref: Ref): number {
    return this.start(ref) + 1;
  }

  /** Leaves out the vertices in or before a cycle. */
  lastToFirst(): number[] {
    const waiting = this.after.map((successors) => successors.length);
    const sorted = waiting.flatMap((count, vertex) => (count === 0 ? [vertex] : []));
    for (const vertex of sorted) {
      for (const earlier of this.before[vertex] ?? []) {
        waiting[earlier] = (waiting[earlier] ?? 0) - 1;
        if (waiting[earlier] === 0) sorted.push(earlier);
      }
    }
    return sorted;
  }

  private contain(container: Ref, content: Ref): void {
    this.link(this.start(container), this.start(content));
    this.link(this.end(content), this.end(container));
  }

  private link(first: number, second: number): void {
    this.after[first]?.push(second);
    this.before[second]?.push(first);
  }
}

function reach(seeds: number[], neighbours: number[][]): Set<number> {
  const reached = new Set(seeds);
  for (const vertex of reached) for (const next of neighbours[vertex] ?? []) reached.add(next);
  return reached;
}

/** The edges on any path by which one of `first` runs before one of `second`. */
export function edgesBetween(graph: Graph, first: Ref[], second: Ref[]): GraphEdge[] {
  const order = new Ordering(graph, graph.edges);
  const later = reach(
    first.map((ref) => order.end(ref)),
    order.after,
  );
  const earlier = reach(
    second.map((ref) => order.start(ref)),
    order.before,
  );
  const isOnPath = (tail: number, head: number): boolean => later.has(tail) && earlier.has(head);
  return graph.edges.filter(({ from, to, cause }) =>
    cause === 'containment'
      ? isOnPath(order.start(from), order.start(to)) || isOnPath(order.end(to), order.end(from))
      : isOnPath(order.end(from), order.start(to)),
  );
}

/** The edges that only repeat an order which others already give. One that refreshes says more, so is never implied. */
export function impliedEdges(graph: Graph): Set<GraphEdge> {
  const inCycle = new Set(graph.cycles.flatMap((cycle) => cycle.resources));
  const edges = graph.edges.filter(
    ({ from, to, change }) => change !== 'removed' && !(inCycle.has(from) && inCycle.has(to)),
  );
  if (2 * graph.resources.length > MOST_VERTICES_TO_REDUCE) return new Set();
  const order = new Ordering(graph, edges);
  const reaches = reachability(order);
  return new Set(
    edges.filter(({ from, to, refresh, cause, change }) => {
      if (refresh || change || cause === 'containment') return false;
      const target = order.start(to);
      return order.after[order.end(from)]?.some((next) => next !== target && reaches(next, target));
    }),
  );
}

function reachability(order: Ordering): (from: number, to: number) => boolean {
  const words = Math.ceil(order.after.length / 32);
  const bits = new Int32Array(words * order.after.length);
  const merge = (index: number, more: number): void => {
    bits[index] = (bits[index] ?? 0) | more;
  };
  for (const vertex of order.lastToFirst()) {
    for (const next of order.after[vertex] ?? []) {
      merge(vertex * words + (next >> 5), 1 << (next & 31));
      for (let word = 0; word < words; word++) merge(vertex * words + word, bits[next * words + word] ?? 0);
    }
  }
  return (from, to) => ((bits[from * words + (to >> 5)] ?? 0) & (1 << (to & 31))) !== 0;
}
