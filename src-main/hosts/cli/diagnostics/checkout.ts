/** GitHub looks for every file from the root of the repository. */
import { isAbsolute, posix, relative, sep } from 'node:path';
import type { LocalClient } from '../../../workbench/local-client';

export interface Checkout {
  /** Undefined for a file outside the repository. */
  pathOf(file: string | undefined): string | undefined;
  /** The path of the file that stands for the whole codebase. */
  mainPath: string;
}

const isOutside = (path: string): boolean => isAbsolute(path) || path.split('/')[0] === '..';

/** Without git, a workflow unpacks the repository into its workspace. */
async function folderInWorkspace(api: LocalClient): Promise<string> {
  const { root } = await api.call('codebase/info', {});
  const folder = relative(process.env.GITHUB_WORKSPACE ?? '.', root).replaceAll(sep, '/');
  return isOutside(folder) ? '' : folder;
}

export async function checkoutOf(api: LocalClient, rev: string | undefined): Promise<Checkout> {
  const location = await api.call('codebase/location', { rev });
  const folder = location.folder ?? (await folderInWorkspace(api));
  function pathOf(file: string | undefined): string | undefined {
    if (file === undefined || isAbsolute(file)) return undefined;
    const path = posix.join(folder, file);
    return isOutside(path) ? undefined : path;
  }
  return { pathOf, mainPath: pathOf(location.mainFile) ?? (folder || '.') };
}
