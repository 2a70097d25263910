import { randomUUID, createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '../../storage/disk-errors';
import type { Home } from '../../storage/home';
import { buildId } from '../../storage/installation';
import { pack, unpack } from './packed';

/** Each is bounded by itself, so that a write looks at few files. */
const SHELVES = 64;
const MOST_BYTES = 512 * 2 ** 20;

/**
 * Plain data by key, in a folder that any number of processes share. Nothing here fails: what is missing,
 * damaged or cannot be written costs only time. The entries that were used longest ago make room.
 */
export class ResultStore {
  /** `build` tells this Catwalk from all others, whose entries it never finds. */
  constructor(
    private readonly folder: string,
    private readonly build: string,
    private readonly mostBytes = MOST_BYTES,
  ) {}

  get<Value>(key: string): Value | undefined {
    const file = this.fileOf(key);
    return attempt(() => {
      const value = unpack<Value>(readFileSync(file));
      attempt(() => utimesSync(file, new Date(), new Date()));
      return value;
    });
  }

  set(key: string, value: unknown): void {
    const file = this.fileOf(key);
    const draft = `${file}.${randomUUID()}`;
    attempt(() => {
      const bytes = pack(value);
      // It would push all others off its shelf, and then itself.
      if (bytes.length > this.mostBytes / SHELVES) return;
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      writeFileSync(draft, bytes, { mode: 0o600 });
      renameSync(draft, file);
    });
    attempt(() => this.makeRoom(dirname(file)));
  }

  private fileOf(key: string): string {
    const digest = createHash('sha256').update(`${this.build}\0${key}`).digest();
    return join(this.folder, String(digest.readUInt8() % SHELVES), digest.toString('hex'));
  }

  private makeRoom(shelf: string): void {
    const entries = readdirSync(shelf).flatMap((name) => {
      const stats = statSync(join(shelf, name), { throwIfNoEntry: false });
      return stats ? { name, size: stats.size, usedAt: stats.mtimeMs } : [];
    });
    let room = this.mostBytes / SHELVES;
    for (const { name, size } of entries.sort((one, other) => other.usedAt - one.usedAt))
      if ((room -= size) < 0) rmSync(join(shelf, name), { force: true });
  }
}

export const resultsIn = (home: Home): ResultStore => new ResultStore(home.path('results'), buildId());
