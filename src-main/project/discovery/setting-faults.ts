import { closestName, didYouMean } from '../../../src-shared/closest-name';
import type { Layout } from '../../../src-shared/discovery';
import { FailureError } from '../../../src-shared/failure';
import type { CodebaseSettings } from '../../../src-shared/settings';
import { joinPath, type SourceTree } from '../../source';
import { locate } from '../facts/user-file';

const PATH_SETTINGS = ['root', 'manifest', 'hieraConfig', 'enc'] as const;

/** A setting that names nothing would otherwise give a smaller catalog, and no error. Fails with `bad-settings`. */
export function checkSettings(tree: SourceTree, layout: Layout, settings: CodebaseSettings): void {
  for (const name of PATH_SETTINGS) {
    const path = settings[name];
    if (path === undefined) continue;
    const place = name === 'enc' ? locate(tree, path) : { tree, path: joinPath(path) };
    if (place.tree.kind(place.path)) continue;
    const reason = place.tree.obstacle(place.path)?.message ?? `There is no ${path}.`;
    throw new FailureError('bad-settings', `The setting ${name} cannot be used. ${reason}`);
  }
  const { environment, environments, manifest } = layout;
  if (environments.length === 0 || environments.includes(environment) || tree.kind(manifest)) return;
  const advice =
    didYouMean(closestName(environment, environments)) || ` There are ${environments.join(', ')}.`;
  throw new FailureError('bad-settings', `There is no environment '${environment}'.${advice}`);
}
