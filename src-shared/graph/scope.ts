import { splitRef } from '../catalog';
import type { Ref } from '../diagnostic';
import { Family } from './family';
import { isClass, isStage, type Graph, type GraphEdge, type GraphResource } from './graph';
import { countFilters, type Filters, type Scope } from './options';
import { edgesBetween } from './ordering';

export interface Scoped {
  graph: Graph;
  /** What the view is about. Their containers start open, as long as that fits. */
  subjects: Ref[];
}

/** Cuts a graph down to a scope, and then to the filters. */
export function applyScope(graph: Graph, scope: Scope, filters: Filters): Scoped {
  const scoped = cut(graph, scope);
  if (countFilters(filters) === 0 || scope.kind === 'cycle') return scoped;
  const family = new Family(scoped.graph);
  const passing = scoped.graph.resources
    .filter((resource) => passes(resource, filters, family))
    .map(({ ref }) => ref);
  return { graph: restrict(scoped.graph, passing, scoped.graph.edges), subjects: passing };
}

function cut(graph: Graph, scope: Scope): Scoped {
  switch (scope.kind) {
    case 'everything':
      return { graph, subjects: graph.cycles.flatMap(({ steps }) => steps.map((step) => step.from)) };
    case 'around':
      return around(graph, scope.ref, scope.hops);
    case 'paths':
      return paths(graph, scope.from, scope.to);
    case 'cycle':
      return { graph: cyclesAlone(graph, scope.index), subjects: [] };
    case 'includes':
      return { graph: includeTree(graph), subjects: [] };
    case 'changes':
      return changes(graph);
    case 'only':
      return { graph: restrict(graph, scope.refs, graph.edges), subjects: scope.refs };
  }
}

function passes({ ref, tags }: GraphResource, filters: Filters, family: Family): boolean {
  const allows = (wanted: string[], has: (entry: string) => boolean): boolean =>
    wanted.length === 0 || wanted.some(has);
  return (
    allows(filters.types, (type) => type === splitRef(ref).type) &&
    allows(filters.tags, (tag) => tags.includes(tag)) &&
    allows(filters.modules, (module) => module === family.moduleOf(ref))
  );
}

/** Keeps `refs`, their containers, and those of `edges` that join what is kept. */
function restrict(graph: Graph, refs: Ref[], edges: GraphEdge[]): Graph {
  const family = new Family(graph);
  const kept = new Set(refs.flatMap((ref) => [ref, ...family.ancestors(ref)]));
  return {
    ...graph,
    resources: graph.resources.filter(({ ref }) => kept.has(ref)),
    edges: edges.filter(({ from, to }) => kept.has(from) && kept.has(to)),
  };
}

const endsOf = (edges: GraphEdge[]): Ref[] => edges.flatMap(({ from, to }) => [from, to]);

/** A container at the end of an edge brings its contents, so that it can be opened. */
function subgraph(graph: Graph, subjects: Ref[], edges: GraphEdge[]): Scoped {
  const family = new Family(graph);
  const holders = new Set(subjects.flatMap((ref) => family.ancestors(ref)));
  const refs = subjects.flatMap((ref) =>
    holders.has(ref) || isStage(ref) ? [ref] : family.withDescendants(ref),
  );
  const contents = new Set(refs);
  for (const ref of subjects) contents.delete(ref);
  const inner = graph.edges.filter(({ from, to }) => contents.has(from) && contents.has(to));
  return { graph: restrict(graph, refs, [...new Set([...edges, ...inner])]), subjects };
}

/** Follows edges backward and forward. A resource is also bound by its containers' edges, and a container by its contents'. */
function around(graph: Graph, centre: Ref, hops: number): Scoped {
  const family = new Family(graph);
  const followed = new Set<GraphEdge>();
  for (const [near, far] of [
    ['from', 'to'],
    ['to', 'from'],
  ] as const) {
    let frontier = [centre];
    for (let hop = 0; hop < hops && frontier.length > 0; hop++) {
      const bound = new Set(
        frontier.flatMap((ref) => [...family.withDescendants(ref), ...family.ancestors(ref)]),
      );
      const next = graph.edges.filter((edge) => bound.has(edge[near]) && !followed.has(edge));
      for (const edge of next) followed.add(edge);
      frontier = next.map((edge) => edge[far]).filter((ref) => !isStage(ref));
    }
  }
  const contents = family.children(centre).map(({ ref }) => ref);
  return subgraph(graph, [...new Set([centre, ...contents, ...endsOf([...followed])])], [...followed]);
}

function paths(graph: Graph, one: Ref, other: Ref): Scoped {
  const family = new Family(graph);
  const [first, second] = [family.withDescendants(one), family.withDescendants(other)];
  const edges = [...new Set([...edgesBetween(graph, first, second), ...edgesBetween(graph, second, first)])];
  return subgraph(graph, [...new Set([one, other, ...endsOf(edges)])], edges);
}

function changes(graph: Graph): Scoped {
  const changed = graph.resources.filter(({ change }) => change).map(({ ref }) => ref);
  const touched = new Set(changed);
  const refreshed = graph.edges.filter(({ from, refresh }) => refresh && touched.has(from));
  const edges = graph.edges.filter(({ change }) => change);
  const inCycles = graph.cycles.flatMap(({ steps }) => steps.map((step) => step.from));
  const subjects = [...new Set([...changed, ...endsOf(edges), ...endsOf(refreshed), ...inCycles])];
  return { graph: restrict(graph, subjects, graph.edges), subjects };
}

function unnested(graph: Graph, refs: Ref[], edges: GraphEdge[]): Graph {
  const family = new Family(graph);
  const resources = [...new Set(refs)].map((ref) => ({
    tags: [],
    ...family.get(ref),
    ref,
    parent: undefined,
  }));
  return { ...graph, resources, edges };
}

function cyclesAlone(graph: Graph, index: number | undefined): Graph {
  const cycles = index === undefined ? graph.cycles : graph.cycles.slice(index, index + 1);
  const edges = cycles.flatMap(({ steps }) =>
    steps.map(({ message: _message, ...step }) => ({
      ...step,
      refresh: graph.edges.some(({ from, to, refresh }) => refresh && from === step.from && to === step.to),
    })),
  );
  return { ...unnested(graph, endsOf(edges), edges), cycles };
}

function includeTree(graph: Graph): Graph {
  const edges = graph.inclusions.map((inclusion): GraphEdge => ({
    ...inclusion,
    refresh: false,
    cause: 'include',
  }));
  const classes = graph.resources
    .map(({ ref }) => ref)
    .filter((ref) => isClass(ref) && ref !== 'Class[Settings]');
  return { ...unnested(graph, [...classes, ...endsOf(edges)], edges), cycles: [] };
}
