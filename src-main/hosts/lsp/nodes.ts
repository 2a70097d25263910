/** Which node each open file is seen through, and what that node makes of it. */
import { setMaxListeners } from 'node:events';
import type { Examination } from '../../../src-shared/editor';
import { CANCELLED, outcomeOf, valueOf, type Outcome } from '../../../src-shared/failure';
import { isPuppetfile } from './document';
import type { Editor } from './editor';
import { endsWithin } from './patience';
import type { Service } from './service';

export interface OnNode {
  readonly node: string;
  /** A failure is the node's: its facts are damaged, say, or its compile ran away. */
  readonly outcome: Outcome<Examination>;
}

/** What is being worked out, or has been, for the inputs as they are now. */
class Round {
  readonly stop = new AbortController();
  readonly examinations = new Map<string, Promise<OnNode>>();
  /** The nodes whose compiles are in the worker that answers hovers. */
  readonly compiled = new Set<string>();
  /** When an answer about each file first waited for its node. */
  readonly awaitedSince = new Map<string, number>();

  constructor() {
    // It has a listener for each request about each open file.
    setMaxListeners(Infinity, this.stop.signal);
  }
}

/** For a node that uses each file. They go by the saved files, so typing does not end them. */
class Searches {
  readonly stop = new AbortController();
  readonly byPath = new Map<string, Promise<string | null>>();
}

/** How long the answers that draw on a compile wait for it, all together. A worker's first is far slower. */
const PATIENCE_MS = { first: 5000, later: 600 };

const touches = (path: string, { used, diagnostics }: Examination): boolean =>
  used || diagnostics.some(({ file }) => file === path);

export class Nodes {
  /** By the user, for all files. */
  chosen: string | undefined;
  /** The path of the file that was last worked on. */
  active: string | undefined;
  private readonly found = new Map<string, string>();
  private searches = new Searches();
  private round = new Round();
  private hasCompiled = false;

  constructor(
    private readonly service: Service,
    private readonly editor: Editor,
  ) {}

  /** Aborted when the inputs next change. */
  get signal(): AbortSignal {
    return this.round.stop.signal;
  }

  /** As far as it is known by now. */
  nodeOf(path: string): string | undefined {
    return this.chosen ?? this.found.get(path);
  }

  forget(what: 'results' | 'results-and-searches'): void {
    this.round.stop.abort();
    this.round = new Round();
    if (what === 'results') return;
    this.searches.stop.abort();
    this.searches = new Searches();
  }

  /**
   * Keeps to the file's node while that uses it, and otherwise looks for one that does. Undefined if there are no
   * nodes. If the inputs change meanwhile, it starts again.
   */
  async examine(path: string, caller: AbortSignal): Promise<OnNode | undefined> {
    const { signal } = this;
    try {
      return await this.examineOnce(path);
    } catch (error) {
      if (!signal.aborted || caller.aborted) throw error;
      return this.examine(path, caller);
    }
  }

  private async examineOnce(path: string): Promise<OnNode | undefined> {
    const { round, chosen } = this;
    // No compile reads one, so there is no use in looking for a node that does.
    if (isPuppetfile(path)) return undefined;
    if (chosen !== undefined) return this.examineOn(chosen, path, round);
    const guess = this.found.get(path) ?? (await this.guessFor(path, round));
    if (guess === undefined) return undefined;
    const first = await this.examineOn(guess, path, round);
    const { outcome } = first;
    const isGone = !outcome.ok && outcome.failure.code === 'unknown-node';
    if (isGone) this.found.delete(path);
    const staysWith = outcome.ok ? touches(path, outcome.value) : this.found.has(path);
    const user = staysWith ? guess : await this.search(path);
    round.stop.signal.throwIfAborted();
    if (user) this.found.set(path, user);
    if (!user && isGone) return undefined;
    return user ? this.examineOn(user, path, round) : first;
  }

  /** The file's node, if its compile is there to be asked. */
  compiledFor(path: string): string | undefined {
    const node = this.nodeOf(path);
    return node !== undefined && this.round.compiled.has(node) ? node : undefined;
  }

  /** The same, after a short wait at most. A compile that runs away holds up only the first to ask. */
  async soonCompiledFor(path: string, caller: AbortSignal): Promise<string | undefined> {
    const { awaitedSince } = this.round;
    const since = awaitedSince.get(path) ?? performance.now();
    awaitedSince.set(path, since);
    const patience = this.hasCompiled && this.nodeOf(path) ? PATIENCE_MS.later : PATIENCE_MS.first;
    await endsWithin(since + patience - performance.now(), this.examine(path, caller));
    return this.compiledFor(path);
  }

  /** Files that are open together mostly share a node, and then a compile. */
  private async guessFor(path: string, { stop: { signal } }: Round): Promise<string | undefined> {
    return (
      [...this.found.values()].at(-1) ??
      (await this.service.call('editor/likely-nodes', { path }, { signal }))[0]
    );
  }

  private examineOn(node: string, path: string, round: Round): Promise<OnNode> {
    const { active = path } = this;
    const background = active !== path && node !== this.nodeOf(active);
    const key = JSON.stringify([node, path, background]);
    const examination = round.examinations.get(key) ?? this.ask({ path, node, background }, round);
    round.examinations.set(key, examination);
    return examination;
  }

  private async ask(
    question: { path: string; node: string; background: boolean },
    { stop: { signal }, compiled }: Round,
  ): Promise<OnNode> {
    const { path, node, background } = question;
    const examine = (work: { signal: AbortSignal }): Promise<Examination> =>
      this.service.call('editor/examine', question, { signal: work.signal });
    const outcome = await outcomeOf(() =>
      path === this.active
        ? this.editor.withProgress(`Compiling ${node}`, signal, examine)
        : examine({ signal }),
    );
    signal.throwIfAborted();
    if (!background && outcome.ok) {
      compiled.add(node);
      this.hasCompiled = true;
    }
    return { node, outcome };
  }

  /** Null if no node uses the file, or the user calls the search off. */
  private search(path: string): Promise<string | null> {
    const { stop, byPath } = this.searches;
    const look = async (): Promise<string | null> => {
      const outcome = await outcomeOf(() =>
        this.editor.withProgress(`Looking for a node that uses ${path}`, stop.signal, async (work) => {
          const nodes = await this.service.call('editor/likely-nodes', { path }, { signal: work.signal });
          return this.service.call('editor/first-user', { path, nodes }, work);
        }),
      );
      return !outcome.ok && outcome.failure.code === CANCELLED.code ? null : valueOf(outcome);
    };
    const search = byPath.get(path) ?? look();
    byPath.set(path, search);
    return search;
  }
}
