/** Follows a change through a query, to the resources of other nodes that made its answer differ. */
import type { Compilation, Origin, Query, Resource } from '../../compiler/model';
import type { RowSource } from '../../compiler/settings';
import { madeFrom } from './origin-walk';
import { SIDE_NAMES, type Sides } from './side';

const keyOf = ({ node, resource, digest }: RowSource): string => `${node} ${resource} ${digest}`;

/** The queries that a resource's presence or its parameters rest on. */
function queriesBehind(resource: Resource, { history }: Compilation): Query[] {
  const reached = new Set<Origin>(resource.parameters.values());
  for (let at: Resource | undefined = resource; at; at = at.declaration.container)
    for (const origin of [...at.declaration.inputs, at.declaration.guard]) if (origin) reached.add(origin);
  for (const origin of reached) for (const source of madeFrom(origin)) reached.add(source);
  const results = new Set([...reached].flatMap((each) => (each.origin === 'operation' ? [each.result] : [])));
  return history.queries.filter(({ value }) => results.has(value));
}

export function changedRowsBehind(
  resources: Partial<Sides<Resource>>,
  compilations: Sides<Compilation>,
): RowSource[] {
  if (SIDE_NAMES.some((side) => compilations[side].history.queries.length === 0)) return [];
  const keys = new Set(
    SIDE_NAMES.flatMap((side) =>
      resources[side] ? queriesBehind(resources[side], compilations[side]) : [],
    ).map(({ key }) => key),
  );
  return [...keys].flatMap((key) => {
    const [from, to] = SIDE_NAMES.map((side) =>
      compilations[side].history.queries.find((each) => each.key === key),
    );
    if (!from || !to) return [];
    const lacking = (one: Query, other: Query): RowSource[] => {
      const known = new Set(other.sources.map(keyOf));
      return one.sources.filter((source) => !known.has(keyOf(source)));
    };
    return [...lacking(from, to), ...lacking(to, from)];
  });
}
