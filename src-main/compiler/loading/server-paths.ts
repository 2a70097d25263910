import { LRUCache } from 'lru-cache';
import { treePathOf } from '../../hiera/locations';
import type { Caches } from '../../source/caches';
import { isAbsolutePath, joinPath, pathWithin } from '../../source/paths';
import { remembering } from '../../values/remembering';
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

export interface PathMapping {
  inTree(absolute: string): string;
  onServer(path: string): string;
}

const latestMapping = (): LRUCache<string, PathMapping> => new LRUCache({ max: 1 });

/** The same two functions, for a caller that maps the same few paths in every compile. */
export function pathMappingOf(settings: CompileSettings, caches: Caches): PathMapping {
  const key = JSON.stringify([settings.environment, settings.environmentRoot, settings.serverPaths]);
  const latest = caches.of(latestMapping);
  const mapping = latest.get(key) ?? {
    inTree: remembering((absolute) => inTree(settings, absolute)),
    onServer: remembering((path) => onServer(settings, path)),
  };
  latest.set(key, mapping);
  return mapping;
}
