/** From PuppetDB's AST to one SQLite statement. */
import type { SqlValue } from 'sql.js';
import type { Json } from '../../../src-shared/catalog';
import { readJson } from '../../../src-shared/json';
import { toJson } from '../../values';
import { Selection } from './conditions';
import { Refusal, Unsupported } from './errors';
import { fieldOf, hasIndex, valueIn, type Field } from './fields';
import { textOf } from './jsonb';
import { operandsOf, operatorOf, shapeOf } from './shape';
import type { Table } from './table';

export interface Output {
  /** Its key in a row of the answer. */
  readonly key: string;
  readonly sql: string;
  /** Undefined for a function. */
  readonly field?: Field;
  read(cell: SqlValue): Json;
}

/** How rows are ordered where the query leaves that open: by their node, or by what they hold. */
export type Ties = 'by-node' | 'ASC' | 'DESC';

export interface Statement {
  /** The first is the one whose rows are given. */
  readonly tables: readonly Table[];
  readonly outputs: readonly Output[];
  /** After the outputs comes a column of secrets: JSON lists, joined by commas. */
  sql(ties: Ties): string;
}

/** PostgreSQL's limit for a name. */
const LONGEST_KEY = 63;
/** In SQL, it stands for whether ties go by node. */
const BY_NODE = '/*by node*/';
const NUMERIC = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i;

function fieldOutput(table: Table, name: Json): Output {
  const field = fieldOf(table.entity, name);
  if (field.isPattern || hasIndex(field)) throw new Refusal(`${field.text} cannot be projected`);
  if (field.text.length > LONGEST_KEY)
    throw new Refusal(`${field.text} is longer than ${LONGEST_KEY} characters`);
  return { key: field.text, field, sql: table.output(field), read: (cell) => readJson(String(cell)) };
}

/** An Integer comes as text, so that it stays exact and is told from a Float. */
const exactly = (sql: string): string =>
  `CASE typeof(${sql}) WHEN 'integer' THEN CAST(${sql} AS TEXT) ELSE ${sql} END`;

function readNumber(cell: SqlValue): Json {
  if (cell === 'not a number') throw new Refusal('a function is applied to a value that is not a number');
  return typeof cell === 'string' ? readJson(cell) : typeof cell === 'number' ? toJson(cell) : null;
}

function functionOutput(table: Table, [key, name, ...more]: Json[]): Output {
  if (key === 'to_string' || key === 'jsonb_typeof') throw new Unsupported(`the function ${key}`);
  if (typeof key !== 'string' || !['count', 'sum', 'avg', 'min', 'max'].includes(key))
    throw new Refusal(`there is no function ${String(key)}`);
  if (more.length > 0 || (name === undefined && key !== 'count')) throw new Refusal(`${key} takes one field`);
  if (name === undefined) return { key, sql: exactly('count(*)'), read: readNumber };
  const field = fieldOf(table.entity, name);
  table.decisive.add(field.root);
  if (field.path.length > 0) throw new Unsupported(`${key} of a dotted field`);
  const text = table.column((row) => textOf(valueIn(row, field)));
  if (field.type === 'value' || field.type === 'number') {
    // PuppetDB reads every value as a number first, even to count it.
    const isOdd = table.column((row) => !NUMERIC.test(textOf(valueIn(row, field)) ?? '0'));
    const number = `CASE WHEN ${text} GLOB '*[.eE]*' THEN CAST(${text} AS REAL) ELSE CAST(${text} AS INTEGER) END`;
    const sql = `CASE WHEN max(${isOdd}) THEN 'not a number' ELSE ${exactly(`${key}(${number})`)} END`;
    return { key, sql, read: readNumber };
  }
  if (key === 'count') return { key, sql: exactly(`count(${text})`), read: readNumber };
  if (key === 'sum' || key === 'avg') throw new Refusal(`${field.text} is not a number`);
  if (field.type !== 'text' && field.type !== 'time') throw new Unsupported(`${key} of ${field.text}`);
  return { key, sql: `${key}(${text})`, read: (cell) => (cell === null ? null : String(cell)) };
}

/** As in PostgreSQL, a grouped query can give and order by only what it groups by. */
function groupsOf(
  table: Table,
  names: readonly Json[],
  outputs: readonly Output[],
  ordered: Json[],
): string[] {
  if (names.some((name) => operatorOf(name) === 'function')) throw new Unsupported('grouping by a function');
  const groups = names.map((name) => fieldOf(table.entity, name));
  if (groups.some(({ type }) => type === 'path')) throw new Refusal('it cannot group by path');
  const given = outputs.flatMap(({ field }) => field ?? []);
  const isGrouped = ({ text, root }: Field): boolean =>
    groups.some((group) => [text, root].includes(group.text));
  const loose = [...given, ...ordered.map((name) => fieldOf(table.entity, name))].find(
    (field) => !isGrouped(field),
  );
  if (loose) throw new Refusal(`${loose.text} must be grouped by, to stand beside a function or a group`);
  const unseen = groups.find(
    ({ text, path }) => path.length > 0 && !given.some((field) => field.text === text),
  );
  if (unseen) throw new Refusal(`${unseen.text} must be projected, to be grouped by`);
  for (const { root } of groups) table.decisive.add(root);
  return groups.map((field) => table.key(field));
}

/** Throws `Refusal` or `Unsupported`. */
export function translate(query: Json): Statement {
  const shape = shapeOf(query);
  const selection = new Selection();
  const table = selection.from(shape);
  const projections = shape.projections.length > 0 ? shape.projections : Object.keys(table.entity.fields);
  const outputs = projections.map((each) =>
    operatorOf(each) === 'function' ? functionOutput(table, operandsOf(each)) : fieldOutput(table, each),
  );
  const isJoined = (name: Json): boolean =>
    !table.entity.joinedOnDemand?.includes(String(name)) ||
    projections.includes(name) ||
    table.decisive.has(String(name));
  const unjoined = [...shape.groups, ...shape.order.map(({ field }) => field)].find(
    (name) => !isJoined(name),
  );
  if (unjoined)
    throw new Unsupported(`an order or a group by ${String(unjoined)} that leaves it out of the rows`);
  const isGrouped = shape.groups.length > 0 || outputs.some(({ field }) => !field);
  const groups = isGrouped
    ? groupsOf(
        table,
        shape.groups,
        outputs,
        shape.order.map(({ field }) => field),
      )
    : [];
  const byNode = `CASE WHEN ${BY_NODE} THEN ${table.key(fieldOf(table.entity, 'certname'))} END`;
  const paging = selection.paging(
    table,
    shape,
    isGrouped ? groups : [byNode, ...outputs.map(({ sql }) => sql)],
  );
  const secrets = table.column((row) => row.secrets && JSON.stringify(row.secrets));
  const sql = [
    `SELECT ${outputs.map((each) => each.sql).join(', ')}, ${isGrouped ? `group_concat(${secrets})` : secrets}`,
    `FROM ${table.name} WHERE ${table.condition}`,
    groups.length > 0 ? `GROUP BY ${groups.join(', ')}` : '',
    paging,
  ].join(' ');
  return {
    tables: selection.tables,
    outputs,
    sql: (ties) =>
      sql
        .replace(BY_NODE, ties === 'by-node' ? 'TRUE' : 'FALSE')
        .replaceAll(Selection.DIRECTION, ties === 'DESC' ? ties : 'ASC'),
  };
}
