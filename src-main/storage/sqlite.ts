import { readFileSync } from 'node:fs';
import initSqlJs, { type Database } from 'sql.js';
import wasmFile from 'sql.js/dist/sql-wasm.wasm?asset';
import { once } from '../../src-shared/once';

const sqlite = once(() => initSqlJs({ wasmBinary: new Uint8Array(readFileSync(wasmFile)).buffer }));

/** A database in memory: empty, or a copy of a file's bytes. The caller closes it. */
export async function openDatabase(bytes?: Uint8Array): Promise<Database> {
  return new (await sqlite()).Database(bytes);
}
