import { randomBytes } from 'node:crypto';
import type { Codebase } from '../codebase/codebase';

/** Marks for changes that were merged long ago are of no use, so the oldest go. */
const MOST_REMEMBERED = 20_000;

/** Which changes the user has reviewed, by their keys. */
export class Reviews {
  constructor(private readonly codebase: Codebase) {}

  /** Goes into every key, so that a stored key changes with a secret and still tells nothing about it. */
  get salt(): string {
    const store = this.codebase.store<string>('reviews');
    const known = store.get('salt');
    if (known) return known;
    const salt = randomBytes(16).toString('hex');
    store.set('salt', salt);
    return salt;
  }

  get keys(): string[] {
    return this.codebase.store<string[]>('reviews').get('keys') ?? [];
  }

  mark(keys: string[], reviewed: boolean): void {
    const marked = new Set(keys);
    const all = [...this.keys.filter((key) => !marked.has(key)), ...(reviewed ? marked : [])];
    this.codebase.store<string[]>('reviews').set('keys', all.slice(-MOST_REMEMBERED));
  }
}
