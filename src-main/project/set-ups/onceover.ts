/** Onceover's table of roles and factsets, and its mocks of functions. */
import type { Json } from '../../../src-shared/catalog';
import { isObject, type JsonObject } from '../../../src-shared/settings';
import { baseName, childOf, parentOf, savedText, type SourceTree } from '../../source';
import { matchRegex } from '../../values';
import { attempt } from '../../storage/disk-errors';
import { hashIn, hashOf, listOf, textsOf } from './reading';
import type { SetUp } from './set-up';

export const isOnceoverFile = (path: string): boolean =>
  /^(onceover|controlrepo)\.yaml$/.test(baseName(path));

/** A list, a group's name or a hash of `include` and `exclude`, any of which may hold the others. */
function membersOf(list: Json | undefined, groups: JsonObject, known: readonly string[]): string[] {
  if (isObject(list)) {
    const excluded = membersOf(list.exclude, groups, known);
    return membersOf(list.include, groups, known).filter((name) => !excluded.includes(name));
  }
  return textsOf(list).flatMap((name) => {
    const { [name]: group, ...others } = groups;
    if (Object.hasOwn(groups, name)) return membersOf(group, others, known);
    const [, pattern] = /^\/(.+)\/$/.exec(name) ?? [];
    return pattern === undefined ? name : known.filter((each) => attempt(() => matchRegex(pattern, each)));
  });
}

/** `roles` are what a regular expression among the classes may stand for. */
export function onceoverSetUp(tree: SourceTree, file: string, roles: readonly string[]): SetUp {
  const config = hashIn(file, savedText(tree.readBytes(file)));
  const nodes = listOf(config.nodes).flatMap((node) => (isObject(node) ? Object.keys(node) : textsOf(node)));
  const classGroups = { ...hashOf(config.class_groups), all_classes: config.classes ?? [] };
  const nodeGroups = { ...hashOf(config.node_groups), all_nodes: nodes };
  const beside = (name: string): string | undefined =>
    [childOf(parentOf(file), name)].find((path) => tree.kind(path) === 'file');
  const factsOf = (name: string): string => beside(`factsets/${name}.json`) ?? name;
  const tests = listOf(config.test_matrix).flatMap((test) => Object.entries(hashOf(test)));
  const mocks = Object.entries(hashOf(config.functions));
  return {
    file,
    platforms: nodes,
    matrix: tests.flatMap(([group, test]) =>
      membersOf(hashOf(test).classes, classGroups, roles).flatMap((className) =>
        membersOf(group, nodeGroups, nodes).map((node) => [className, factsOf(node)] as const),
      ),
    ),
    functions: Object.fromEntries(mocks.map(([name, mock]) => [name, hashOf(mock).returns ?? null])),
    hieraConfig: beside('hiera.yaml'),
  };
}
