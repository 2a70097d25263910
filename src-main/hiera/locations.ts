import { isAbsolutePath, joinPath, leavesRoot, pathWithin } from '../source';
import { isArray, isHash, type Value } from '../values';
import type { Config, Level } from './config';
import { HieraError } from './error';
import { expandGlob } from './glob';
import type { HieraHost } from './host';

export interface Location {
  readonly kind: 'path' | 'uri';
  readonly text: string;
  /** As written in hiera.yaml. */
  readonly template: string;
  readonly exists: boolean;
}

/** Fills in the variables of a level's locations. */
export interface Expander {
  text(template: string, extra?: readonly [name: string, value: Value]): string;
  variable(dotted: string): Value;
}

/** The tree path that stands for a path on the server, by the longest folder that `serverPaths` names. */
export function treePathOf(serverPaths: HieraHost['serverPaths'], base: string, path: string): string {
  if (!isAbsolutePath(path)) return joinPath(base, path);
  const normal = joinPath(path);
  for (const folder of Object.keys(serverPaths).sort((a, b) => b.length - a.length)) {
    const rest = pathWithin(joinPath(folder), normal);
    if (rest !== undefined) return joinPath(serverPaths[folder] ?? '', rest);
  }
  return normal;
}

/** Before version 4 a relative folder starts from the working directory: the file's own, or the codebase. */
export function dataFolder(
  host: Pick<HieraHost, 'tree' | 'serverPaths'>,
  config: Config,
  datadir: string,
): string {
  const written = treePathOf(host.serverPaths, config.root, datadir);
  // A copy of the server's hiera.yaml does not lie where its relative folders start from.
  const folder = new Map(Object.entries(host.serverPaths)).get(written) ?? written;
  return config.version > 3 || host.tree.kind(folder) ? folder : treePathOf(host.serverPaths, '', datadir);
}

/** Whether the data is somewhere that Catwalk cannot see, as opposed to not there. */
export function isOutOfReach({ tree }: HieraHost, datadir: string, folder: string): boolean {
  return (
    tree.kind(folder) === undefined &&
    (isAbsolutePath(datadir) || leavesRoot(folder) || tree.obstacle(folder) !== undefined)
  );
}

/** Undefined for a level whose backend takes no location. */
export function locationsOf(
  host: HieraHost,
  level: Level,
  folder: string,
  expand: Expander,
): Location[] | undefined {
  if (!level.locations) return undefined;
  const { kind, templates } = level.locations;
  const inTree = (path: string): string => treePathOf(host.serverPaths, folder, path);
  const file = (template: string, path: string): Location => {
    const text = inTree(path.endsWith(level.extension ?? '') ? path : path + level.extension);
    return { kind: 'path', text, template, exists: host.tree.kind(text) !== undefined };
  };
  switch (kind) {
    case 'paths':
      return templates.map((template) => file(template, expand.text(template)));
    case 'globs':
      return templates.flatMap((template) =>
        expandGlob(host.tree, inTree(expand.text(template))).map((text) => ({
          kind: 'path',
          text,
          template,
          exists: true,
        })),
      );
    case 'uris':
      return templates.map((template) => ({
        kind: 'uri',
        text: expand.text(template),
        template,
        exists: true,
      }));
    case 'mapped_paths': {
      const [variable = '', name = '', template = ''] = templates;
      return mappedValues(variable, expand).map((value) =>
        file(template, expand.text(template, [name, value])),
      );
    }
  }
}

function mappedValues(variable: string, expand: Expander): readonly Value[] {
  const value = expand.variable(variable);
  if (value === null || value === '') return [];
  if (typeof value === 'string') return [value];
  if (isArray(value)) return value;
  if (isHash(value)) return value.entries();
  throw new HieraError('hiera-config', `mapped_paths needs '${variable}' to be an array or a string`);
}
