import { createHash } from 'node:crypto';
import type { Dialect } from '../../compiler/settings';
import type { Vertex } from './graph';

/** Puppet 3 sorts by a hash of the reference behind this fixed prefix. */
const TITLE_HASH_SALT = 'NaCl, MgSO4 (salts) and then ';

/** The agent's name for a vertex, which for a container's start is such as `Whit[Admissible_class[Main]]`. */
function agentRef({ node: { ref, type, title }, moment }: Vertex): string {
  if (!moment) return ref;
  const prefix = moment === 'start' ? 'Admissible' : 'Completed';
  return `Whit[${prefix}_${type.charAt(0).toLowerCase()}${type.slice(1)}[${ref === 'Class[main]' ? 'Main' : title}]]`;
}

/** Among the vertices that wait for nothing, the agent always takes the one of lowest rank. */
function ranked(vertices: readonly Vertex[], order: Dialect['unrelatedOrder']): readonly Vertex[] {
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

/** See `OrderGraph`. */
export function runOrder(all: readonly Vertex[], order: Dialect['unrelatedOrder']): Vertex[] {
  const vertices = ranked(all, order);
  const waitsFor = all.map(({ incoming }) => incoming.length);
  const ranks = new Int32Array(all.length);
  // Ranks, highest first, so that the next one is popped from the end.
  const ready: number[] = [];
  vertices.forEach(({ index }, rank) => {
    ranks[index] = rank;
    if (waitsFor[index] === 0) ready.push(rank);
  });
  ready.reverse();
  const visited: Vertex[] = [];
  for (let vertex = vertices[ready.pop() ?? -1]; vertex; vertex = vertices[ready.pop() ?? -1]) {
    visited.push(vertex);
    for (const { to } of vertex.outgoing.toReversed()) {
      const left = (waitsFor[to.index] = (waitsFor[to.index] ?? 0) - 1);
      if (left === 0) insertDescending(ready, ranks[to.index] ?? 0);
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
