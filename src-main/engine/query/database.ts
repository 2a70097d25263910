import type { Database } from 'sql.js';
import type { Cell, QueryResult } from '../../../src-shared/api/overview';
import { FailureError, messageOf } from '../../../src-shared/failure';
import { TABLES } from '../../../src-shared/query-schema';
import { openDatabase } from '../../storage/sqlite';
import type { NodeRows } from './rows';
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

/** An SQLite file in the making, with a node's rows added as each is compiled. */
export class CatalogDatabase {
  private constructor(private readonly database: Database) {
    for (const [table, columns] of Object.entries(TABLES))
      database.run(`CREATE TABLE ${table} (node TEXT, ${columns.join(', ')})`);
    database.run('BEGIN');
  }

  static async create(): Promise<CatalogDatabase> {
    return new CatalogDatabase(await openDatabase());
  }

  add({ node, ...tables }: Pick<NodeRows, 'node'> & Partial<NodeRows>): void {
    for (const [table, rows] of Object.entries(tables)) {
      if (!rows[0]) continue;
      const insert = this.database.prepare(`INSERT INTO ${table} VALUES (?${', ?'.repeat(rows[0].length)})`);
      for (const row of rows) insert.run([node, ...row]);
      insert.free();
    }
  }

  finish(): Uint8Array {
    this.database.run(
      `COMMIT; ${INDEXES.map((on, index) => `CREATE INDEX index${index} ON ${on}`).join('; ')}`,
    );
    return this.database.export();
  }

  close(): void {
    this.database.close();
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
