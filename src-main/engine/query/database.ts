import { createHash } from 'node:crypto';
import { serialize } from 'node:v8';
import type { Database } from 'sql.js';
import type { Cell, QueryResult } from '../../../src-shared/api/overview';
import { FailureError, messageOf } from '../../../src-shared/failure';
import { TABLES } from '../../../src-shared/query-schema';
import { openDatabase } from '../../storage/sqlite';
import { unpack } from '../lasting/packed';
import type { ResultStore } from '../lasting/result-store';
import type { NodeRows, Table } from './rows';
import { notAQuery, searchFor } from './search';

const INDEXES = [
  'resources (type, title)',
  'resources (node, ref)',
  'parameters (node, ref)',
  'tags (node, ref)',
  'facts (name, node)',
  'lookups (key)',
  'files (path)',
];

/** A larger file would not fit into the store, even when packed. */
const MOST_STORED_BYTES = 64 * 2 ** 20;

function fill(database: Database, table: Table, nodes: ReadonlyMap<string, Partial<NodeRows>>): void {
  const insert = database.prepare(`INSERT INTO ${table} VALUES (?${', ?'.repeat(TABLES[table].length)})`);
  for (const [node, { [table]: rows = [] }] of nodes)
    for (const row of Array.isArray(rows) ? rows : unpack<Cell[][]>(rows)) insert.run([node, ...row]);
  insert.free();
  for (const [index, on] of INDEXES.entries())
    if (on.startsWith(`${table} `)) database.run(`CREATE INDEX index${index} ON ${on}`);
}

/** The rows of a fleet. Most are tags and parameters, so a table is filled only once a query needs it. */
export class CatalogDatabase {
  private file: Uint8Array | undefined;
  private filled: readonly Table[] = [];

  constructor(
    private readonly nodes: ReadonlyMap<string, Partial<NodeRows>>,
    private readonly store?: ResultStore,
  ) {}

  /** An SQLite file that answers this query. There are no views, so SQL reads no table without spelling its name. */
  async fileFor(text: string): Promise<Uint8Array> {
    const { file, filled } = this;
    const sql = searchFor(text).sql.toLowerCase();
    const lacking = (Object.keys(TABLES) as Table[]).filter(
      (table) => sql.includes(table) && !filled.includes(table),
    );
    if (file && lacking.length === 0) return file;
    const tables = [...filled, ...lacking];
    const key = this.keyOf(tables);
    const stored = this.store?.get<Uint8Array>(key);
    const made = stored ?? (await this.withTables(file, lacking));
    if (!stored && made.length <= MOST_STORED_BYTES) this.store?.set(key, made);
    this.filled = tables;
    return (this.file = made);
  }

  /** A digest of all that goes into a file with these tables. */
  private keyOf(tables: readonly Table[]): string {
    const hash = createHash('sha256');
    for (const [node, rows] of this.nodes)
      hash.update(serialize([node, ...tables.map((table) => rows[table])]));
    return JSON.stringify(['tables', tables, hash.digest('hex')]);
  }

  private async withTables(file: Uint8Array | undefined, lacking: readonly Table[]): Promise<Uint8Array> {
    const database = await openDatabase(file);
    try {
      database.run('BEGIN');
      for (const [table, columns] of Object.entries(TABLES))
        database.run(`CREATE TABLE IF NOT EXISTS ${table} (node TEXT, ${columns.join(', ')})`);
      for (const table of lacking) fill(database, table, this.nodes);
      database.run('COMMIT');
      return database.export();
    } finally {
      database.close();
    }
  }
}

export interface Query {
  readonly database: Uint8Array;
  readonly text: string;
  readonly maxRows: number;
}

/** Runs one statement on a copy that is thrown away. Fails with `bad-query`. */
export async function runQuery({
  database: bytes,
  text,
  maxRows,
}: Query): Promise<Omit<QueryResult, 'basis'>> {
  const database = await openDatabase(bytes);
  const { sql, isDoubtful } = searchFor(text);
  try {
    database.run('PRAGMA query_only = ON');
    const statements = database.iterateStatements(sql);
    const statement = statements.next().value;
    if (!statement) throw new Error('there is no statement in it');
    if (statements.getRemainingSQL().replace(/--.*|[\s;]/g, '') !== '')
      throw new Error('give one statement at a time');
    const rows: Cell[][] = [];
    while (rows.length <= maxRows && statement.step()) {
      rows.push(
        statement
          .get()
          .map((cell) => (cell instanceof Uint8Array ? Buffer.from(cell).toString('hex') : cell)),
      );
    }
    if (isDoubtful && rows.length === 0) throw notAQuery();
    return {
      sql,
      columns: statement.getColumnNames(),
      rows: rows.slice(0, maxRows),
      truncated: rows.length > maxRows,
    };
  } catch (error) {
    if (error instanceof FailureError) throw error;
    const problem = messageOf(error).replace(/attempt to write a readonly database/, 'queries can only read');
    throw new FailureError(
      'bad-query',
      `The query cannot be run: ${problem}. The tables are ${Object.keys(TABLES).join(', ')}.`,
    );
  } finally {
    database.close();
  }
}
