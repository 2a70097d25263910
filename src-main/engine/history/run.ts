/**
 * Walks back along a branch. The node is compiled on both sides of each commit that touches what the resource is made
 * from. If the resource differs across a run of other commits after all, that run is halved until the commit is found.
 */
import { relative } from 'node:path';
import { IGNORE_NOTHING } from '../../../src-shared/diff/options';
import { NO_SET_UP } from '../../../src-shared/diff/set-up';
import { FailureError } from '../../../src-shared/failure';
import type { Commit, HistoryEntry, HistorySummary } from '../../../src-shared/questions/history';
import { joinPath, leavesRoot, withSlashes } from '../../source';
import { firstParentLine, mergedCommits, type CommitWithParents } from '../../source/git';
import type { Codebase } from '../codebase';
import type { Snapshot } from '../snapshot';
import type { Step } from './tasks';

export interface HistoryQuestion {
  node: string;
  rev?: string | undefined;
  ref: string;
  most?: number | undefined;
  everyCommit?: boolean | undefined;
}

interface Listener {
  signal: AbortSignal;
  onEntry(entry: HistoryEntry): void | Promise<void>;
}

interface Branch {
  top: string;
  folder: string;
  /** Newest first. Null is the working tree. A position is an index here, and one past the end is nothing at all. */
  line: (CommitWithParents | null)[];
  newest: Snapshot;
  isShallow: boolean;
}

const COMMITS_AT_A_TIME = 100;
const MOST_MERGED = 10;

const withoutParents = ({ parents, ...commit }: CommitWithParents): Commit => commit;

class Walk {
  entries = 0;
  /** The position that the search has got to. */
  reached = 0;
  /** The oldest position so far at which the resource is known, where nothing is known of it just before. */
  gap: { position: number; commit: Commit | null; reason: string } | undefined;
  /** Why nothing is known of it in the newest state, until an older one is known. */
  unknownFromTheStart: string | undefined;
  readonly evaluated = new Set<number>();
  /** The oldest position so far that has the resource. */
  private traced = 0;
  private readonly secretLater = new Set<string>();

  constructor(
    private readonly codebase: Codebase,
    private readonly branch: Branch,
    private readonly question: HistoryQuestion,
    private readonly listener: Listener,
  ) {}

  get hasEnough(): boolean {
    return this.entries >= (this.question.most ?? Infinity);
  }

  async run(): Promise<void> {
    while (this.reached < this.branch.line.length && !this.hasEnough) {
      const next = await this.nextThatMatters();
      if (next > this.reached) await this.search(this.reached, next);
      await this.search(next, next + 1);
    }
  }

  private commitAt(position: number): Commit | null {
    const commit = this.branch.line[position];
    return commit ? withoutParents(commit) : null;
  }

  private snapshotAt(position: number): Snapshot {
    const { top, line, newest } = this.branch;
    const commit = line[position]?.id;
    return commit === undefined
      ? newest
      : { ...newest, tree: { ...newest.tree, revision: { top, commit }, overlay: {} } };
  }

  /** The working tree and the first commit always do. */
  private async nextThatMatters(): Promise<number> {
    const { top, folder, line } = this.branch;
    const { node, ref, everyCommit } = this.question;
    if (everyCommit || !line[this.reached]) return this.reached;
    for (let start = this.reached; start < line.length - 1; start += COMMITS_AT_A_TIME) {
      const commits = line.slice(start, start + COMMITS_AT_A_TIME + 1).flatMap((commit) => commit?.id ?? []);
      const input = { ...this.snapshotAt(this.traced), node, ref, stretch: { top, folder, commits } };
      const found = await this.codebase.run('history/firstThatMatters', input, {
        signal: this.listener.signal,
      });
      if (found !== undefined) return start + found;
    }
    return line.length - 1;
  }

  private async compare(newer: number, older: number): Promise<Step> {
    const { node, ref } = this.question;
    const isFromNothing = older === this.branch.line.length;
    const sideAt = (position: number) => ({ label: '', snapshot: this.snapshotAt(position) });
    const plan = {
      from: sideAt(isFromNothing ? newer : older),
      to: sideAt(newer),
      ignoring: IGNORE_NOTHING,
      setUp: NO_SET_UP,
    };
    const job = {
      plan,
      node,
      ref,
      isFromNothing,
      commit: this.commitAt(newer),
      secretLater: [...this.secretLater],
    };
    const step = await this.codebase.run('history/compare', job, { signal: this.listener.signal });
    for (const name of step.secretParameters) this.secretLater.add(name);
    if (step.wasPresent) this.traced = Math.max(this.traced, older);
    if (older - newer === 1) this.evaluated.add(newer);
    return step;
  }

  private async search(newer: number, older: number): Promise<void> {
    if (this.hasEnough) return;
    const step = await this.compare(newer, older);
    const { from, to } = step.unknown;
    if (newer === 0) this.unknownFromTheStart = to;
    const differs = step.changes.length > 0 || (from === undefined) !== (to === undefined);
    if (differs && older - newer > 1) {
      const middle = Math.floor((newer + older) / 2);
      await this.search(newer, middle);
      return this.search(middle, older);
    }
    this.reached = older;
    if (!differs) return;
    if (from !== undefined) this.gap = { position: newer, commit: step.commit, reason: from };
    else if (to !== undefined) await this.closeGap(older, step);
    else if (older < this.branch.line.length || !this.branch.isShallow) await this.report(newer, step);
  }

  /** The resource is known again at `older`. That it is absent before the first commit tells nothing. */
  private async closeGap(older: number, { wasPresent, commit }: Step): Promise<void> {
    const { gap } = this;
    if (older === this.branch.line.length) return;
    if (wasPresent) this.unknownFromTheStart = undefined;
    this.gap = undefined;
    const step = gap && (await this.compare(gap.position, older));
    if (gap && step && step.changes.length > 0) await this.report(gap.position, step, commit ?? undefined);
  }

  private async report(
    position: number,
    { commit, changes, isPartial }: Step,
    since?: Commit,
  ): Promise<void> {
    const { top, folder, line, newest } = this.branch;
    const own = line[position];
    const causes = new Set(
      changes.flatMap((change) => change.causes.map(({ file = '' }) => joinPath(folder, file))),
    );
    const files = [...causes].filter((file) => file !== '' && !leavesRoot(file));
    const merged =
      own && own.parents.length > 1 && files.length > 0
        ? await mergedCommits(top, own, files, MOST_MERGED)
        : [];
    const entry: HistoryEntry = {
      commit,
      merged: merged.map(withoutParents),
      ...(since && { since }),
      changes,
      ...(isPartial && { partial: true }),
    };
    const input = { ...newest, node: this.question.node, entry };
    await this.listener.onEntry(
      await this.codebase.run('history/masked', input, { signal: this.listener.signal }),
    );
    this.entries++;
  }
}

/** Every commit is compiled as today's Puppet, and with today's made-up facts. */
async function settled(
  codebase: Codebase,
  snapshot: Snapshot,
  head: Snapshot,
  signal: AbortSignal,
): Promise<Snapshot> {
  const { snapshots } = await codebase.run('diff/setUpComparison', { from: head, to: snapshot }, { signal });
  const { tree, settings } = snapshots.to ?? snapshot;
  const agreed = settings.agreed && { ...settings.agreed, hasDirectoryEnvironments: false };
  return {
    ...snapshot,
    tree: { ...tree, branch: head.tree.branch, withheld: [] },
    settings: { ...settings, agreed },
  };
}

/** Fails with `no-such-resource`, `no-git`, `no-repository` or `unknown-revision`. */
export async function historyOf(
  codebase: Codebase,
  question: HistoryQuestion,
  listener: Listener,
): Promise<HistorySummary> {
  const { node, rev, ref } = question;
  const { signal } = listener;
  const repository = await codebase.repository();
  const { top } = repository;
  const head = await codebase.snapshot(rev ?? 'HEAD');
  const today = await settled(codebase, await codebase.snapshot(rev), head, signal);
  const found = await codebase.run('history/newest', { ...today, node, ref }, { signal });
  const commits = await firstParentLine(top, head.tree.revision?.commit ?? 'HEAD');
  const branch: Branch = {
    top,
    folder: withSlashes(relative(top, codebase.root)),
    line: rev === undefined ? [null, ...commits] : commits,
    // Gathering exports compiles the whole fleet, and would at each commit.
    newest: found.isCollected ? today : { ...today, fleet: undefined },
    isShallow: (await repository.ask('rev-parse', '--is-shallow-repository')) === 'true',
  };
  const walk = new Walk(codebase, branch, question, listener);
  await walk.run();
  const { gap, unknownFromTheStart } = walk;
  if (
    found.absence !== undefined &&
    walk.entries === 0 &&
    unknownFromTheStart === undefined &&
    found.basis.failed.length === 0
  )
    throw new FailureError('no-such-resource', `${found.absence} No commit was found that had it.`);
  const uncommitted = branch.line.length - commits.length;
  const unknown =
    gap ?? (unknownFromTheStart === undefined ? undefined : { commit: null, reason: unknownFromTheStart });
  return {
    node,
    ref: found.ref ?? ref,
    commits: Math.max(0, walk.reached - uncommitted),
    evaluated: [...walk.evaluated].filter((position) => position >= uncommitted).length,
    end: walk.reached < branch.line.length ? 'most' : branch.isShallow ? 'shallow' : 'root',
    ...(unknown && { unknownBefore: { commit: unknown.commit, reason: unknown.reason } }),
    basis: found.basis,
  };
}
