import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { FailureError } from '../../src-shared/failure';
import { writeAtomically } from './atomic-write';
import { attempt } from './disk-errors';

const FORMAT = 1;
const OWNER_ONLY = 0o600;

interface Envelope {
  format: number;
  key: string;
  checksum: string;
  value: unknown;
}

export const digestOf = (text: string): string =>
  createHash('sha256').update(text).digest('hex').slice(0, 32);

const checksumOf = (value: unknown): string => digestOf(JSON.stringify(value ?? null));

/**
 * JSON values by key, each in a file of its own and written atomically, so that two instances of Catwalk
 * do not undo each other's work. A damaged file counts as absent, and is kept aside as `*.damaged`.
 */
export class Store<T> {
  constructor(readonly folder: string) {}

  get(key: string): T | undefined {
    return this.valueIn(this.fileOf(key));
  }

  values(): T[] {
    const names = attempt(() => readdirSync(this.folder)) ?? [];
    return names
      .filter((name) => name.endsWith('.json'))
      .map((name) => this.valueIn(join(this.folder, name)))
      .filter((value) => value !== undefined);
  }

  set(key: string, value: T): void {
    const file = this.fileOf(key);
    if ((this.open(file)?.format ?? FORMAT) > FORMAT) {
      throw new FailureError('newer-format', `${file} was written by a newer Catwalk. Upgrade to change it.`);
    }
    const envelope: Envelope = { format: FORMAT, key, checksum: checksumOf(value), value: value ?? null };
    writeAtomically(file, `${JSON.stringify(envelope)}\n`, OWNER_ONLY);
  }

  delete(key: string): void {
    rmSync(this.fileOf(key), { force: true });
  }

  private fileOf(key: string): string {
    return join(this.folder, `${digestOf(key)}.json`);
  }

  private valueIn(file: string): T | undefined {
    const envelope = this.open(file);
    return envelope?.format === FORMAT ? (envelope.value as T) : undefined;
  }

  private open(file: string): Envelope | undefined {
    const text = attempt(() => readFileSync(file, 'utf8'));
    if (text === undefined) return undefined;
    const envelope = attempt(() => JSON.parse(text) as Envelope | null);
    if (envelope && (envelope.format > FORMAT || envelope.checksum === checksumOf(envelope.value))) {
      return envelope;
    }
    attempt(() => renameSync(file, `${file}.damaged`));
    return undefined;
  }
}
