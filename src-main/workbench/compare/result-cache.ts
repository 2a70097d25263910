import { statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Comparison } from '../../../src-shared/diff/finding';
import { attempt } from '../../storage/disk-errors';
import { digestOf, type Store } from '../../storage/store';
import type { Codebase } from '../codebase/codebase';
import { catwalkVersion, WORKER_FILE } from '../installation';
import type { Plan, SidePlan } from './plan';

type Results = Pick<Comparison, 'nodes' | 'editedFiles'>;

const MOST_FINDINGS_KEPT = 50_000;
/** Errors that depend on the machine's load or on Catwalk, and not on the code alone. */
const PASSING_FAULTS = ['time-limit', 'memory-limit', 'internal'];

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

  private constructor(
    codebase: Codebase,
    private readonly key: string,
  ) {
    this.store = codebase.store('comparison-cache');
    this.slot = key.charAt(0);
  }

  /** Undefined where the results may not be reused. */
  static async for(
    codebase: Codebase,
    plan: Plan,
    nodes: string[],
    salt: string | undefined,
  ): Promise<CachedResults | undefined> {
    if (!isRepeatable(plan.from) || !isRepeatable(plan.to)) return undefined;
    const trees = await codebase.run('compare/treeDigests', {
      from: plan.from.snapshot.tree,
      to: plan.to.snapshot.tree,
    });
    const sides = [plan.from, plan.to].map(({ node, snapshot }) => [node, snapshot.settings]);
    const build = [catwalkVersion(), attempt(() => statSync(WORKER_FILE).mtimeMs)];
    return new CachedResults(
      codebase,
      digestOf(JSON.stringify([build, trees, sides, plan.ignoring, nodes, salt])),
    );
  }

  get(): Results | undefined {
    const entry = attempt(() => this.store.get(this.slot));
    return entry?.key === this.key ? entry.results : undefined;
  }

  set(results: Results): void {
    const findings = results.nodes.flatMap((node) => node.findings);
    const isPassing = findings.some(
      (finding) => finding.type === 'problem' && PASSING_FAULTS.includes(finding.diagnostic.code),
    );
    // A full or read-only disk costs only the next run's time.
    if (!isPassing && findings.length <= MOST_FINDINGS_KEPT)
      attempt(() => this.store.set(this.slot, { key: this.key, results }));
  }
}
