import { treePathOf } from '../../hiera';
import { isAbsolutePath, joinPath, pathWithin } from '../../source';
import type { CompileSettings } from '../settings';

/** Where the environment is said to lie when code asks for an absolute path, as `module_directory()` does. */
const serverRoot = ({ environment }: CompileSettings): string =>
  `/etc/puppetlabs/code/environments/${environment}`;

/** The same for the rest of the codebase. It is two levels deep, so that `../x` has a place too. */
const CODEBASE_PARENT = '/codebase';
const CODEBASE_ROOT = `${CODEBASE_PARENT}/root`;

/** The tree's path for an absolute path on the server. One that is not mapped stays as it is. */
export function inTree(settings: CompileSettings, absolute: string): string {
  const own = {
    [CODEBASE_PARENT]: '..',
    [CODEBASE_ROOT]: '',
    [serverRoot(settings)]: settings.environmentRoot,
  };
  return treePathOf({ ...own, ...settings.serverPaths }, '', absolute);
}

/** An absolute path that `inTree` leads back to `path`. It is the same on every machine and for every revision. */
export function onServer(settings: CompileSettings, path: string): string {
  const rest = pathWithin(settings.environmentRoot, path);
  if (rest !== undefined) return joinPath(serverRoot(settings), rest);
  return isAbsolutePath(path) ? path : joinPath(CODEBASE_ROOT, path);
}
