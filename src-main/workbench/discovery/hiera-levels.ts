import type { Layout } from '../../../src-shared/discovery';
import { readConfig, readHieraOneConfig } from '../../hiera/config';
import { HieraError } from '../../hiera/error';
import { dataFolder } from '../../hiera/locations';
import { formatOf } from '../../hiera/sources';
import { childOf } from '../../source/paths';
import type { SourceTree } from '../../source/source-tree';
import { hieraVersionOf } from './hiera-config';

/** A level of the codebase's own hierarchy, for no node in particular. */
export interface LevelOutline {
  /** A glob, with `*` for each variable. */
  readonly folder: string;
  /** With their variables, and their endings. */
  readonly paths: readonly string[];
  readonly builtIn: boolean;
}

export const withWildcards = (text: string): string => text.replace(/%\{.*?\}/g, '*');

/** Those of the environment and the global layer. A hiera.yaml with a fault has none; the compile reports it. */
export function hieraLevels(tree: SourceTree, layout: Layout): LevelOutline[] {
  const own = childOf(layout.environmentRoot, 'hiera.yaml');
  const configs = [...new Set([own, layout.globalHieraConfig ?? own])].filter(
    (path) => tree.kind(path) === 'file',
  );
  return configs.flatMap((path) => {
    try {
      return levelsIn(tree, layout, path);
    } catch (error) {
      if (error instanceof HieraError) return [];
      throw error;
    }
  });
}

function levelsIn(tree: SourceTree, { environment, serverPaths }: Layout, path: string): LevelOutline[] {
  const config =
    hieraVersionOf(tree.readText(path) ?? '') > 3 ? readConfig(tree, path) : readHieraOneConfig(tree, path);
  return config.levels.map(({ datadir, locations, extension = '', backend }) => ({
    folder: dataFolder(
      { tree, serverPaths },
      config,
      withWildcards(datadir.replace(/%\{(::)?environment\}/g, environment)),
    ),
    paths: (locations?.templates ?? []).map((template) => template + extension),
    builtIn: formatOf(backend) !== undefined,
  }));
}
