import { closestName, didYouMean } from '../../../src-shared/closest-name';
import type { Layout } from '../../../src-shared/discovery';
import { FailureError } from '../../../src-shared/failure';
import type { CodebaseSettings } from '../../../src-shared/settings';
import { joinPath, type SourceTree } from '../../source';
import { isPreset } from '../facts/presets';
import { locate, type Located } from '../facts/user-file';

/** One of these that names nothing would give a smaller catalog, and no error. */
const REQUIRED_PATHS = ['root', 'manifest', 'hieraConfig', 'enc'] as const;

/** Fails with `bad-settings`. */
export function checkSettings(tree: SourceTree, layout: Layout, settings: CodebaseSettings): void {
  for (const name of REQUIRED_PATHS) {
    const fault = pathFault(tree, name, settings[name]);
    if (fault) throw new FailureError('bad-settings', `The setting ${name} cannot be used. ${fault}`);
  }
  const fault = environmentFault(tree, layout);
  if (fault) throw new FailureError('bad-settings', fault);
}

/** Each setting that names what is not there, by its path with dots between. */
export function settingFaults(
  tree: SourceTree,
  layout: Layout,
  settings: CodebaseSettings,
): Record<string, string> {
  const faultOf = (name: PathSetting, paths: string | string[] | undefined): string =>
    [paths]
      .flat()
      .flatMap((path) => pathFault(tree, name, path) ?? [])
      .join(' ');
  const faults = [
    ...([...REQUIRED_PATHS, 'modulePath', 'facts', 'eyamlKeys', 'allowRead'] as const).map((name) => [
      name,
      faultOf(name, settings[name]),
    ]),
    ...Object.entries(settings.serverPaths ?? {}).map(([folder, path]) => [
      `serverPaths.${folder}`,
      faultOf('serverPaths', path),
    ]),
    ...Object.entries(settings.nodes ?? {}).map(([name, { facts }]) => [
      `nodes.${name}.facts`,
      faultOf('facts', facts),
    ]),
    ['environment', environmentFault(tree, layout)],
  ];
  return Object.fromEntries(faults.filter(([, fault]) => fault));
}

/** Whether an absolute path is read from the disk, with no need to be allowed. */
const IS_USER_FILE = {
  root: false,
  manifest: false,
  hieraConfig: false,
  modulePath: false,
  serverPaths: false,
  enc: true,
  facts: true,
  eyamlKeys: true,
  allowRead: true,
};
type PathSetting = keyof typeof IS_USER_FILE;

function pathFault(tree: SourceTree, name: PathSetting, path: string | undefined): string | undefined {
  if (path === undefined || (name === 'facts' && isPreset(path))) return undefined;
  const place: Omit<Located, 'show'> = IS_USER_FILE[name]
    ? locate(tree, path)
    : { tree, path: joinPath(path) };
  if (place.tree.kind(place.path)) return undefined;
  return place.tree.obstacle(place.path)?.message ?? `There is no ${path}.`;
}

function environmentFault(
  tree: SourceTree,
  { environment, environments, manifest }: Layout,
): string | undefined {
  if (environments.length === 0 || environments.includes(environment) || tree.kind(manifest))
    return undefined;
  const advice =
    didYouMean(closestName(environment, environments)) || ` There are ${environments.join(', ')}.`;
  return `There is no environment '${environment}'.${advice}`;
}
