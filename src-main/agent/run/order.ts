import { createHash } from 'node:crypto';
import type { Dialect } from '../../compiler/settings';
import { type OrderGraph, type Vertex, verticesOf } from '../graph/graph';

/** Puppet 3 sorts by a hash of the reference behind this fixed prefix. */
const TITLE_HASH_SALT = 'NaCl, MgSO4 (salts) and then ';

/** The agent's name for a vertex, which for a container's start is such as `Whit[Admissible_class[Main]]`. */
function agentRef({ node: { ref, type, title }, moment }: Vertex): string {
  if (!moment) return ref;
  const prefix = moment === 'start' ? 'Admissible' : 'Completed';
  return `Whit[${prefix}_${type.charAt(0).toLowerCase()}${type.slice(1)}[${ref === 'Class[main]' ? 'Main' : title}]]`;
}

/** Among the vertices that wait for nothing, the agent always takes the one of lowest rank. */
function ranked(graph: OrderGraph, order: Dialect['unrelatedOrder']): Vertex[] {
  const vertices = verticesOf(graph);
  if (order === 'manifest') return vertices;
  return vertices
    .map((vertex) => ({
      vertex,
      hash: createHash('sha1')
        .update(TITLE_HASH_SALT + agentRef(vertex))
        .digest('hex'),
    }))
    .sort((a, b) => (a.hash < b.hash ? -1 : 1))
    .map(({ vertex }) => vertex);
}

/** The order in which the agent visits the vertices. Those in or behind a cycle are left out. */
export function runOrder(graph: OrderGraph, order: Dialect['unrelatedOrder']): Vertex[] {
  const vertices = ranked(graph, order);
  const states = new Map(
    vertices.map((vertex, rank) => [vertex, { rank, waitsFor: vertex.incoming.length }]),
  );
  // Ranks, highest first, so that the next one is popped from the end.
  const ready = vertices.flatMap((vertex, rank) => (vertex.incoming.length === 0 ? [rank] : [])).reverse();
  const visited: Vertex[] = [];
  for (let vertex = vertices[ready.pop() ?? -1]; vertex; vertex = vertices[ready.pop() ?? -1]) {
    visited.push(vertex);
    for (const { to } of vertex.outgoing.toReversed()) {
      const state = states.get(to);
      if (state && --state.waitsFor === 0) insertDescending(ready, state.rank);
    }
  }
  return visited;
}

function insertDescending(ranks: number[], rank: number): void {
  let low = 0;
  let high = ranks.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ranks[middle] ?? 0) > rank) low = middle + 1;
    else high = middle;
  }
  ranks.splice(low, 0, rank);
}
