import type { Cell } from '../../../src-shared/api/overview';
import { refOf, type CatalogResource, type Json, type Report } from '../../../src-shared/catalog';
import { isExactNumber, writeJson } from '../../../src-shared/json';
import { flatFacts, type JsonObject } from '../../../src-shared/settings';
import type { TABLES } from '../../../src-shared/query-schema';

export type NodeRows = { node: string } & Record<keyof typeof TABLES, Cell[][]>;

/** A string or number as itself, so that it compares as one; anything else as JSON. */
function valueCells(value: Json): Cell[] {
  const json = writeJson(value);
  const plain = isExactNumber(value) ? Number(json) : value;
  return [typeof plain === 'string' || typeof plain === 'number' || plain === null ? plain : json, json];
}

/** A node that Puppet would not compile has its facts, and nothing else. */
export function rowsOf(
  { node, catalog, relationships, incomplete }: Report,
  facts: Readonly<JsonObject>,
): NodeRows {
  const resources = catalog?.resources ?? [];
  const each = (rows: (resource: CatalogResource) => Cell[][]): Cell[][] =>
    resources.flatMap((resource) => rows(resource).map((row) => [refOf(resource), ...row]));
  return {
    node,
    nodes: [[Number(catalog !== null), Number(incomplete), resources.length]],
    resources: each(({ type, title, file = null, line = null, exported }) => [
      [type, title, file, line, Number(exported)],
    ]),
    parameters: each(({ parameters = {} }) =>
      Object.entries(parameters).map(([name, value]) => [name, ...valueCells(value)]),
    ),
    tags: each(({ tags }) => tags.map((tag) => [tag])),
    edges: [
      ...(catalog?.edges ?? []).map(({ source, target }) => [source, target, 'containment', 0, null, null]),
      ...(catalog ? relationships : []).map(({ from, to, cause, refresh, file = null, line = null }) => [
        from,
        to,
        cause,
        Number(refresh),
        file,
        line,
      ]),
    ],
    facts: flatFacts(facts).map(([name, value]) => [name, ...valueCells(value)]),
  };
}
