/** A codebase's tests have to get its code compiling too, so its authors have often answered the same questions. */
import { append } from '../../../src-shared/collections';
import type { Json } from '../../../src-shared/catalog';
import type { Layout } from '../../../src-shared/discovery';
import { baseName, childOf, pathWithin, type SourceTree } from '../../source';
import { moduleFolders } from '../discovery/code-sample';
import { filesIn, foldersIn } from '../discovery/folders';
import { isKitchenFile, kitchenSetUp } from './kitchen';
import { isOnceoverFile, onceoverSetUp } from './onceover';
import { rubySetUp } from './ruby-files';
import type { SetUp } from './set-up';

export interface TestSetUps {
  readonly setUps: readonly SetUp[];
  /** Each value that any of them gives a fact. */
  readonly facts: ReadonlyMap<string, readonly Json[]>;
  /** Files that may hold dummy secrets or test data, the likeliest first. */
  readonly dataFiles: readonly string[];
  /** Such as `hiera.yaml.example`. */
  readonly exampleConfigs: readonly string[];
}

const MAX_DEPTH = 5;
const MAX_SPECS = 60;
const NOT_SEARCHED = /^(node_modules|vendor|modules|\.git|facts|factsets|docs?)$/;
const RUBY_SET_UP = /^(Vagrantfile|spec_helper\w*\.rb|\.octocatalog-diff\.cfg\.rb)$/;
const EXAMPLE = /[._-](example|sample|dist|template|tmpl|default)s?(\.e?ya?ml)?$|(^|\/)(example|sample)[._-]/;
const FOR_TESTS = /(^|[/._-])(dummy|fake|mock|spec|tests?|testing|fixtures|vagrant|kitchen|ci)([/._-]|$)/;

/** All outside the modules, and the tests of those modules that put the others together. */
function filesAroundCode(tree: SourceTree, layout: Layout): string[] {
  const below = (folder: string, depth: number): string[] => {
    const entries = (tree.list(folder) ?? []).filter(({ name }) => /^\.kitchen\w/.test(name));
    const folders = [
      ...foldersIn(tree, folder),
      ...entries.filter(({ kind }) => kind === 'directory').map(({ name }) => childOf(folder, name)),
    ].filter((path) => !NOT_SEARCHED.test(baseName(path)) && !layout.modulePath.includes(path));
    const inner = depth < MAX_DEPTH ? folders.flatMap((path) => below(path, depth + 1)) : [];
    return [...filesIn(tree, folder, /./), ...inner];
  };
  const siteModules = moduleFolders(tree, layout).filter((path) => /role|profile/.test(baseName(path)));
  return [...new Set([...below('', 0), ...siteModules.flatMap((path) => below(childOf(path, 'spec'), 2))])];
}

export function testSetUps(tree: SourceTree, layout: Layout, roles: readonly string[]): TestSetUps {
  const isInOtherEnvironment = (path: string): boolean =>
    pathWithin(childOf(layout.root, 'environments'), path) !== undefined &&
    layout.environmentRoot !== layout.root &&
    pathWithin(layout.environmentRoot, path) === undefined;
  const files = filesAroundCode(tree, layout).filter((path) => !isInOtherEnvironment(path));
  const named = (pattern: RegExp): string[] => files.filter((path) => pattern.test(baseName(path)));
  const setUps = [
    ...files.filter(isOnceoverFile).map((file) => onceoverSetUp(tree, file, roles)),
    ...files.filter(isKitchenFile).map((file) => kitchenSetUp(tree, file)),
    ...[...named(RUBY_SET_UP), ...named(/_spec\.rb$/).slice(0, MAX_SPECS)].map((file) =>
      rubySetUp(tree, file),
    ),
  ];
  const facts = new Map<string, Json[]>();
  for (const [name, value] of setUps.flatMap((each) => each.facts ?? []).flatMap(Object.entries<Json>))
    if (value !== null && value !== '') append(facts, name, value);
  const yaml = named(/\.(e?ya?ml)(\.\w+)?$/);
  const isConfig = (path: string): boolean => /^hiera[._-]/.test(baseName(path));
  const data = yaml.filter((path) => !isConfig(path));
  return {
    setUps,
    facts,
    dataFiles: [
      ...new Set([
        ...data.filter((path) => EXAMPLE.test(path)),
        ...data.filter((path) => FOR_TESTS.test(path) && /hiera|data|secret|private|credential/.test(path)),
        ...files.filter(isKitchenFile),
      ]),
    ],
    exampleConfigs: yaml.filter((path) => isConfig(path) && EXAMPLE.test(path)),
  };
}
