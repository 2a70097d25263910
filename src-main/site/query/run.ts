import { isDeepStrictEqual } from 'node:util';
import type { Database } from 'sql.js';
import type { Json } from '../../../src-shared/catalog';
import { writeJson } from '../../../src-shared/json';
import type { JsonObject } from '../../../src-shared/settings';
import type { RowSource } from '../../compiler/settings';
import { digestOf } from '../../storage/store';
import type { Entity } from './entities';
import { Unsupported } from './errors';
import type { StoredNode } from './stored-node';
import type { Table } from './table';
import { translate, type Statement, type Ties } from './translate';

export interface Found {
  readonly rows: JsonObject[];
  /** Something else that it may give, since the query leaves the order open. It starts otherwise if it can. */
  readonly otherOrder: JsonObject[] | undefined;
  /** The keys in the rows whose values are made up. */
  readonly madeUpKeys: readonly string[];
  /** Made-up fields on which it depends which rows there are. */
  readonly madeUpConditions: readonly string[];
  readonly restsOn: ReadonlySet<Entity['restsOn']>;
  readonly secrets: readonly string[];
  /** The resources that passed a filter, of the query or of a subquery. */
  readonly sources: readonly RowSource[];
}

const LIMITS = { rows: 2_000_000, characters: 400 * 2 ** 20 };

/** Gives the fields that were made up in some row. */
function load(database: Database, table: Table, nodes: readonly StoredNode[]): Set<string> {
  const { entity } = table;
  const madeUp = new Set<string>();
  const size = { rows: 0, characters: 0 };
  database.run(`CREATE TABLE ${table.definition}`);
  const insertion = database.prepare(table.insertion);
  try {
    for (const node of nodes.filter(({ name }) => table.allows('certname', name))) {
      for (const row of entity.rowsOf(node, (value) => table.allows(entity.partition, value))) {
        const cells = table.cellsOf(row);
        for (const cell of cells) size.characters += typeof cell === 'string' ? cell.length : 0;
        if (++size.rows > LIMITS.rows || size.characters > LIMITS.characters)
          throw new Unsupported(`a query that reads more than 2 million rows or 400 MB of ${entity.name}`);
        insertion.run(cells);
        for (const field of row.madeUp ?? []) madeUp.add(field);
      }
    }
  } finally {
    insertion.free();
  }
  for (const pattern of table.unmet) throw new Unsupported(`${pattern} where no node has such a fact`);
  return madeUp;
}

function select(database: Database, statement: Statement, ties: Ties, secrets: Set<string>): JsonObject[] {
  return (database.exec(statement.sql(ties))[0]?.values ?? []).map((cells) => {
    const row = Object.fromEntries(
      statement.outputs.map(({ key, read }, index) => [key, read(cells[index] ?? null)]),
    );
    const held = (JSON.parse(`[${String(cells.at(-1) ?? '')}]`) as string[][]).flat();
    const text = held.length > 0 ? writeJson(Object.values(row)) : '';
    for (const secret of held) if (text.includes(JSON.stringify(secret).slice(1, -1))) secrets.add(secret);
    return row;
  });
}

/** Adds a column that names each resource, and gives the statement that reads it. */
function sourceQuery(table: Table): string {
  const column = table.column(({ fields: { certname, type, title, parameters } }) =>
    JSON.stringify({
      node: String(certname),
      resource: `${String(type)}[${String(title)}]`,
      digest: digestOf(JSON.stringify(parameters ?? null)),
    } satisfies RowSource),
  );
  return `SELECT ${column} FROM ${table.name} WHERE ${table.condition}`;
}

/** Leaves `database` as empty as it was. Throws `Refusal` or `Unsupported`. */
export function runQuery(database: Database, nodes: readonly StoredNode[], query: Json): Found {
  const statement = translate(query);
  const { tables, outputs } = statement;
  const sourceQueries = tables.filter(({ entity }) => entity.restsOn === 'catalogs').map(sourceQuery);
  database.run('BEGIN');
  try {
    const madeUp = tables.map((table) => load(database, table, nodes));
    const secrets = new Set<string>();
    const rows = select(database, statement, 'by-node', secrets);
    const others = (['DESC', 'ASC'] as const)
      .map((ties) => select(database, statement, ties, secrets))
      .filter((other) => !isDeepStrictEqual(other, rows));
    return {
      rows,
      otherOrder: others.find(([first]) => !isDeepStrictEqual(first, rows[0])) ?? others[0],
      madeUpKeys: outputs.flatMap(({ key, field }) => (field && madeUp[0]?.has(field.root) ? key : [])),
      madeUpConditions: tables.flatMap(({ decisive }, index) =>
        [...decisive].filter((each) => madeUp[index]?.has(each)),
      ),
      restsOn: new Set(tables.map(({ entity }) => entity.restsOn)),
      secrets: [...secrets],
      sources: sourceQueries
        .flatMap((sql) => database.exec(sql)[0]?.values ?? [])
        .map(([text]) => JSON.parse(String(text)) as RowSource),
    };
  } finally {
    database.run('ROLLBACK');
  }
}
