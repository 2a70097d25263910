import { watch, type FSWatcher } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isTemporaryName } from '../../storage/atomic-write';
import { attempt } from '../../storage/disk-errors';
import { withSlashes } from '../../source/disk-volume';
import { childOf, pathWithin } from '../../source/paths';

/** Long enough to gather a checkout into a few events. */
const GATHER_MS = 80;

/** A large codebase has thousands, and its window should not wait for them all. */
const FOLDERS_AWAITED = 100;
/** Watching the rest takes about as much work as a compile, so the first compile goes before it. */
const LATE_BY_MS = 2500;

/** macOS and Windows watch a whole tree at once. On Linux, Node would imitate that with a watch on every file. */
const WATCHES_TREES = process.platform === 'darwin' || process.platform === 'win32';

const isIgnored = (path: string): boolean =>
  path.split('/').some((name) => name === '.git' || name === 'node_modules' || isTemporaryName(name));

/** Reports what changes in a folder, in batches. */
export class FolderWatcher {
  /** Resolves once a small tree, or the top of a large one, is being watched. */
  readonly ready: Promise<void>;
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly gathered = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly root: string,
    private readonly onChange: (paths: string[]) => void,
    private readonly depth: 'deep' | 'shallow' = 'deep',
    /** When the folder's files were first read. */
    private readonly since = Date.now(),
  ) {
    this.ready = this.watchBelow([''], FOLDERS_AWAITED);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.forgetBelow('');
  }

  private get descends(): boolean {
    return this.depth === 'deep' && !WATCHES_TREES;
  }

  /** Shallow folders first. It resolves after `atOnce` of them, and goes on with the rest unawaited. */
  private async watchBelow(folders: readonly string[], atOnce = Infinity): Promise<void> {
    const waiting = [...folders];
    for (const [index, folder] of waiting.entries()) {
      if (index === atOnce) return void this.watchLate(waiting.slice(index));
      if (!this.watchOne(folder) || !this.descends) continue;
      const entries = await readdir(join(this.root, folder), { withFileTypes: true }).catch(() => []);
      const below = entries.filter((entry) => entry.isDirectory() && !isIgnored(entry.name));
      waiting.push(...below.map(({ name }) => childOf(folder, name)));
    }
  }

  /** What changed in a folder before its watch was set gives no event, so it is told by its time. */
  private async watchLate(folders: readonly string[]): Promise<void> {
    const early = new Set(this.watchers.keys());
    await sleep(LATE_BY_MS, undefined, { ref: false });
    await this.watchBelow(folders);
    for (const folder of [...this.watchers.keys()].filter((each) => !early.has(each))) {
      if (this.closed) return;
      const names = await readdir(join(this.root, folder)).catch(() => []);
      await Promise.all(
        [folder, ...names.map((name) => childOf(folder, name))].map((path) => this.noticeIfNew(path)),
      );
    }
  }

  private async noticeIfNew(path: string): Promise<void> {
    const stats = await lstat(join(this.root, path)).catch(() => undefined);
    if (stats && stats.ctimeMs >= this.since) await this.notice('change', path);
  }

  private watchOne(directory: string): boolean {
    if (this.closed || this.watchers.has(directory)) return false;
    const options = { persistent: false, recursive: this.depth === 'deep' && WATCHES_TREES };
    const listener = (event: string, name: string | null): void =>
      void this.notice(event, childOf(directory, withSlashes(name ?? '')));
    // This fails if the folder is gone again, or the system's limit on watches is reached.
    const watcher = attempt(() => watch(join(this.root, directory), options, listener));
    if (!watcher) return false;
    watcher.on('error', () => watcher.close());
    this.watchers.set(directory, watcher);
    return true;
  }

  private forgetBelow(directory: string): void {
    for (const [path, watcher] of this.watchers) {
      if (pathWithin(directory, path) === undefined) continue;
      watcher.close();
      this.watchers.delete(path);
    }
  }

  private async notice(event: string, path: string): Promise<void> {
    if (isIgnored(path)) return;
    if (event === 'rename' && this.descends) {
      if (this.watchers.has(path)) this.forgetBelow(path);
      const stats = await lstat(join(this.root, path)).catch(() => undefined);
      if (stats?.isDirectory()) await this.watchBelow([path]);
    }
    if (this.closed) return;
    this.gathered.add(path);
    this.timer ??= setTimeout(() => this.report(), GATHER_MS);
  }

  private report(): void {
    const paths = [...this.gathered].sort();
    this.gathered.clear();
    this.timer = undefined;
    this.onChange(paths);
  }
}
