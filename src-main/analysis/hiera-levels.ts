/** A codebase's own hierarchy, for no node in particular. */
import type { Place } from '../../src-shared/diagnostic';
import type { CompileSettings } from '../compiler/settings';
import {
  dataFolder,
  type DataFormat,
  expandGlob,
  formatOf,
  HieraError,
  INTERPOLATION,
  parseYaml,
  readConfig,
  readHieraOneConfig,
} from '../hiera';
import { placeOf, SourceFile } from '../language';
import { childOf, joinPath, type SourceTree } from '../source';
import { isHash } from '../values';

type HieraPlaces = Pick<
  CompileSettings,
  'environment' | 'environmentRoot' | 'globalHieraConfig' | 'serverPaths'
>;

export interface LevelOutline {
  /** A glob, with `*` for each variable. */
  readonly folder: string;
  /** With their variables, and their endings. */
  readonly paths: readonly string[];
  readonly builtIn: boolean;
  /** Of its files, if its backend is built in. */
  readonly format: DataFormat | undefined;
  /** As written. */
  readonly datadir: string;
  readonly place: Place;
}

/** A file that a level reads on a node whose variables have these values. */
export interface LevelFile {
  readonly file: string;
  readonly variables: ReadonlyMap<string, string>;
}

/** A file with a syntax error is searched for its version, so that it is still used, and reported by the compile. */
export function hieraVersionOf(text: string): number {
  const [document] = unlessAtFault(() => [parseYaml(new SourceFile('hiera.yaml', text))]);
  if (!document) return Number(/^\W?\s*["':]?version["']?\s*:\s*["']?(\d+)/m.exec(text)?.[1] ?? 3);
  const { value } = document;
  return (isHash(value) && Number(value.get('version') ?? value.get(':version'))) || 3;
}

const withWildcards = (text: string): string => text.replace(INTERPOLATION, '*');

/** The variables that a text interpolates, as written but for any leading `::`. */
export const variablesIn = (text: string): string[] =>
  [...text.matchAll(INTERPOLATION)].map(([, inside = '']) => inside.trim().replace(/^::/, ''));

/** Those of the environment and the global layer. A hiera.yaml with a fault has none; the compile reports it. */
export function hieraLevels(tree: SourceTree, places: HieraPlaces): LevelOutline[] {
  const own = childOf(places.environmentRoot, 'hiera.yaml');
  const configs = [...new Set([own, places.globalHieraConfig ?? own])].filter(
    (path) => tree.kind(path) === 'file',
  );
  return configs.flatMap((path) => unlessAtFault(() => levelsIn(tree, places, path)));
}

function levelsIn(tree: SourceTree, { environment, serverPaths }: HieraPlaces, path: string): LevelOutline[] {
  const config =
    hieraVersionOf(tree.readText(path) ?? '') > 3 ? readConfig(tree, path) : readHieraOneConfig(tree, path);
  return config.levels.map(({ datadir, locations, extension = '', backend, span }) => ({
    folder: dataFolder(
      { tree, serverPaths },
      config,
      withWildcards(datadir.replace(/%\{(::)?(server_facts\.)?environment\}/g, environment)),
    ),
    paths: (locations?.templates ?? []).map((template) =>
      template.endsWith(extension) ? template : template + extension,
    ),
    builtIn: formatOf(backend) !== undefined,
    format: formatOf(backend),
    datadir,
    place: span ? placeOf(span) : { file: path },
  }));
}

/** Every file that one path of a level can stand for. */
export function filesFor(tree: SourceTree, folder: string, path: string): LevelFile[] {
  const names = variablesIn(path);
  const pattern = path
    .split(/%\{[^}]*\}/)
    .map((fixed) => fixed.replace(/[^\w/]/g, (mark) => (mark === '*' ? '[^/]*' : `\\${mark}`)))
    .join('([^/]+)');
  const values = new RegExp(`(?:^|/)${pattern}$`);
  return unlessAtFault(() => expandGlob(tree, joinPath(folder, withWildcards(path)))).flatMap((file) => {
    const match = values.exec(file);
    return match ? { file, variables: new Map(names.map((name, at) => [name, match[at + 1] ?? ''])) } : [];
  });
}

function unlessAtFault<Item>(list: () => Item[]): Item[] {
  try {
    return list();
  } catch (error) {
    if (error instanceof HieraError) return [];
    throw error;
  }
}
