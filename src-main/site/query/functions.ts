/** What each function asks PuppetDB, and what it makes of the rows. */
import type { Json } from '../../../src-shared/catalog';
import { groupBy } from '../../../src-shared/collections';
import { isObject, type JsonObject } from '../../../src-shared/settings';
import type { Question } from '../../compiler/settings';
import { attempt } from '../../storage/disk-errors';
import { Refusal } from './errors';
import { valueAt } from './jsonb';
import { parsePql } from './pql';
import { parseModuleQuery, type Subject } from './puppetdbquery';

export interface Call {
  /** In PuppetDB's AST. */
  readonly query: Json;
  /** Throws `Refusal`, whatever the order of the rows. */
  resultOf(rows: JsonObject[]): Json;
}

function filterOf(query: Json | undefined, subject: Subject): Json | undefined {
  if (typeof query === 'string') return parseModuleQuery(query, subject);
  return Array.isArray(query) && query.length > 0 ? query : undefined;
}

const extraction = (entity: string, fields: string[], filter: Json | undefined): Json => [
  'from',
  entity,
  ['extract', fields, ...(filter === undefined ? [] : [filter])],
];

const patternIn = (name: string): string | undefined => /^\/(.+)\/$/.exec(name)?.[1];

function factsFilter(query: Json | undefined, names: readonly string[]): Json {
  const nameTests = names.map((name) =>
    patternIn(name) ? ['~', 'name', patternIn(name) ?? ''] : ['=', 'name', name],
  );
  const nodes = filterOf(query, 'nodes');
  return nodes === undefined ? ['or', ...nameTests] : ['and', nodes, ['or', ...nameTests]];
}

const byNode = (rows: JsonObject[], valueOf: (own: JsonObject[]) => Json): Json =>
  Object.fromEntries(
    [...groupBy(rows, ({ certname }) => String(certname))].map(([node, own]) => [node, valueOf(own)]),
  );

/** PuppetDB takes a string that holds a JSON array for the AST. */
function puppetdbQuery([query = null]: readonly Json[]): Call {
  const ast =
    typeof query === 'string' && /^\s*\[/.test(query) ? attempt(() => JSON.parse(query) as Json) : undefined;
  return { query: ast ?? (typeof query === 'string' ? parsePql(query) : query), resultOf: (rows) => rows };
}

/** The module looks into a fact with Ruby's `fetch` and `[]`, which fail on most values but hashes. */
function partOf(fact: Json, keys: readonly string[]): Json {
  return keys.reduce<Json>((value, key, index) => {
    const isLast = index === keys.length - 1;
    if (isLast && typeof value === 'string') return value.includes(key) ? key : null;
    if (!isObject(value))
      throw new Refusal(`the module looks for '${key}' in a fact that is not a hash there`);
    const inner = valueAt(value, [key]);
    return inner === undefined ? (isLast ? null : {}) : inner;
  }, fact);
}

function queryNodes([query, fact]: readonly Json[]): Call {
  if (typeof fact !== 'string') {
    const names = extraction('nodes', ['certname'], filterOf(query, 'nodes'));
    return { query: names, resultOf: (rows) => rows.map(({ certname = null }) => certname) };
  }
  if (typeof query !== 'string') throw new Refusal('with a fact, the module takes only a query in words');
  const [name = '', ...path] = fact.split('.');
  return {
    query: extraction('facts', ['value'], factsFilter(query, [name])),
    resultOf: (rows) => rows.map(({ value = null }) => partOf(value, path)),
  };
}

/** The module runs together all dotted names that start alike, and then mostly fails. */
function queryFacts([query, wanted]: readonly Json[]): Call {
  const paths = [wanted ?? []].flat().map((name) => String(name).split('.'));
  const entryOf = ({ name, value = null }: JsonObject): [string, Json] => {
    const own = paths.filter(([first]) => first === name);
    if (own.length === 0 && !paths.some(([first = '']) => patternIn(first)))
      throw new Refusal(`it finds the fact ${String(name)}, which is not among those asked for`);
    if (own.length === 0 || own.some((path) => path.length === 1)) return [String(name), value];
    return [own.flat().join('_'), partOf(value, own.flat().slice(1))];
  };
  const filter =
    typeof query === 'string'
      ? factsFilter(
          query,
          paths.map(([name = '']) => name),
        )
      : query;
  return {
    query: extraction('facts', ['certname', 'name', 'value'], filter),
    resultOf: (rows) => byNode(rows, (own) => Object.fromEntries(own.map(entryOf))),
  };
}

function queryResources([ofNodes, ofResources, isGrouped]: readonly Json[]): Call {
  const [nodes, resources] = [filterOf(ofNodes, 'nodes'), filterOf(ofResources, 'none')];
  if (resources === undefined || isObject(ofNodes)) throw new Refusal('it has no query for resources');
  return {
    query: ['from', 'resources', nodes === undefined ? resources : ['and', resources, nodes]],
    resultOf: (rows) => ((isGrouped ?? false) === false ? rows : byNode(rows, (own) => own)),
  };
}

const CALLS: Readonly<Record<Question['name'], (args: readonly Json[]) => Call>> = {
  puppetdb_query: puppetdbQuery,
  query_nodes: queryNodes,
  query_facts: queryFacts,
  query_resources: queryResources,
};

/** Throws `Refusal` or `Unsupported`. */
export const callFor = ({ name, args }: Question): Call => CALLS[name](args);
