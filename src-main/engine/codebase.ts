import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { CodebaseEvents, CodebaseInfo, NodeList } from '../../src-shared/api/codebase';
import { FailureError } from '../../src-shared/failure';
import type { CodebaseSettings } from '../../src-shared/settings';
import { Snapshots } from '../site';
import { realPathOf, type Caches } from '../source';
import { attempt } from '../storage/disk-errors';
import { Repository } from '../source/git';
import type { Home } from '../storage/home';
import type { CodebaseRunner, ExportOptions } from './codebase-runner';
import { ExportGatherer } from './exports/gatherer';
import { runWithExports } from './exports/with-exports';
import type { ResultStore } from './lasting/result-store';
import type { Snapshot, Target, TreeSpec } from './snapshot';
import { digestOf, type Store } from '../storage/store';
import { mapInOrder, type RunOptions } from './workers/runner';
import type { TaskInput, TaskName, TaskResult } from './workers/tasks';

export type ChangeCause = CodebaseEvents['inputs/changed']['cause'];

export interface CodebaseOptions {
  /** From the command line. They win over stored settings, and are never stored themselves. */
  overrides?: CodebaseSettings;
  showSensitive?: boolean;
  /** Do without the results of earlier runs. */
  fresh?: boolean;
  /** Without it the codebase is taken to stand still, and a revision keeps the commit that it first named. */
  live?: Live;
}

/** One who follows a codebase while it is edited. */
export interface Live {
  /** Text that stands in for the working tree's, by path. */
  unsaved(): TreeSpec['overlay'];
  onChange(cause: ChangeCause): void;
}

/** What a codebase needs of the `Engine` that opened it. */
interface CodebaseHost {
  readonly home: Home;
  readonly caches: Caches;
  readonly results: ResultStore | undefined;
  readonly jobs: number;
  run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options?: RunOptions,
  ): Promise<TaskResult<Name>>;
  nextGeneration(): number;
}

type Located = Pick<TreeSpec, 'revision' | 'branch'>;

/** A file in the `manifests` of a module or an environment is of little use without the rest. */
function codebaseAround(file: string): { root: string; manifest?: string } {
  const [folder, name] = [dirname(file), basename(file)];
  const root = dirname(folder);
  const has = (...paths: string[]): boolean =>
    basename(folder) === 'manifests' && paths.some((path) => existsSync(join(root, path)));
  if (has('modules', 'environment.conf', 'Puppetfile') && !has('manifests/init.pp'))
    return { root, manifest: `manifests/${name}` };
  return has('manifests/init.pp') ? { root } : { root: folder, manifest: name };
}

/** An opened folder: what the API's handlers work with. */
export class Codebase implements CodebaseRunner {
  /** Run options for a quick answer: one who is `live` sees a collecting node as incomplete, and is told when to ask again. */
  readonly withoutWaiting: ExportOptions;
  /** Of the live site. */
  readonly sites: Snapshots;
  private readonly located = new Map<string, Located>();
  private readonly exports = new ExportGatherer(this);
  private readonly now = Date.now();
  private generation: number;
  private chosen: CodebaseSettings;
  private overrides: CodebaseSettings;

  private constructor(
    readonly engine: CodebaseHost,
    readonly root: string,
    private readonly options: CodebaseOptions,
  ) {
    this.generation = engine.nextGeneration();
    this.sites = new Snapshots(engine.home, root);
    this.overrides = options.overrides ?? {};
    this.chosen = this.store<CodebaseSettings>('settings').get('settings') ?? {};
    this.withoutWaiting = options.live ? { onGatheredLater: () => this.changed('exports') } : {};
  }

  /** See `Engine.open`. */
  static open(engine: CodebaseHost, path: string, options: CodebaseOptions): Codebase {
    const stats = attempt(() => statSync(path));
    if (stats?.isDirectory()) return new Codebase(engine, realPathOf(path), options);
    if (stats && path.endsWith('.pp')) {
      const { root, manifest } = codebaseAround(realPathOf(path));
      return new Codebase(engine, root, {
        ...options,
        overrides: { ...options.overrides, ...(manifest && { manifest }) },
      });
    }
    throw new FailureError(
      'no-such-folder',
      stats ? `${path} is neither a folder nor a .pp file.` : `There is no folder ${path}.`,
    );
  }

  get settings(): CodebaseSettings {
    const { overrides } = this;
    const allowRead = [...(this.chosen.allowRead ?? []), ...(overrides.allowRead ?? [])];
    return { ...this.chosen, ...overrides, allowRead };
  }

  /** Those that the user chose in the window, and that no option replaces. */
  get storedSettings(): CodebaseSettings {
    const applies = (key: string): boolean => key === 'allowRead' || !Object.hasOwn(this.overrides, key);
    return Object.fromEntries(Object.entries(this.chosen).filter(([key]) => applies(key)));
  }

  /** Changes and stores the user's own settings. What the user changes no longer follows the command line. */
  updateSettings(change: (stored: CodebaseSettings) => CodebaseSettings): void {
    const store = this.store<CodebaseSettings>('settings');
    const chosen = change(store.get('settings') ?? {});
    store.set('settings', chosen);
    const isUntouched = (key: keyof CodebaseSettings): boolean =>
      key === 'allowRead' || isDeepStrictEqual(chosen[key], this.chosen[key]);
    this.overrides = Object.fromEntries(
      Object.entries(this.overrides).filter(([key]) => isUntouched(key as keyof CodebaseSettings)),
    );
    this.chosen = chosen;
    this.changed('settings');
  }

  /** Takes up the settings that another process has stored. */
  reloadSettings(): void {
    const stored = this.store<CodebaseSettings>('settings').get('settings') ?? {};
    if (JSON.stringify(stored) === JSON.stringify(this.chosen)) return;
    this.chosen = stored;
    this.changed('settings');
  }

  /** A store of this codebase's own, outside it. */
  store<T>(name: string): Store<T> {
    return this.engine.home.store('codebases', digestOf(this.root), name);
  }

  changed(cause: ChangeCause): void {
    if (cause === 'disk' || cause === 'modules') this.generation = this.engine.nextGeneration();
    if (cause === 'disk' || cause === 'modules' || cause === 'settings') this.exports.clear();
    this.options.live?.onChange(cause);
  }

  /** Fails with `no-git` or `no-repository`. */
  async repository(): Promise<Repository> {
    return Repository.holding(this.root);
  }

  async info(): Promise<CodebaseInfo> {
    const repository = await this.repository().catch(() => undefined);
    return { root: this.root, name: basename(this.root), git: (await repository?.head()) ?? null };
  }

  /** The working tree with its unsaved text, or a revision. Fails with `unknown-revision`. */
  async snapshot(rev?: string): Promise<Snapshot> {
    return { ...(await this.plainSnapshot(rev)), fleet: 'when-needed' };
  }

  /** For work that compiles nothing, or can do without the other nodes' exported resources. */
  async plainSnapshot(rev?: string): Promise<Snapshot> {
    const { root, generation, now } = this;
    const site = this.sites.currentId;
    const settings = { ...this.settings, ...(site !== undefined && { site }) };
    const working: TreeSpec = {
      root,
      revision: null,
      branch: null,
      allowRead: settings.allowRead ?? [],
      nearestModules: settings.nearestModules,
      overlay: this.options.live?.unsaved() ?? {},
      generation,
    };
    const { showSensitive = false, fresh } = this.options;
    const snapshot = { tree: working, settings, now, showSensitive, fresh };
    if (rev === undefined) return snapshot;
    return { ...snapshot, tree: { ...working, ...(await this.locate(rev)), overlay: {} } };
  }

  private async locate(rev: string): Promise<Located> {
    const known = this.located.get(rev);
    if (known) return known;
    const repository = await this.repository();
    const { commit, branch } = await repository.resolve(rev);
    const located = { revision: { top: repository.top, commit }, branch };
    if (!this.options.live) this.located.set(rev, located);
    return located;
  }

  async target({ node, rev }: { node: string; rev?: string | undefined }): Promise<Target> {
    return { ...(await this.snapshot(rev)), node };
  }

  /** Fails with `no-puppet-code`. */
  nodes(snapshot: Snapshot, options?: RunOptions): Promise<NodeList> {
    return this.run('compile/listNodes', snapshot, options);
  }

  /** Runs a task in a worker. Rejects with a `FailureError`: the task's own, `cancelled`, `time-limit` and so on. */
  run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options?: RunOptions & ExportOptions,
  ): Promise<TaskResult<Name>> {
    const affinity = (input as Partial<Target>).node;
    // Nodes such as web01 and web02 mostly load the same modules.
    const kin = options?.background ? affinity?.replace(/\d+|\..*/g, '') : undefined;
    const run = (whole: unknown): Promise<unknown> =>
      this.engine.run(name, whole as TaskInput<Name>, { affinity, kin, ...options });
    return runWithExports(this.exports, input as Partial<Target>, run, options) as Promise<TaskResult<Name>>;
  }

  /** Does `work` for many items, `ahead` at a time for each worker, and yields the results in order. */
  each<Item, Result>(
    items: Iterable<Item>,
    work: (item: Item) => Promise<Result>,
    ahead = 16,
  ): AsyncGenerator<Result> {
    return mapInOrder(items, ahead * this.engine.jobs, work);
  }
}
