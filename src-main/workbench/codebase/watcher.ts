import { lstat } from 'node:fs/promises';
import { basename, join, relative } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import { childOf, withSlashes } from '../../source';
import { errorCodeOf } from '../../storage/disk-errors';
import { FolderScanner, isIgnored, type Depth } from './folder-scanner';

/** Long enough to gather a checkout into a few events. */
const GATHER_MS = 80;
/** The pause between scans of a folder that cannot be watched. */
const POLL_MS = 2000;
/** A file's time may lag this far behind the clock. */
const CLOCK_TICK_MS = 20;

const CAUSES = new Map([
  ['ENOSPC', "the system's limit on watches is reached"],
  ['EMFILE', "the system's limit on open files or watches is reached"],
  ['ENOENT', 'the folder was moved or deleted'],
]);

/** Reports what changes in a folder, in batches. Where the system cannot tell it, it looks for itself. */
export class FolderWatcher {
  /** Resolves, with the cause, if changes come to be found late and by polling. */
  readonly failure: Promise<string>;
  private announceFailure: (cause: string) => void = () => {};
  private readonly scanner: FolderScanner;
  private readonly gathered = new Set<string>();
  private watcher: FSWatcher | undefined;
  private state: 'watching' | 'polling' | 'closed' = 'watching';
  private hasNewFolders = false;
  private startedAt = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly root: string,
    private readonly onChange: (paths: string[]) => void,
    private readonly depth: Depth = 'deep',
    /** When the folder's files were first read. */
    since = Date.now(),
  ) {
    this.failure = new Promise((resolve) => (this.announceFailure = resolve));
    this.scanner = new FolderScanner(root, depth, since);
    this.start();
  }

  close(): void {
    this.state = 'closed';
    clearTimeout(this.timer);
    void this.watcher?.close();
  }

  /** Watches folders only, whose raw events name their files. A watch on each file soon meets the system's limits. */
  private start(): void {
    void this.watcher?.close();
    this.startedAt = Date.now();
    this.watcher = watch(this.root, {
      ignored: (path, stats) => stats?.isDirectory() === false || isIgnored(this.pathOf(path)),
      ignoreInitial: true,
      ignorePermissionErrors: true,
      followSymlinks: false,
      atomic: false,
      ...(this.depth === 'shallow' && { depth: 0 }),
    })
      .on('raw', (event, name, details) => {
        const { watchedPath = this.root } = details as { watchedPath?: string };
        void this.notice(event, watchedPath, name);
      })
      .on('error', (error) => this.fail(error))
      // What changed in a folder before its watch was set gave no event.
      .on('ready', () => void this.scan());
  }

  private pathOf(nativePath: string): string {
    return withSlashes(relative(this.root, nativePath));
  }

  private async notice(event: string, folder: string, name: string | null): Promise<void> {
    const path = childOf(this.pathOf(folder), withSlashes(name ?? ''));
    if (isIgnored(path)) return;
    if (event === 'rename') {
      const stats = await lstat(join(this.root, path)).catch(() => undefined);
      // A folder that is itself moved or deleted gives an event with its own name.
      if (!stats && folder === this.root && name === basename(folder)) await this.checkRoot();
      if (stats?.isDirectory() && this.depth === 'deep') this.hasNewFolders = true;
    }
    this.gather([path]);
  }

  private async checkRoot(): Promise<void> {
    this.hasNewFolders = true;
    await lstat(this.root).catch((error: unknown) => this.fail(error));
  }

  private fail(error: unknown): void {
    if (this.state !== 'watching') return;
    this.state = 'polling';
    void this.watcher?.close();
    const code = errorCodeOf(error) ?? String(error);
    this.announceFailure(CAUSES.get(code) ?? `the system answered ${code}`);
    void this.poll();
  }

  private async poll(): Promise<void> {
    if (this.state !== 'polling') return;
    await this.scan();
    setTimeout(() => void this.poll(), POLL_MS).unref();
  }

  private async scan(): Promise<void> {
    const paths = await this.scanner.changes();
    // A folder that was made while the watches were being set may have none.
    const mayBeUnwatched = this.scanner.foldersChangedAt >= this.startedAt - CLOCK_TICK_MS;
    if (mayBeUnwatched && paths.length > 0 && this.depth === 'deep') this.hasNewFolders = true;
    this.gather(paths);
  }

  private gather(paths: readonly string[]): void {
    if (this.state === 'closed' || paths.length === 0) return;
    for (const path of paths) this.gathered.add(path);
    this.timer ??= setTimeout(() => this.report(), GATHER_MS);
  }

  private report(): void {
    const paths = [...this.gathered].sort();
    this.gathered.clear();
    this.timer = undefined;
    // chokidar would go on watching a folder that was deleted and at once made again, as a checkout does.
    if (this.hasNewFolders && this.state === 'watching') this.start();
    this.hasNewFolders = false;
    this.onChange(paths);
  }
}
