import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { childOf } from '../../source';
import { isTemporaryName } from '../../storage/atomic-write';

export type Depth = 'deep' | 'shallow';

export const isIgnored = (path: string): boolean =>
  path.split('/').some((name) => name === '.git' || name === 'node_modules' || isTemporaryName(name));

/** Finds what has changed in a folder by the times of its files, for when no watch could say. */
export class FolderScanner {
  /** When the entries of a folder last changed, as far as the scans have seen. */
  foldersChangedAt = 0;
  private lastTimes: ReadonlyMap<string, number> | undefined;

  constructor(
    private readonly root: string,
    private readonly depth: Depth,
    private readonly since: number,
  ) {}

  /** Since the last call, or at first since `since`. The root itself is the empty path. */
  async changes(): Promise<string[]> {
    const times = await this.changeTimes();
    const { lastTimes } = this;
    this.lastTimes = times;
    if (!lastTimes) return [...times].filter(([, time]) => time >= this.since).map(([path]) => path);
    const paths = new Set([...times.keys(), ...lastTimes.keys()]);
    return [...paths].filter((path) => times.get(path) !== lastTimes.get(path));
  }

  private async changeTimes(): Promise<Map<string, number>> {
    const times = new Map<string, number>();
    const folders: string[] = [];
    const look = async (path: string): Promise<void> => {
      const stats = await lstat(join(this.root, path)).catch(() => undefined);
      if (stats) times.set(path, stats.ctimeMs);
      if (!stats?.isDirectory() || (path !== '' && this.depth !== 'deep')) return;
      folders.push(path);
      this.foldersChangedAt = Math.max(this.foldersChangedAt, stats.ctimeMs);
    };
    await look('');
    for (const folder of folders) {
      const names = await readdir(join(this.root, folder)).catch(() => []);
      const paths = names.filter((name) => !isIgnored(name)).map((name) => childOf(folder, name));
      await Promise.all(paths.map(look));
    }
    return times;
  }
}
