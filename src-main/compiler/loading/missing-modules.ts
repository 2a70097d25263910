import { isAbsolutePath } from '../../source';
import type { LoadPaths } from '../environment';
import type { Unknown } from '../model';

/**
 * Whether an unknown name may come from a module that the real server has: one that is pinned but not
 * installed, or any at all if the module path has a folder that exists only there.
 * A function or type without a namespace can live in `any-module`; a class lives in the one it is named for.
 */
export function missingModuleBehind(
  { settings, modules, tree }: LoadPaths,
  name: string,
  livesIn: 'module' | 'any-module',
): Pick<Unknown, 'kind' | 'key' | 'message'> | undefined {
  const [first = '', ...rest] = name.toLowerCase().replace(/^::/, '').split('::');
  // A submodule that was never fetched leaves an empty folder.
  if (modules.find(first) && !settings.missingModules.includes(first)) return undefined;
  const unseen = settings.modulePath.find((folder) => isAbsolutePath(folder) && !tree.kind(folder));
  let reason;
  if (settings.missingModules.includes(first)) reason = `The module '${first}' is not installed.`;
  else if (unseen) reason = `'${name}' is unknown, and may come from ${unseen} on the server.`;
  else if (livesIn === 'any-module' && rest.length === 0 && settings.missingModules.length > 0) {
    reason = `'${name}' is unknown, and may come from a module that is not installed.`;
  } else return undefined;
  return {
    kind: 'module',
    key: `module ${first}`,
    message: `${reason} What it would declare or compute is skipped, and its data types accept any value.`,
  };
}
