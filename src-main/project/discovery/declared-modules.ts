import { parsePlainPuppetfile, shortModuleName } from '../../modules';
import { callsIn } from '../../ruby/parse';
import { submodulePaths, baseName, childOf, parentOf, type SourceTree } from '../../source';
import { namespaceOf } from './folders';
import { fieldsOf, itemsOf, jsonIn, programIn } from './parsed';

/** The modules that the calls of one method name in a Ruby file. */
const namedBy = (method: string, ruby = ''): string[] =>
  callsIn(ruby, method)
    .flatMap(({ subject }) => subject ?? [])
    .map(shortModuleName);

const nameIn = ({ name }: Record<string, unknown>): string[] =>
  typeof name === 'string' ? [shortModuleName(name)] : [];

/** The name of the module at `folder`: from its main class or its metadata, or else its other classes or its folder. */
export function moduleNameAt(tree: SourceTree, folder: string): string {
  const definitions = programIn(tree, childOf(folder, 'manifests/init.pp'))?.definitions ?? [];
  const [name = namespaceOf(tree, folder) ?? baseName(folder)] = [
    ...definitions.flatMap((each) =>
      each.kind === 'class' || each.kind === 'define' ? each.name.split('::').slice(0, 1) : [],
    ),
    ...nameIn(jsonIn(tree, childOf(folder, 'metadata.json'))),
    ...namedBy('name', tree.readText(childOf(folder, 'Modulefile'))),
  ];
  return name;
}

export const moduleDependencies = (tree: SourceTree, folder: string): string[] => [
  ...itemsOf(jsonIn(tree, childOf(folder, 'metadata.json')).dependencies)
    .map(fieldsOf)
    .flatMap(nameIn),
  ...namedBy('dependency', tree.readText(childOf(folder, 'Modulefile'))),
];

export function puppetfileModules(tree: SourceTree, folder: string): string[] {
  const text = tree.readText(childOf(folder, 'Puppetfile')) ?? '';
  const declared = parsePlainPuppetfile(text)?.filter(({ name }) => name === 'mod');
  return (
    declared?.flatMap(({ args: [name] }) => (name ? shortModuleName(name.text) : [])) ?? namedBy('mod', text)
  );
}

export const submoduleNames = (tree: SourceTree, modulePath: readonly string[]): string[] =>
  submodulePaths(tree)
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
