import type { Cell } from '../../../src-shared/api/overview';
import { refOf, type CatalogResource, type Json } from '../../../src-shared/catalog';
import { isExactNumber, writeJson } from '../../../src-shared/json';
import { flatFacts } from '../../../src-shared/settings';
import type { TABLES } from '../../../src-shared/query-schema';
import { toReport } from '../../analysis';
import { lookupsOf, managedName, servedTo, WrittenCatalog } from '../../analysis/questions';
import { maskOf, secretsOf } from '../../analysis/secrets';
import type { NodeCompile } from '../lasting/lasting';

export type Table = keyof typeof TABLES;

/** A table may be packed, and is then unpacked only for a query that names it. */
export type NodeRows = Record<Table, Cell[][] | Uint8Array>;

/** A string or number as itself, so that it compares as one; anything else as JSON. */
function valueCells(value: Json): Cell[] {
  const json = writeJson(value);
  const plain = isExactNumber(value) ? Number(json) : value;
  return [typeof plain === 'string' || typeof plain === 'number' || plain === null ? plain : json, json];
}

function lookupRows({ analysis, showSensitive }: NodeCompile): Cell[][] {
  return lookupsOf(analysis.compilation, showSensitive).flatMap(({ key, value, sources }) => {
    const answer = [
      key,
      Number(value !== undefined || sources.length > 0),
      ...(value === undefined ? [null, null] : valueCells(value)),
    ];
    const places = sources.map(({ level, file = null, line = null }) => [level, file, line]);
    return (places.length > 0 ? places : [[null, null, null]]).map((place) => [...answer, ...place]);
  });
}

function factRows({ analysis: { compilation }, showSensitive }: NodeCompile): Cell[][] {
  const secrets = showSensitive ? [] : secretsOf(compilation).inFacts;
  return flatFacts(compilation.node.facts).map(([name, value]) => [
    name,
    ...valueCells(secrets.length > 0 ? maskOf(compilation).value(value, secrets) : value),
  ]);
}

function fileRows({ analysis, tree }: NodeCompile): Cell[][] {
  const { readSet, environment } = analysis.compilation;
  const server = servedTo(analysis, tree);
  const fetched = new WrittenCatalog(analysis).resources
    .filter(({ kind, type }) => kind !== 'defined_type' && type !== 'Class')
    .flatMap((resource) =>
      Object.keys(resource.parameters ?? {}).flatMap((name) => [...server.behind(resource, name).values()]),
    );
  const served = new Set(fetched.flatMap(({ path, kind }) => (kind === 'directory' ? [] : path)));
  const read = [...readSet.files].flatMap(([path, id]) => (id === null ? [] : path));
  return [...new Set([...read, ...served])]
    .sort()
    .map((path) => [path, environment.modules.owning(path)?.name ?? null, Number(served.has(path))]);
}

/** A node that Puppet would not compile has its facts and what it read, and nothing else. */
export function rowsOf(compile: NodeCompile): NodeRows {
  const { analysis, showSensitive } = compile;
  const [lookups, files] = [lookupRows(compile), fileRows(compile)];
  const { catalog, relationships, incomplete } = toReport(analysis, { showSensitive });
  const resources = catalog?.resources ?? [];
  const each = (rows: (resource: CatalogResource) => Cell[][]): Cell[][] =>
    resources.flatMap((resource) => rows(resource).map((row) => [refOf(resource), ...row]));
  return {
    nodes: [[Number(catalog !== null), Number(incomplete), resources.length]],
    resources: each((resource) => {
      const { type, title, file = null, line = null, exported } = resource;
      return [[type, title, file, line, Number(exported), managedName(resource)]];
    }),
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
    facts: factRows(compile),
    lookups,
    files,
  };
}
