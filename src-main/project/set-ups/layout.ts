import type { Layout } from '../../../src-shared/discovery';
import type { TeamSettings } from '../../../src-shared/settings';
import { childOf, isAbsolutePath, joinPath, leavesRoot, parentOf, type SourceTree } from '../../source';
import { holdsModules } from '../discovery/folders';
import { dataFoldersIn } from '../discovery/hiera-config';
import type { TestSetUps } from '.';
import type { SetUp } from './set-up';

/** The settings that the tests give for what detection did not find. */
export function layoutFrom(
  tree: SourceTree,
  layout: Layout,
  { setUps, exampleConfigs }: TestSetUps,
): TeamSettings {
  if (layout.rootModule) return {};
  /** Tools differ in what a path is relative to. */
  const existing = (pathsOf: (setUp: SetUp) => string | readonly string[] | undefined): string[] =>
    setUps.flatMap((setUp) =>
      [pathsOf(setUp) ?? []].flat().flatMap((written) => {
        const paths = [parentOf(setUp.file), setUp.file, layout.root].map((base) => joinPath(base, written));
        return isAbsolutePath(written)
          ? []
          : (paths.find((path) => !leavesRoot(path) && tree.kind(path)) ?? []);
      }),
    );
  const own = childOf(layout.environmentRoot, 'hiera.yaml');
  const found = layout.globalHieraConfig ?? (tree.kind(own) ? own : undefined);
  const [hieraConfig] = found ? [] : [...existing((each) => each.hieraConfig), ...exampleConfigs];
  const [manifest] = tree.kind(layout.manifest) ? [] : existing((each) => each.manifest);
  const modules = [...new Set(existing((each) => each.modulePath))].filter(
    (folder) =>
      !layout.modulePath.includes(folder) && !folder.includes('fixtures') && holdsModules(tree, folder),
  );
  const config = found ?? hieraConfig;
  const [dataFolder] = existing((each) => each.dataFolder);
  const serverPaths = (config === undefined ? [] : dataFoldersIn(tree, config, layout.environment))
    .filter(
      (folder) => isAbsolutePath(folder) && (found === undefined || layout.serverFolders.includes(folder)),
    )
    .flatMap((folder): [string, string][] => {
      const root = setUps.find(({ serverRoot }) => serverRoot && folder.startsWith(serverRoot))?.serverRoot;
      const inside =
        root === undefined
          ? dataFolder
          : joinPath(layout.root, `.${folder.slice(root.replace(/\/$/, '').length)}`);
      // Public data must not pass for the private data beside it.
      return inside !== undefined && tree.kind(inside) && !/private|secret/.test(folder)
        ? [[folder, inside]]
        : [];
    });
  return {
    ...(hieraConfig !== undefined && { hieraConfig }),
    ...(manifest !== undefined && { manifest }),
    ...(modules.length > 0 &&
      !layout.modulePath.some(isAbsolutePath) && { modulePath: [...layout.modulePath, ...modules] }),
    ...(serverPaths.length > 0 && { serverPaths: Object.fromEntries(serverPaths) }),
  };
}
