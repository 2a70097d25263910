import { shortModuleName } from '../../modules/metadata';
import { baseName, childOf, joinPath, parentOf } from '../../source/paths';
import type { SourceTree } from '../../source/source-tree';
import { namespaceOf } from './folders';

const captures = (text: string | undefined, pattern: RegExp): string[] =>
  [...(text ?? '').matchAll(pattern)].map((match) => match[1] ?? '');

/** The name of the module at `folder`: from its main class or its metadata, or else its other classes or its folder. */
export function moduleNameAt(tree: SourceTree, folder: string): string {
  const read = (name: string): string | undefined => tree.readText(childOf(folder, name));
  const [name = namespaceOf(tree, folder) ?? baseName(folder)] = [
    ...captures(read('manifests/init.pp'), /^\s*(?:class|define)\s+([a-z][\w-]*)/gm),
    ...captures(read('metadata.json')?.replace(/\[[^]*?\]/g, ''), /"name"\s*:\s*"([^"]+)"/g).map(
      shortModuleName,
    ),
    ...captures(read('Modulefile'), /^\s*name\s+['"]([^'"]+)/gm).map(shortModuleName),
  ];
  return name;
}

export function moduleDependencies(tree: SourceTree, folder: string): string[] {
  const read = (name: string): string | undefined => tree.readText(childOf(folder, name));
  const [dependencies] = captures(read('metadata.json'), /"dependencies"\s*:\s*\[([^\]]*)/g);
  return [
    ...captures(dependencies, /"name"\s*:\s*"([^"]+)"/g),
    ...captures(read('Modulefile'), /^\s*dependency\s+['"]([^'"]+)/gm),
  ].map(shortModuleName);
}

export const puppetfileModules = (tree: SourceTree, folder: string): string[] =>
  captures(tree.readText(childOf(folder, 'Puppetfile')), /^\s*mod[\s(]+['"]([^'"]+)['"]/gm).map(
    shortModuleName,
  );

export const submoduleNames = (tree: SourceTree, modulePath: readonly string[]): string[] =>
  captures(tree.readText('.gitmodules'), /^\s*path\s*=\s*(.*\S)/gm)
    .map((path) => joinPath(path))
    .filter((path) => modulePath.includes(parentOf(path)))
    .map(baseName);

/** Those of `names` that no folder of the path holds. A submodule that was never fetched is an empty folder. */
export function absentModules(
  tree: SourceTree,
  modulePath: readonly string[],
  names: readonly string[],
): string[] {
  const isAtHand = (name: string): boolean =>
    modulePath.some((folder) => tree.list(childOf(folder, name))?.length);
  return [...new Set(names)].filter((name) => !isAtHand(name)).sort();
}
