import { LRUCache } from 'lru-cache';
import type { Database } from 'sql.js';
import type { Json } from '../../../src-shared/catalog';
import { someOf } from '../../../src-shared/fleet-wording';
import type { JsonObject } from '../../../src-shared/settings';
import { listOf } from '../../../src-shared/wording';
import type { Answer, PuppetDb, Question } from '../../compiler/settings';
import { digestOf } from '../../storage/store';
import { Refusal, Unsupported } from './errors';
import { callFor, type Call } from './functions';
import { runQuery, type Found } from './run';
import type { StoredNode } from './stored-node';

/** The nodes of which the real PuppetDB may hold something else. */
export interface Doubts {
  /** They stand for machines whose names are not known. */
  readonly names: readonly string[];
  readonly facts: readonly string[];
  readonly catalogs: readonly string[];
}

export const NO_DOUBTS: Doubts = { names: [], facts: [], catalogs: [] };

/** Something about an answer that the real PuppetDB is free to give otherwise. */
export type Leeway = 'order' | 'made-up';

type Result =
  | (Found & Pick<Call, 'resultOf'> & { readonly value: Json; readonly digest: string })
  | Exclude<Answer, { kind: 'found' }>;

const MOST_ROWS_KEPT = 500_000;

/** Answers queries from some nodes, and remembers the answers. */
export class FleetDatabase {
  private readonly results = new LRUCache<string, Result>({
    maxSize: MOST_ROWS_KEPT,
    sizeCalculation: (result) => 10 + ('rows' in result ? result.rows.length + result.sources.length : 0),
  });

  /** `sqlite` is empty, and may be shared. */
  constructor(
    private readonly sqlite: Database,
    private readonly nodes: readonly StoredNode[],
  ) {}

  resultOf(question: Question): Result {
    const key = JSON.stringify(question);
    const result = this.results.get(key) ?? this.run(question);
    this.results.set(key, result);
    return result;
  }

  private run(question: Question): Result {
    try {
      const { query, resultOf } = callFor(question);
      const found = runQuery(this.sqlite, this.nodes, query);
      return {
        ...found,
        resultOf,
        value: resultOf(found.rows),
        digest: digestOf(JSON.stringify([found.rows, found.secrets])),
      };
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Unsupported)) throw error;
      const kind = error instanceof Refusal ? 'refused' : 'unsupported';
      return { kind, reason: error.message, digest: kind };
    }
  }
}

const withOtherValues = (rows: JsonObject[], keys: readonly string[]): JsonObject[] =>
  rows.map((row, index) => ({ ...row, ...Object.fromEntries(keys.map((key) => [key, `made up ${index}`])) }));

/** A fleet's database as one compile sees it. */
export class OfflinePuppetDb implements PuppetDb {
  constructor(
    private readonly database: FleetDatabase,
    /** Equal only where the nodes are. */
    private readonly id: string,
    private readonly doubts: Doubts,
    private readonly varies: (question: Question, leeway: Leeway) => boolean = () => false,
  ) {}

  ask(question: Question): Answer {
    const result = this.database.resultOf(question);
    if (!('rows' in result)) return result;
    const { digest, secrets, sources, otherOrder, madeUpKeys } = result;
    const ordered = otherOrder && this.varies(question, 'order') ? otherOrder : result.rows;
    const rows = this.varies(question, 'made-up') ? withOtherValues(ordered, madeUpKeys) : ordered;
    return {
      kind: 'found',
      digest,
      value: rows === result.rows ? result.value : result.resultOf(rows),
      secrets,
      sources,
      doubt: this.doubtAbout(result),
    };
  }

  leewayIn(question: Question): Leeway[] {
    const result = this.database.resultOf(question);
    if (!('rows' in result)) return [];
    const hasMadeUp = result.rows.length > 0 && result.madeUpKeys.length > 0;
    return [...(result.otherOrder ? ['order' as const] : []), ...(hasMadeUp ? ['made-up' as const] : [])];
  }

  /** One that uses some of its leeway, to learn whether a catalog depends on that. */
  varying(varies: (question: Question, leeway: Leeway) => boolean): OfflinePuppetDb {
    return new OfflinePuppetDb(this.database, this.id, this.doubts, varies);
  }

  /** What stands for it where settings are told apart by their text. */
  toJSON(): unknown {
    return [this.id, this.doubts];
  }

  private doubtAbout({ restsOn, madeUpConditions }: Found): string | undefined {
    const { names, facts, catalogs } = this.doubts;
    if (madeUpConditions.length > 0) return `Only PuppetDB knows ${listOf([...new Set(madeUpConditions)])}.`;
    if (names.length > 0) return `Not every node is known: there may be more like ${someOf(names)}.`;
    if (restsOn.has('facts') && facts.length > 0) return `The real facts of ${someOf(facts)} are not known.`;
    if (restsOn.has('catalogs') && catalogs.length > 0)
      return `The catalog of ${someOf(catalogs)} is not known in full, or does not settle.`;
    return undefined;
  }
}
