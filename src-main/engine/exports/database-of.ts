import { deserialize } from 'node:v8';
import { LRUCache } from 'lru-cache';
import type { Database } from 'sql.js';
import { FleetDatabase, NO_DOUBTS, OfflinePuppetDb, type StoredNode } from '../../site/query';
import { openDatabase } from '../../storage/sqlite';
import type { FleetData, PackedNodes } from '../snapshot';
import type { WorkerState } from '../workers/task-context';

const emptySqlite = (): Promise<Database> => openDatabase();

/** One for each side of a comparison. */
const recentDatabases = (): LRUCache<string, FleetDatabase> => new LRUCache({ max: 2 });

export async function databaseOf(
  { id, bytes }: PackedNodes,
  { caches }: WorkerState,
): Promise<FleetDatabase> {
  const database =
    caches.of(recentDatabases).get(id) ??
    new FleetDatabase(await caches.of(emptySqlite), deserialize(Buffer.from(bytes)) as StoredNode[]);
  caches.of(recentDatabases).set(id, database);
  return database;
}

export async function puppetDbOf(
  nodes: PackedNodes,
  { doubts = NO_DOUBTS }: FleetData,
  worker: WorkerState,
): Promise<OfflinePuppetDb> {
  return new OfflinePuppetDb(await databaseOf(nodes, worker), nodes.id, doubts);
}
