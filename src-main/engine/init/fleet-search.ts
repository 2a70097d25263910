/** Searches node after node, each starting from what the earlier ones needed. */
import { isDeepStrictEqual } from 'node:util';
import type { InitProgress } from '../../../src-shared/api/init';
import { append, uniqueBy } from '../../../src-shared/collections';
import {
  settingAt,
  stubKeyOf,
  withSetting,
  type JsonObject,
  type MadeUp,
} from '../../../src-shared/settings';
import type { CodebaseRunner } from '../codebase-runner';
import { diagnosticOfStop } from '../compile/stops';
import { statusOfStop } from '../fleet/basis';
import type { Snapshot } from '../snapshot';
import { applied, compiles, type Change, type Trial } from './guess';
import { searchNode, type Found } from './search';
import type { Start } from './tasks';

const MAX_ROUNDS = 30;
const MAX_PLATFORMS = 5;
const WITH_DEFAULT = { maxRounds: 3, maxPlatforms: 0 };
/** Nodes that are searched at once cannot learn from each other. The sizes are fixed, so that the result is the same on any machine. */
const WAVES = [1, 1, 1, 2, 4];
const LARGEST_WAVE = 8;
/** So many nodes must have needed a guess of their own before the others start with it, or failed before they give up. */
const QUORUM = 3;

/** What other nodes may need too. Which classes a node gets is its own affair, and a function or template may well work for them. */
const isShareable = ({ at }: Change): boolean =>
  at[0] === 'nodes' &&
  at[2] !== 'classes' &&
  at[2] !== 'ignoreNodeDefinitions' &&
  !/\(\)$|^template\(/.test(at[3] ?? '');

/** A name's neighbours are mostly its kin, so the first few are taken from all over the list. */
export function spread<Item>(items: readonly Item[]): Item[] {
  const position = (index: number): number => (index * 0.618034) % 1;
  return items
    .map((item, index) => ({ item, index }))
    .sort((a, b) => position(a.index) - position(b.index))
    .map(({ item }) => item);
}

export interface Work {
  readonly codebase: CodebaseRunner;
  readonly signal: AbortSignal;
  readonly progress: (progress: InitProgress) => void;
  /** How many it has taken so far. */
  compiles: number;
}

export class FleetSearch {
  /** The last compile of each node. */
  readonly trials = new Map<string, Trial>();
  /** What each node's last compile was given. */
  private readonly given = new Map<string, MadeUp>();
  private readonly failures = new Map<string, number>();
  /** The guesses that each node kept, by the platform that it started with. */
  private readonly needs = new Map<string, (readonly Change[])[]>();
  private readonly progress = { done: 0, total: 0 };

  constructor(
    readonly work: Work,
    public snapshot: Snapshot,
    public madeUp: MadeUp,
    private readonly commonFacts: JsonObject,
  ) {}

  async searchAll(nodes: readonly Start[]): Promise<void> {
    const waiting = spread(nodes);
    this.progress.total += nodes.length;
    for (let wave = this.trials.size > 0 ? WAVES.length : 0; waiting.length > 0; wave++) {
      const batch = waiting.splice(0, WAVES[wave] ?? LARGEST_WAVE);
      const results = await Promise.all(
        batch.map(async (node) => ({ node, found: await this.searchEitherWay(node) })),
      );
      for (const { node, found } of results) {
        if (compiles(found.trial) && !this.trials.has(node.name))
          append(
            this.needs,
            node.platforms[0] ?? '',
            found.changes.filter((change) => isShareable(change) && !node.role.includes(change)),
          );
        this.accept(node.name, found);
      }
    }
  }

  /** It changes nothing until its result is accepted. */
  async search(
    node: string,
    start: readonly Change[],
    limits = { maxRounds: MAX_ROUNDS, maxPlatforms: MAX_PLATFORMS },
    base = this.madeUp,
  ): Promise<Found & { base: MadeUp }> {
    const hopeless = new Set([...this.failures].flatMap(([id, count]) => (count >= QUORUM ? id : [])));
    const found = await searchNode({
      ...limits,
      madeUp: base,
      start,
      hopeless,
      compile: (madeUp) => this.compile(node, madeUp),
    });
    this.progress.done = Math.min(this.progress.done + 1, this.progress.total);
    return { ...found, base };
  }

  accept(node: string, { changes, trial, stubborn, base }: Found & { base: MadeUp }): void {
    for (const id of stubborn) this.failures.set(id, (this.failures.get(id) ?? 0) + 1);
    // A node that fails all the same may add a value, but not change one that others compile with.
    const kept = changes.filter(
      (change) =>
        compiles(trial) || change.at[0] !== 'stubs' || settingAt(this.madeUp, change.at) === undefined,
    );
    this.madeUp = applied(this.madeUp, kept);
    this.trials.set(node, trial);
    this.given.set(node, applied(base, changes));
  }

  /** Compiles again each node for which a later one changed an answer. If it then fails, it gets its own back. */
  async settle(): Promise<void> {
    const due = [...this.trials.keys()]
      .map((node) => ({ node, keys: this.changedFor(node) }))
      .filter(({ keys }) => keys.length > 0);
    for await (const { node, keys, trial } of this.work.codebase.each(due, async (each) => ({
      ...each,
      trial: await this.compile(each.node, this.madeUp),
    }))) {
      const [before, given] = [this.trials.get(node), this.given.get(node)?.stubs ?? {}];
      this.trials.set(node, trial);
      if (compiles(trial) || !before || !compiles(before)) continue;
      const own = keys.flatMap((key): Change[] =>
        given[key] === undefined ? [] : [{ at: ['nodes', node, 'stubs', key], value: given[key] }],
      );
      const found = await searchNode({
        madeUp: this.madeUp,
        start: own,
        hopeless: new Set(),
        maxRounds: MAX_PLATFORMS,
        maxPlatforms: 0,
        compile: async (madeUp) => this.compile(node, madeUp).then((result) => forNodeAlone(result, node)),
      });
      this.madeUp = applied(this.madeUp, found.changes);
      this.trials.set(node, found.trial);
    }
  }

  /** Goes on from another search's guesses, and spends no more on the errors that it was left with. */
  takeOver({ madeUp, trials }: FleetSearch): void {
    this.madeUp = {
      ...madeUp,
      ...this.madeUp,
      nodes: madeUp.nodes ?? {},
      stubs: { ...madeUp.stubs, ...this.madeUp.stubs },
    };
    for (const { obstacles } of trials.values())
      for (const { id } of obstacles) this.failures.set(id, QUORUM);
  }

  forget(node: string): void {
    this.trials.delete(node);
    this.madeUp = withSetting(this.madeUp, ['nodes', node], undefined);
  }

  /** A role that fails alone may rely on what `node default` declares. */
  private async searchEitherWay(node: Start): Promise<Found & { base: MadeUp }> {
    const alone = await this.search(node.name, this.startOf(node));
    if (!node.skipsDefault || alone.trial.status !== 'failed') return alone;
    const start = [...alone.changes, { at: ['nodes', node.name, 'ignoreNodeDefinitions'], value: false }];
    const withDefault = await this.search(node.name, start, WITH_DEFAULT);
    return compiles(withDefault.trial) ? withDefault : alone;
  }

  private changedFor(node: string): string[] {
    const [asked, given] = [new Set(this.trials.get(node)?.asked), this.given.get(node) ?? {}];
    const fromFiles = ({ stubFiles = {} }: MadeUp): string[] =>
      Object.values(stubFiles).flat().map(stubKeyOf);
    const rootOf = (key: string): string => key.replace(/^(lookup\('[^.]*)\..*/, "$1')");
    const changed = [
      ...Object.keys(this.madeUp.stubs ?? {}).filter(
        (key) => !isDeepStrictEqual(given.stubs?.[key], this.madeUp.stubs?.[key]),
      ),
      ...fromFiles(this.madeUp).filter((key) => !fromFiles(given).includes(key)),
    ];
    return changed.filter((key) => asked.has(key) || asked.has(rootOf(key)));
  }

  private startOf({ name, platforms: [platform], hasSavedFacts, role }: Start): Change[] {
    if (hasSavedFacts || this.madeUp.nodes?.[name] || this.madeUp.nodes?.['*']) return [];
    const [first = [], ...others] = this.needs.get(platform ?? '') ?? [];
    const idOf = ({ at: [, , ...setting], value }: Change): string => JSON.stringify([setting, value]);
    const last = uniqueBy(first.toReversed(), ({ at }) => at.join());
    const shared =
      others.length + 1 < QUORUM
        ? []
        : last.filter((change) => others.every((each) => each.some((other) => idOf(other) === idOf(change))));
    return [
      ...Object.entries(this.commonFacts).map(([fact, value]) => ({
        at: ['nodes', name, 'factOverrides', fact],
        value,
      })),
      ...(platform === undefined ? [] : [{ at: ['nodes', name, 'facts'], value: platform }]),
      ...shared.map(({ at, value }) => ({ at: at.with(1, name), value })),
      ...role,
    ];
  }

  /** A node that runs into a limit, or has bad facts, fails alone. */
  private async compile(node: string, madeUp: MadeUp): Promise<Trial> {
    const { codebase, signal, progress } = this.work;
    progress({ ...this.progress, compiles: ++this.work.compiles });
    try {
      return await codebase.run(
        'init/tryNode',
        { ...this.snapshot, node, madeUp },
        { signal, background: true },
      );
    } catch (error) {
      const status = statusOfStop(diagnosticOfStop(error));
      return {
        status,
        resources: 0,
        obstacles: [],
        skips: [],
        roles: [],
        asked: [],
        platform: '',
        otherPlatforms: [],
      };
    }
  }
}

/** The same guesses, made so that no other node is touched by them. */
function forNodeAlone(trial: Trial, node: string): Trial {
  const obstacles = trial.obstacles.map((obstacle) => ({
    ...obstacle,
    guesses: obstacle.guesses
      .filter(({ changes }) => changes.every(({ at }) => at[0] !== 'stubFiles'))
      .map((guess) => ({
        ...guess,
        changes: guess.changes.map(({ at, value }) => ({
          at: at[0] === 'stubs' ? ['nodes', node, ...at] : at,
          value,
        })),
      })),
  }));
  return { ...trial, obstacles };
}
