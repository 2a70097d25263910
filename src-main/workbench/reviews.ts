import { randomBytes } from 'node:crypto';
import type { NodeDiff } from '../../src-shared/diff/change';
import type { Codebase } from '../engine';

/** Marks for changes that were merged long ago are of no use, so the oldest go. */
const MOST_REMEMBERED = 200_000;

/** Which changes the user has reviewed, by the `mark` of each finding. */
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
    this.codebase.store<string[]>('reviews').set('keys', all.slice(-Math.max(MOST_REMEMBERED, marked.size)));
  }

  /**
   * Catwalk used to store the key of a whole group, which names no node. Such a mark is taken to cover the
   * group as it is first met, and gives way to its members' marks once every node has been compared.
   */
  adoptGroupMarks(nodes: readonly NodeDiff[], isWholeFleet: boolean): void {
    const stored = new Set(this.keys);
    const covered = nodes.flatMap(({ findings }) => findings.filter(({ key }) => stored.has(key)));
    if (covered.length === 0) return;
    this.mark(
      covered.flatMap(({ mark }) => mark ?? []),
      true,
    );
    if (isWholeFleet)
      this.mark(
        covered.map(({ key }) => key),
        false,
      );
  }
}
