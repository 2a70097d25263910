/** Test Kitchen with its Puppet provisioner. */
import { isObject, type JsonObject } from '../../../src-shared/settings';
import { baseName, savedText, type SourceTree } from '../../source';
import { hashIn, hashOf, listOf, textsOf } from './reading';
import type { SetUp } from './set-up';

export const isKitchenFile = (path: string): boolean =>
  /^\.?kitchen([.-][\w.-]+)?\.ya?ml$/.test(baseName(path));

/** Kitchen runs the file as ERB first. Here its tags are left out, with whatever they would print. */
export const kitchenIn = (tree: SourceTree, file: string): JsonObject =>
  hashIn(file, savedText(tree.readBytes(file)).replace(/<%[^]*?%>/g, ''));

const provisionersOf = (kitchen: JsonObject): JsonObject[] =>
  [kitchen, ...listOf(kitchen.platforms), ...listOf(kitchen.suites)].map((each) =>
    hashOf(hashOf(each).provisioner),
  );

/** The Hiera data that Kitchen writes on the test machine. */
export function kitchenData(kitchen: JsonObject): JsonObject {
  const files = provisionersOf(kitchen)
    .flatMap(({ hiera_writer_files: written }) => listOf(written))
    .flatMap((each) => Object.values(hashOf(each)));
  return Object.fromEntries(files.reverse().flatMap((data) => Object.entries(hashOf(data))));
}

export function kitchenSetUp(tree: SourceTree, file: string): SetUp {
  const kitchen = kitchenIn(tree, file);
  const common = hashOf(kitchen.provisioner);
  const platforms = listOf(kitchen.platforms).map(hashOf);
  const names = platforms.flatMap(({ name }) => textsOf(name));
  const includedBy = ({ provisioner }: JsonObject): string[] =>
    textsOf(hashOf(provisioner).custom_options).flatMap(
      (options) => /\binclude\s+([\w:]+)/.exec(options)?.[1] ?? [],
    );
  const pairs = (entry: JsonObject, on: string[]): [string, string][] =>
    includedBy(entry).flatMap((className) => on.map((platform): [string, string] => [className, platform]));
  const [folder = 'manifests'] = textsOf(common.manifests_path);
  return {
    file,
    facts: provisionersOf(kitchen)
      .map(({ custom_facts: facts }) => facts)
      .filter(isObject),
    platforms: names,
    matrix: [
      ...platforms.flatMap((platform) => pairs(platform, textsOf(platform.name))),
      ...listOf(kitchen.suites)
        .map(hashOf)
        .flatMap((suite) => pairs(suite, suite.includes ? textsOf(suite.includes) : names)),
    ],
    hieraConfig: textsOf(common.hiera_config_path)[0],
    dataFolder: textsOf(common.hiera_data_path)[0],
    modulePath: textsOf(common.modules_path).flatMap((path) => path.split(':')),
    manifest: textsOf(common.manifest).map((name) => `${folder}/${name}`)[0],
  };
}
