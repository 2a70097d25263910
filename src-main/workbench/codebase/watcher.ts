import { watch, type FSWatcher } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isTemporaryName } from '../../storage/atomic-write';
import { attempt } from '../../storage/disk-errors';
import { withSlashes } from '../../source/disk-volume';
import { childOf, pathWithin } from '../../source/paths';

/** Long enough to gather a checkout into a few events. */
const GATHER_MS = 80;

/** macOS and Windows watch a whole tree at once. On Linux, Node would imitate that with a watch on every file. */
const WATCHES_TREES = process.platform === 'darwin' || process.platform === 'win32';

const isIgnored = (path: string): boolean =>
  path.split('/').some((name) => name === '.git' || name === 'node_modules' || isTemporaryName(name));

/** Reports what changes in a folder, in batches. */
export class FolderWatcher {
  /** Resolves once every directory is being watched. */
  readonly ready: Promise<void>;
  private readonly watchers = new Map<string, FSWatcher>();
  private readonly gathered = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly root: string,
    private readonly onChange: (paths: string[]) => void,
    private readonly depth: 'deep' | 'shallow' = 'deep',
  ) {
    this.ready = this.watchBelow('');
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.forgetBelow('');
  }

  private get descends(): boolean {
    return this.depth === 'deep' && !WATCHES_TREES;
  }

  private async watchBelow(directory: string): Promise<void> {
    if (this.closed || this.watchers.has(directory)) return;
    const folder = join(this.root, directory);
    const options = { persistent: false, recursive: this.depth === 'deep' && WATCHES_TREES };
    // This fails if the folder is gone again, or the system's limit on watches is reached.
    const watcher = attempt(() =>
      watch(
        folder,
        options,
        (event, name) => void this.notice(event, childOf(directory, withSlashes(name ?? ''))),
      ),
    );
    if (!watcher) return;
    this.watchers.set(
      directory,
      watcher.on('error', () => watcher.close()),
    );
    if (!this.descends) return;
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    const below = entries.filter((entry) => entry.isDirectory() && !isIgnored(entry.name));
    await Promise.all(below.map(({ name }) => this.watchBelow(childOf(directory, name))));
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
      if (stats?.isDirectory()) await this.watchBelow(path);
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
