import { PATTERN_TITLE, shownRef, splitRef } from '../../src-shared/catalog';
import { groupBy } from '../../src-shared/collections';
import type { Ref } from '../../src-shared/diagnostic';
import { Family } from '../../src-shared/graph/family';
import type { Graph, GraphEdge } from '../../src-shared/graph/graph';
import type { Filters } from '../../src-shared/graph/options';
import { shortPath, type Choice } from '../ui';
import { verbOf } from './wording';

export interface Filter {
  by: keyof Filters;
  value: string;
}

export const FILTER_NAMES: Record<keyof Filters, string> = { types: 'type', modules: 'module', tags: 'tag' };

export const resourceChoices = (graph: Graph): Choice<Ref>[] =>
  graph.resources.map(({ ref, pattern }) => ({ value: ref, label: shownRef(ref, pattern) }));

export function edgeChoices(edges: GraphEdge[]): Choice<GraphEdge>[] {
  return edges.map((edge) => ({
    value: edge,
    label: `${edge.from} ${verbOf(edge)} ${edge.to}`,
    detail: edge.file && `${shortPath(edge.file)}:${edge.line ?? 1}`,
  }));
}

/** Every type, module and tag that is not filtered by yet, the commonest of each first. */
export function filterChoices(graph: Graph, active: Filters): Choice<Filter>[] {
  const family = new Family(graph);
  const values: Filters = {
    types: graph.resources.map(({ ref }) => splitRef(ref).type),
    modules: graph.resources.flatMap(({ ref }) => family.moduleOf(ref) ?? []),
    tags: graph.resources.flatMap(({ tags }) => tags.filter((tag) => !tag.startsWith(PATTERN_TITLE))),
  };
  return (['types', 'modules', 'tags'] as const).flatMap((by) =>
    [...groupBy(values[by], (value) => value)]
      .filter(([value]) => !active[by].includes(value))
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([value, all]) => ({
        value: { by, value },
        label: value,
        detail: FILTER_NAMES[by],
        trailing: all.length,
      })),
  );
}
