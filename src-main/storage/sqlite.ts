import { readFileSync } from 'node:fs';
import initSqlJs, { type Database, type SqlJsStatic } from 'sql.js';
import wasmFile from 'sql.js/dist/sql-wasm.wasm?asset';

let sqlite: Promise<SqlJsStatic> | undefined;

/** A database in memory: empty, or a copy of a file's bytes. The caller closes it. */
export async function openDatabase(bytes?: Uint8Array): Promise<Database> {
  sqlite ??= initSqlJs({ wasmBinary: new Uint8Array(readFileSync(wasmFile)).buffer });
  return new (await sqlite).Database(bytes);
}
