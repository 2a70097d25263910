import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Database, SqlValue } from 'sql.js';
import { groupBy } from '../../src-shared/collections';
import type { SearchResults, StoredModule } from '../../src-shared/modules';
import { writeAtomically } from '../storage/atomic-write';
import { attempt } from '../storage/disk-errors';
import { openDatabase } from '../storage/sqlite';
import { metadataOf } from './metadata';
import { namesProvidedBy } from './provided-names';
import { moduleFiles, type ModuleRepository, type PinRecord } from './repository';
import { newestFirst } from './versions';

const SCHEMA_VERSION = 1;

const SCHEMA = `
  CREATE TABLE modules (checksum TEXT PRIMARY KEY, name TEXT, version TEXT, bytes INTEGER, origins TEXT, last_used INTEGER);
  CREATE TABLE dependencies (checksum TEXT, slug TEXT, range TEXT);
  CREATE TABLE provides (checksum TEXT, kind TEXT, name TEXT);
  CREATE INDEX provides_by_name ON provides (name);
  PRAGMA user_version = ${SCHEMA_VERSION};
`;

const MAX_NAMES_SHOWN = 8;

const isSound = (database: Database): boolean =>
  attempt(() =>
    database
      .exec('PRAGMA user_version; PRAGMA integrity_check')
      .map(({ values }) => values[0]?.[0])
      .join(),
  ) === `${SCHEMA_VERSION},ok`;

/**
 * What the repository holds, for searching. It is only ever derived from the store and is brought in step
 * each time it is opened, so a damaged, stale or overwritten index costs nothing but time.
 */
export class ModuleIndex {
  private constructor(private readonly database: Database) {}

  static async use<T>(repository: ModuleRepository, work: (index: ModuleIndex) => T): Promise<T> {
    const file = join(repository.folder, 'index.sqlite');
    const saved = attempt(() => readFileSync(file));
    let database = await openDatabase(saved && Uint8Array.from(saved));
    if (!isSound(database)) {
      database.close();
      database = (await openDatabase()).run(SCHEMA);
    }
    try {
      const index = new ModuleIndex(database);
      index.follow(repository);
      const bytes = database.export();
      if (!saved?.equals(bytes) && repository.checksums().length > 0)
        attempt(() => writeAtomically(file, bytes));
      return work(index);
    } finally {
      database.close();
    }
  }

  /** By a part of a module's name, or of the name of something that it provides. An empty query gives all. */
  search(query: string): SearchResults['stored'] {
    const part = query.toLowerCase();
    const where =
      'instr(lower(name), ?1) OR checksum IN (SELECT checksum FROM provides WHERE instr(name, ?1))';
    const names = `SELECT name FROM provides WHERE checksum = ? AND instr(name, ?) ORDER BY name LIMIT ${MAX_NAMES_SHOWN}`;
    return this.modulesWhere(where, part).map((module) => ({
      ...module,
      provides: this.rows(names, module.checksum, part).map(([name]) => String(name)),
    }));
  }

  /** The modules that have a class, type or function of exactly this name. */
  providing(kind: string, name: string): StoredModule[] {
    return this.modulesWhere(
      'checksum IN (SELECT checksum FROM provides WHERE kind = ? AND name = ?)',
      kind,
      name,
    );
  }

  private modulesWhere(condition: string, ...values: SqlValue[]): StoredModule[] {
    return this.rows(
      `SELECT checksum, name, version, bytes, origins, last_used FROM modules WHERE ${condition}`,
      ...values,
    )
      .map(([checksum, name, version, bytes, origins, lastUsed]) => ({
        checksum: String(checksum),
        name: String(name),
        version: version === null ? undefined : String(version),
        bytes: Number(bytes),
        origins: JSON.parse(String(origins)) as string[],
        lastUsed: Number(lastUsed),
      }))
      .sort((a, b) => a.name.localeCompare(b.name) || newestFirst(a.version ?? '', b.version ?? ''));
  }

  private rows(sql: string, ...values: SqlValue[]): SqlValue[][] {
    return this.database.exec(sql, values)[0]?.values ?? [];
  }

  private follow(repository: ModuleRepository): void {
    const stored = new Set(repository.checksums());
    const indexed = new Set(this.rows('SELECT checksum FROM modules').map(([checksum]) => String(checksum)));
    const records = groupBy(repository.records(), ({ checksum }) => checksum);
    this.database.run('BEGIN');
    for (const checksum of [...indexed].filter((each) => !stored.has(each))) {
      for (const table of ['modules', 'dependencies', 'provides'])
        this.rows(`DELETE FROM ${table} WHERE checksum = ?`, checksum);
    }
    for (const checksum of stored) {
      const own = records.get(checksum) ?? [];
      if (!indexed.has(checksum)) this.enter(repository, checksum, own[0]);
      const origins = JSON.stringify([...new Set(own.map(({ origin }) => origin))].sort());
      const update = 'UPDATE modules SET origins = ?, last_used = ? WHERE checksum = ?';
      this.rows(update, origins, repository.lastUsed(checksum), checksum);
    }
    this.database.run('COMMIT');
  }

  private enter(repository: ModuleRepository, checksum: string, record: PinRecord | undefined): void {
    const tree = repository.files(checksum);
    const { slug, version = null, requirements } = metadataOf(tree);
    const files = moduleFiles(tree, '');
    const bytes = files.reduce((sum, path) => sum + (tree.readBytes(path)?.length ?? 0), 0);
    const name = slug ?? record?.name ?? '';
    this.rows(
      'INSERT INTO modules (checksum, name, version, bytes) VALUES (?, ?, ?, ?)',
      checksum,
      name,
      version,
      bytes,
    );
    for (const each of requirements)
      this.rows('INSERT INTO dependencies VALUES (?, ?, ?)', checksum, each.slug, each.range);
    for (const each of namesProvidedBy(tree, files))
      this.rows('INSERT INTO provides VALUES (?, ?, ?)', checksum, each.kind, each.name);
  }
}
