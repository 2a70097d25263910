import type { Relationship } from '../../../src-shared/catalog';
import { groupBy } from '../../../src-shared/collections';
import type { Ref } from '../../../src-shared/diagnostic';
import type { EdgeChange, Move } from '../../../src-shared/diff/change';
import { once } from '../../../src-shared/once';
import type { Pairing } from './pairing';
import { declaredRelationships } from './saved-catalog';
import type { Resources, Side, SideName, Sides } from './side';

/** Most edits leave a catalog's edges as they are, and in their order. */
const areAlike = <Edge>(
  before: readonly Edge[],
  after: readonly Edge[],
  isSame: (one: Edge, other: Edge) => boolean,
): boolean =>
  before.length === after.length && before.every((edge, index) => isSame(edge, after[index] as Edge));

/** The relationships of both sides, by their two ends as the `to` side calls them. */
export class Edges {
  private readonly byEnds: () => Sides<Map<string, [Relationship, ...Relationship[]]>>;
  private readonly areSame: boolean;

  constructor(sides: Sides, pairing: Pairing) {
    // A saved catalog lacks the automatic relationships, so both sides are then read in the same way.
    const declaredOnly = sides.from.saved ?? sides.to.saved;
    const of = ({ catalog, relationships }: Side): readonly Relationship[] =>
      declaredOnly && catalog ? declaredRelationships(catalog) : relationships;
    const before = of(sides.from).map((edge) => ({
      ...edge,
      from: pairing.current(edge.from),
      to: pairing.current(edge.to),
    }));
    const after = of(sides.to);
    this.byEnds = once(() => ({ from: groupBy(before, endsOf), to: groupBy(after, endsOf) }));
    this.areSame = areAlike(
      before,
      after,
      (one, other) => one.from === other.from && one.to === other.to && one.refresh === other.refresh,
    );
  }

  /** One for each reason that the two resources are related. */
  behind(side: SideName, ends: { from: Ref; to: Ref }): Relationship[] {
    return this.byEnds()[side].get(endsOf(ends)) ?? [];
  }

  changes(): EdgeChange[] {
    if (this.areSame) return [];
    const refreshes = (edges: Relationship[]): boolean => edges.some(({ refresh }) => refresh);
    return [...new Map([...this.byEnds().from, ...this.byEnds().to]).values()].flatMap(
      ([{ from, to }]): EdgeChange[] => {
        const [before, after] = [this.behind('from', { from, to }), this.behind('to', { from, to })];
        const kind = before.length === 0 ? 'added' : after.length === 0 ? 'removed' : 'changed';
        if (kind === 'changed' && refreshes(before) === refreshes(after)) return [];
        return [{ type: 'edge', kind, from, to, refresh: refreshes(kind === 'removed' ? before : after) }];
      },
    );
  }
}

const endsOf = ({ from, to }: { from: Ref; to: Ref }): string => `${from}\0${to}`;

export function movesOf(catalogs: Sides<Resources>, pairing: Pairing): Move[] {
  const isUnmoved = areAlike(
    catalogs.from.edges,
    catalogs.to.edges,
    (one, other) =>
      pairing.current(one.source) === other.source && pairing.current(one.target) === other.target,
  );
  if (isUnmoved) return [];
  const before = groupBy(catalogs.from.edges, ({ target }) => pairing.current(target));
  const after = groupBy(catalogs.to.edges, ({ target }) => target);
  return [...pairing.pairs.keys()]
    .filter((ref) => pairing.isOnBothSides(ref))
    .flatMap((resource): Move[] => {
      const from = [...new Set(before.get(resource)?.map(({ source }) => pairing.current(source)))].sort();
      const to = [...new Set(after.get(resource)?.map(({ source }) => source))].sort();
      return from.join('\0') === to.join('\0') ? [] : [{ type: 'move', resource, from, to }];
    });
}
