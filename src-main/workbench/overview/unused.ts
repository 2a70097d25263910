import { UNUSED_KINDS, type UnusedItem } from '../../../src-shared/api/overview';
import { DIALECTS } from '../../compiler/dialects/dialect';
import { readDataFile, type DataFormat } from '../../hiera/data-file';
import { HieraError } from '../../hiera/error';
import { expandGlob } from '../../hiera/glob';
import { parseManifest } from '../../language/parse';
import { lineOf, SourceFile } from '../../language/span';
import { baseName, childOf, joinPath, parentOf, pathWithin } from '../../source/paths';
import { filesBelow } from '../../source/walk';
import { hieraLevels } from '../../analysis/hiera-levels';
import type { Discovery } from '../discovery';
import { mainManifests, moduleFolders } from '../discovery/code-sample';
import { answerKey, type Reach } from './reach-sets';

/** Reading these says nothing of whether a module is used. */
const DESCRIPTIONS = /(^|\/)(metadata\.json|hiera\.yaml|Modulefile)$/;

/** What is in the codebase but out of `reach`. The insides of third-party modules are listed only on request. */
export function findUnused(discovery: Discovery, reach: Reach, thirdParty: boolean): UnusedItem[] {
  const { tree, layout } = discovery;
  const touched = new Set(
    [...reach.filesRead, ...reach.served].filter((path) => !DESCRIPTIONS.test(path)).flatMap(foldersAbove),
  );
  // An agent loads the facts of every module, whatever the catalog holds.
  const isUsed = (module: string): boolean =>
    touched.has(module) || tree.kind(childOf(module, 'lib/facter')) !== undefined;
  const modules = moduleFolders(tree, layout);
  const items = [
    ...modules
      .filter((module) => !isUsed(module))
      .map((module): UnusedItem => ({ kind: 'module', name: baseName(module), place: { file: module } })),
    ...modules
      .filter((module) => isUsed(module) && (thirdParty || reach.ownModules.has(module)))
      .flatMap((module) => unusedInModule(discovery, module, reach)),
    ...mainManifests(tree, layout).flatMap((file) => unusedDefinitions(discovery, file, reach)),
    ...unusedData(discovery, reach),
  ];
  return items.sort((a, b) => UNUSED_KINDS.indexOf(a.kind) - UNUSED_KINDS.indexOf(b.kind));
}

/** With the path itself, and the root. */
function foldersAbove(path: string): string[] {
  return path === '' || path === '/' ? [path] : [path, ...foldersAbove(parentOf(path))];
}

function unusedInModule(discovery: Discovery, module: string, reach: Reach): UnusedItem[] {
  const below = (folder: string): string[] =>
    filesBelow(discovery.tree, childOf(module, folder)).filter((file) => !baseName(file).startsWith('.'));
  const prefix =
    discovery.layout.rootModule?.path === module ? discovery.layout.rootModule.name : baseName(module);
  const unread = (
    kind: UnusedItem['kind'],
    folder: string,
    nameOf: (inner: string) => string,
  ): UnusedItem[] =>
    below(folder)
      .filter(
        (file) => !reach.filesRead.has(file) && !foldersAbove(file).some((path) => reach.served.has(path)),
      )
      .map((file) => ({
        kind,
        name: nameOf(pathWithin(childOf(module, folder), file) ?? file),
        place: { file },
      }));
  const functionName = (inner: string): string => inner.replace(/\.\w+$/, '').replaceAll('/', '::');
  return [
    ...below('manifests')
      .filter((file) => file.endsWith('.pp'))
      .flatMap((file) => unusedDefinitions(discovery, file, reach)),
    ...unread('function', 'functions', (inner) => `${prefix}::${functionName(inner)}`),
    ...unread('function', 'lib/puppet/functions', functionName),
    ...unread('function', 'lib/puppet/parser/functions', functionName),
    ...unread('template', 'templates', (inner) => `${prefix}/${inner}`),
    ...unread('file', 'files', (inner) => `${prefix}/${inner}`),
  ];
}

function unusedDefinitions({ tree, puppet }: Discovery, file: string, reach: Reach): UnusedItem[] {
  const { definitions } = parseManifest(
    new SourceFile(file, tree.readText(file) ?? ''),
    DIALECTS[puppet].grammar,
  ).program;
  return definitions.flatMap((definition) => {
    if (definition.kind !== 'class' && definition.kind !== 'define') return [];
    const name = definition.name.toLowerCase();
    return reach.definitions.has(name)
      ? []
      : { kind: definition.kind, name, place: { file, line: lineOf(definition) } };
  });
}

const FORMATS = new Map<string, DataFormat>([
  ['yaml', 'yaml'],
  ['yml', 'yaml'],
  ['eyaml', 'yaml'],
  ['json', 'json'],
  ['conf', 'hocon'],
]);

function unusedData({ tree, layout }: Discovery, reach: Reach): UnusedItem[] {
  const levels = hieraLevels(tree, layout).filter(({ folder }) => folder !== layout.environmentRoot);
  const files = new Set(
    levels.flatMap(({ folder }) =>
      expandGlob(tree, joinPath(folder, `**/*.{${[...FORMATS.keys()].join()}}`)),
    ),
  );
  const readAsData = new Set([...reach.answers].map((answer) => answer.slice(0, answer.indexOf('\0'))));
  const hasOwnBackend = levels.some(({ builtIn }) => !builtIn);
  return [...files].flatMap((file): UnusedItem[] => {
    if (!reach.filesRead.has(file)) return [{ kind: 'hiera-file', name: file, place: { file } }];
    return keysIn(file).flatMap(({ name, line }): UnusedItem[] => {
      if (name === 'lookup_options' || reach.answers.has(answerKey(file, name))) return [];
      if (!reach.askedKeys.has(name)) return [{ kind: 'hiera-key', name, place: { file, line } }];
      // A backend function does not say which file its answer came from.
      return hasOwnBackend && !readAsData.has(file)
        ? []
        : [{ kind: 'hiera-key', name, place: { file, line }, overridden: true }];
    });
  });

  function keysIn(file: string): { name: string; line: number | undefined }[] {
    try {
      const { entries, document } = readDataFile(tree, file, FORMATS.get(file.replace(/.*\./, '')) ?? 'yaml');
      return entries.keys().flatMap((name) => {
        const span = document.keySpan(entries, name);
        return typeof name === 'string' ? { name, line: span && lineOf(span) } : [];
      });
    } catch (error) {
      if (error instanceof HieraError) return [];
      throw error;
    }
  }
}
