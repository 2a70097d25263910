/** The passages that a worker keeps. */
import { LRUCache } from 'lru-cache';
import type { Expression } from '../../../language/ast';
import type { Caches } from '../../../source';
import type { Dialect } from '../../dialects/dialect';
import type { CompileSettings, WhatIf } from '../../settings';
import type { Passage } from './passage';

/** In small objects. Past this, all are dropped. */
const MOST_SIZE = 400_000;

/** One for each side of a comparison. */
const VERSIONS_KEPT = 2;

/** A statement that is recorded this often in vain is left to those inside it. */
const MOST_TRIES = 3;

const sizeOf = ({ steps, origins, lists, effects, values }: Passage): number =>
  steps.length + origins.length + lists.length + effects.reads.length + values.size;

/** The passages that begin at one statement, for one class or one title of a define. */
export class Versions {
  /** The one that was last of use is first. */
  passages: readonly Passage[] = [];
  private tries = 0;

  get isWorthRecording(): boolean {
    return this.tries < MOST_TRIES;
  }

  noteUse(passage: Passage): void {
    this.tries = 0;
    if (passage !== this.passages[0])
      this.passages = [passage, ...this.passages.filter((each) => each !== passage)];
  }

  add(passage: Passage): void {
    this.tries++;
    this.passages = [passage, ...this.passages].slice(0, VERSIONS_KEPT);
  }

  stopRecording(): void {
    this.tries = MOST_TRIES;
  }

  forget(): void {
    this.passages = [];
    this.stopRecording();
  }
}

/** Those of compiles with the same settings. They last as long as their syntax trees. */
export class Shelf {
  /** Statements whose reads have differed. Each gets a passage of its own, so that its neighbours' still hold. */
  readonly unsteady = new WeakSet<Expression>();
  /** Many processes compile only once, so the first compile records nothing. */
  compiles = 0;
  private byStatement = new WeakMap<Expression, Map<string, Versions>>();
  private size = 0;

  find(statement: Expression, title: string): Versions | undefined {
    return this.byStatement.get(statement)?.get(title);
  }

  open(statement: Expression, title: string): Versions {
    const byTitle = this.byStatement.get(statement) ?? new Map<string, Versions>();
    const versions = new Versions();
    this.byStatement.set(statement, byTitle.set(title, versions));
    this.grow(2);
    return versions;
  }

  add(versions: Versions, passage: Passage): void {
    versions.add(passage);
    this.grow(sizeOf(passage));
  }

  private grow(size: number): void {
    if ((this.size += size) <= MOST_SIZE) return;
    this.byStatement = new WeakMap();
    this.size = 0;
  }
}

const shelves = (): LRUCache<string, Shelf> => new LRUCache({ max: 2 });

/** Before Puppet 6, names and values depend on more than a passage records. */
const suits = (dialect: Dialect): boolean =>
  dialect.rubyApi === 6 && !dialect.dynamicScope && !dialect.relativeNames && !dialect.seesOnlyDependencies;

/** These differ from node to node. To use one ends a passage, except the last, which no code can use. */
const UNRECORDED = { now: 0, seed: 0, exports: 0, exportsMissingFrom: 0, puppetDb: 0, secretKeys: 0 };

/** Undefined if this compile can neither record nor reuse. */
export function shelfFor(
  caches: Caches,
  settings: CompileSettings,
  dialect: Dialect,
  whatIf: WhatIf,
): Shelf | undefined {
  if (!suits(dialect) || whatIf.dialect || whatIf.loadsEveryModule) return undefined;
  const key = JSON.stringify({ ...settings, ...UNRECORDED });
  const known = caches.of(shelves);
  const shelf = known.get(key) ?? new Shelf();
  known.set(key, shelf);
  shelf.compiles++;
  return shelf;
}
