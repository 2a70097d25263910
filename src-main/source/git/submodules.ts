import { SUBMODULE_MODE } from './modes';
import { runGitSync } from './run-git';

/**
 * The commit that each submodule below `folder` is pinned to, by its path from there, fetched or not.
 * Without `commit`, as the index has them.
 */
export function submodulePins(folder: string, commit?: string): Map<string, string> {
  const { stdout } = runGitSync(
    folder,
    commit ? ['ls-tree', '-r', '-z', '--end-of-options', commit] : ['ls-files', '--stage', '-z'],
  );
  const lines = stdout.toString().split('\0');
  return new Map(
    lines
      .filter((line) => line.startsWith(SUBMODULE_MODE))
      .map((line) => {
        const tab = line.indexOf('\t');
        return [line.slice(tab + 1), line.slice(0, tab).split(' ')[commit ? 2 : 1] ?? ''];
      }),
  );
}
