import type { CodebaseInfo } from '../api/codebase';
import { shownRef } from '../catalog';
import type { ViewEdge } from './bundles';
import type { Scope } from './options';
import type { View } from './view';

export interface LegendEntry extends Pick<ViewEdge, 'kind' | 'refresh' | 'back' | 'mark'> {
  label: string;
}

const LEGEND: LegendEntry[] = [
  { label: 'runs before', kind: 'order', refresh: false },
  { label: 'refreshes', kind: 'order', refresh: true },
  { label: 'automatic', kind: 'automatic', refresh: false },
  { label: 'contents interleave', kind: 'order', refresh: false, back: { refresh: false } },
  { label: 'containment', kind: 'containment', refresh: false },
  { label: 'includes', kind: 'include', refresh: false },
  { label: '+ added edge', kind: 'order', refresh: false, mark: 'added' },
  { label: '− removed edge', kind: 'order', refresh: false, mark: 'removed' },
  { label: 'step of a cycle', kind: 'order', refresh: false, mark: 'cycle' },
];

/** The entries for the kinds of edge that a view has. */
export function legendOf({ edges }: View): LegendEntry[] {
  return LEGEND.filter(({ kind, refresh, back, mark }) =>
    edges.some((edge) => {
      if (mark) return edge.mark === mark;
      if (back) return edge.back;
      if (refresh) return edge.refresh || edge.back?.refresh;
      return edge.kind === kind && (kind !== 'order' || !edge.refresh);
    }),
  );
}

export function describeScope(scope: Scope): string {
  switch (scope.kind) {
    case 'everything':
      return 'Dependency graph';
    case 'around':
      return `Around ${shownRef(scope.ref)}`;
    case 'paths':
      return `Paths between ${shownRef(scope.from)} and ${shownRef(scope.to)}`;
    case 'cycle':
      return scope.index === undefined ? 'Dependency cycles' : 'Dependency cycle';
    case 'includes':
      return 'Include tree';
    case 'changes':
      return 'Changes';
    case 'only':
      return scope.question ?? 'Chosen resources';
  }
}

/** What a picture leaves out, in words. */
export function omissionsOf({ hidden, withheld }: View): string[] {
  const counts = [
    [hidden.impliedEdges, 'implied edge', 'implied edges'],
    [new Set(withheld.map(({ id }) => id)).size, 'edge that a box counts', 'edges that boxes count'],
    [hidden.emptyClasses, 'empty class', 'empty classes'],
  ] as const;
  return counts
    .filter(([count]) => count > 0)
    .map(([count, one, many]) => `${count.toLocaleString('en')} ${count === 1 ? one : many}`);
}

/** Why a picture cannot be taken at its word. */
export function caveatsOf({ partial, incomplete }: View): string[] {
  return [
    ...(partial ? ['Partial: the compile failed'] : []),
    ...(incomplete ? ['Incomplete: some values cannot be known offline'] : []),
  ];
}

/** Says so when a view has nothing of what it was asked for. */
export function emptinessOf({ scope, boxes, edges, cycles, partial }: View): string | undefined {
  if (scope.kind === 'cycle' && cycles.length === 0) return 'There is no dependency cycle.';
  if (scope.kind === 'changes' && boxes.length === 0)
    return partial
      ? 'This node does not compile on both sides, so its catalogs cannot be compared.'
      : 'No resource or edge differs.';
  if (boxes.length === 0) return 'No resource matches this view and its filters.';
  if (scope.kind === 'paths' && edges.length === 0) return 'No edges lead from either to the other.';
  return undefined;
}

/** The revision under a picture's title, where it shows the working tree. */
export function describeWorkingTree(git: CodebaseInfo['git'] | undefined): string | undefined {
  return git?.commit ? `working tree of ${git.branch ?? 'HEAD'} (${git.commit.slice(0, 7)})` : undefined;
}
