import { statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { isOwnStop } from '../../../src-shared/diagnostic';
import type { Comparison } from '../../../src-shared/diff/change';
import { attempt } from '../../storage/disk-errors';
import { digestOf, type Store } from '../../storage/store';
import type { Codebase } from '../codebase';
import { catwalkVersion, WORKER_FILE } from '../../storage/installation';
import { taskSeconds } from '../../project';
import type { Plan, SidePlan } from './plan-types';

type Results = Pick<Comparison, 'nodes' | 'editedFiles' | 'basis'>;

const MOST_FINDINGS_KEPT = 50_000;

const namesOutsideFile = (value: unknown): boolean =>
  typeof value === 'string'
    ? isAbsolute(value)
    : typeof value === 'object' && Object.values(value ?? {}).some(namesOutsideFile);

/** Whether a side is wholly told by its tree's digest and its settings, and has nothing that must not be stored. */
function isRepeatable({ snapshot: { tree, settings, showSensitive }, catalog }: SidePlan): boolean {
  return (
    tree.revision !== null &&
    !catalog &&
    !showSensitive &&
    !namesOutsideFile(settings) &&
    !settings.eyamlKeys?.length
  );
}

/** The results of an earlier comparison of exactly the same inputs. It is safe to delete. */
export class CachedResults {
  private readonly store: Store<{ key: string; results: Results }>;
  /** Sixteen slots bound the cache. */
  private readonly slot: string;
  private readonly question: string;
  private knownKey: Promise<string> | undefined;

  private constructor(
    private readonly codebase: Codebase,
    private readonly plan: Plan,
    ...more: unknown[]
  ) {
    const sides = [plan.from, plan.to].map(({ node, snapshot }) => [
      node,
      snapshot.tree.revision?.commit,
      snapshot.tree.branch,
      snapshot.tree.withheld,
      snapshot.settings,
    ]);
    const build = [catwalkVersion(), attempt(() => statSync(WORKER_FILE).mtimeMs)];
    this.store = codebase.store('comparison-cache');
    this.question = digestOf(JSON.stringify([build, taskSeconds(), sides, plan.ignoring, ...more]));
    this.slot = this.question.charAt(0);
  }

  /** Undefined where the results may not be reused. */
  static for(
    codebase: Codebase,
    plan: Plan,
    nodes: string[],
    salt: string | undefined,
  ): CachedResults | undefined {
    const mayReuse = isRepeatable(plan.from) && isRepeatable(plan.to);
    return mayReuse ? new CachedResults(codebase, plan, nodes, salt) : undefined;
  }

  /** The question, and every file behind its answer. This takes a look at both trees. */
  key(): Promise<string> {
    const trees = { from: this.plan.from.snapshot.tree, to: this.plan.to.snapshot.tree };
    return (this.knownKey ??= this.codebase
      .run('diff/treeDigests', trees)
      .then((digests) => [this.question, ...digests].join(' ')));
  }

  async get(): Promise<Results | undefined> {
    const entry = attempt(() => this.store.get(this.slot));
    return entry?.key.startsWith(this.question) && entry.key === (await this.key())
      ? entry.results
      : undefined;
  }

  async set(results: Results): Promise<void> {
    const key = await this.key();
    const findings = results.nodes.flatMap((node) => node.findings);
    const isResult =
      !findings.some((finding) => finding.type === 'problem' && isOwnStop(finding.diagnostic)) &&
      ![this.plan.from, this.plan.to].some(({ snapshot }) => this.codebase.lacksExports(snapshot));
    // A full or read-only disk costs only the next run's time.
    if (isResult && findings.length <= MOST_FINDINGS_KEPT)
      attempt(() => this.store.set(this.slot, { key, results }));
  }
}
