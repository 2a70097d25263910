/** What is in the codebase, but no known node gets to. */
import type { UnusedItem } from '../../../src-shared/api/overview';
import type { Layout } from '../../../src-shared/discovery';
import { hieraLevels } from '../../analysis';
import { DIALECTS } from '../../compiler/settings';
import { expandGlob } from '../../hiera';
import { lineOf, parseManifest, SourceFile } from '../../language';
import { baseName, childOf, filesBelow, joinPath, parentOf, pathWithin } from '../../source';
import { mainManifests, moduleFolders, type Discovery } from '../../project';
import { answerKey, type Reach } from './reach-sets';
import { anchoredKeys, DATA_FORMATS, dataIn } from './data-references';
import type { Name, NameKind } from './reference';

export interface Candidate {
  readonly item: UnusedItem;
  /** Each way in which code can refer to it. */
  readonly names: readonly Name[];
  /** Where a definition ends. */
  readonly lastLine?: number;
  /** Why it is not safe to delete, even if nothing refers to it. */
  readonly kept?: string | undefined;
}

/** Reading these says nothing of whether a module is used. */
const DESCRIPTIONS = /(^|\/)(metadata\.json|hiera\.yaml|Modulefile)$/;
/** An agent loads the facts of every module, whatever the catalog holds. */
const FACT_FOLDERS = ['lib/facter', 'facts.d'];
/** What is started by a person or by Puppet's own settings, with no word of it in a manifest. */
const STARTED_ELSEWHERE = [
  ...['tasks', 'plans', 'lib/hiera', 'lib/augeas'],
  ...['reports', 'indirector', 'face', 'application', 'feature', 'transport'].map(
    (name) => `lib/puppet/${name}`,
  ),
];

export const moduleNameOf = ({ rootModule }: Layout, module: string): string =>
  rootModule?.path === module ? rootModule.name : baseName(module);

const namesOf = (kind: NameKind, ...texts: string[]): Name[] => texts.map((text) => ({ kind, text }));

/** The insides of third-party modules are listed only on request. */
export function outOfReach(discovery: Discovery, reach: Reach, thirdParty: boolean): Candidate[] {
  const { tree, layout } = discovery;
  const touched = new Set(
    [...reach.filesRead, ...reach.served].filter((path) => !DESCRIPTIONS.test(path)).flatMap(foldersAbove),
  );
  const isUsed = (module: string): boolean =>
    touched.has(module) || FACT_FOLDERS.some((folder) => tree.kind(childOf(module, folder)));
  const modules = moduleFolders(tree, layout);
  return [
    ...modules.filter((module) => !isUsed(module)).map((module) => wholeModule(discovery, module, reach)),
    ...modules
      .filter((module) => isUsed(module) && (thirdParty || reach.ownModules.has(module)))
      .flatMap((module) => insideModule(discovery, module, reach)),
    ...mainManifests(tree, layout).flatMap((file) => definitionsIn(discovery, file, reach)),
    ...data(discovery, reach),
  ];
}

/** With the path itself, and the root. */
function foldersAbove(path: string): string[] {
  return path === '' || path === '/' ? [path] : [path, ...foldersAbove(parentOf(path))];
}

const linkTargets = (file: string): Name[] => namesOf('link-target', ...foldersAbove(file));

/** A module is needed if anything in it is. */
function wholeModule(discovery: Discovery, module: string, reach: Reach): Candidate {
  const { tree, layout } = discovery;
  const name = moduleNameOf(layout, module);
  const library = childOf(module, 'lib');
  const plugins = filesBelow(tree, library).flatMap((file) => {
    const path = pathWithin(library, file) ?? file;
    const required = path.replace(/\.rb$/, '');
    // A provider is used through its type, as the default on some machine, or by its own name.
    const types = /^puppet\/(?:type|provider)\/(.*)/.exec(required)?.[1]?.split('/') ?? [];
    return [...namesOf('path', path, required), ...namesOf('type', ...types)];
  });
  const started = STARTED_ELSEWHERE.find((folder) => tree.kind(childOf(module, folder)));
  return {
    item: { kind: 'module', name, place: { file: module } },
    names: [
      ...namesOf('module', name),
      ...plugins,
      ...insideModule(discovery, module, reach).flatMap(({ names }) => names),
    ],
    kept: started && `What it has in ${started} is used without a catalog.`,
  };
}

function insideModule(discovery: Discovery, module: string, reach: Reach): Candidate[] {
  const prefix = moduleNameOf(discovery.layout, module);
  const below = (folder: string): { file: string; inner: string }[] =>
    filesBelow(discovery.tree, childOf(module, folder))
      .filter((file) => !baseName(file).startsWith('.'))
      .map((file) => ({ file, inner: pathWithin(childOf(module, folder), file) ?? file }));
  const unread = (folder: string): { file: string; inner: string }[] =>
    below(folder).filter(
      ({ file }) => !reach.filesRead.has(file) && !foldersAbove(file).some((path) => reach.served.has(path)),
    );

  const functions = (folder: string, namespace = ''): Candidate[] =>
    unread(folder).map(({ file, inner }) => {
      const stem = inner.replace(/\.\w+$/, '');
      const name = namespace + stem.replaceAll('/', '::');
      const required = namesOf('path', childOf(folder, stem).replace(/^lib\//, ''));
      return {
        item: { kind: 'function', name, place: { file } },
        names: [...namesOf('function', name), ...required, ...linkTargets(file)],
      };
    });
  const content = (kind: 'template' | 'file'): Candidate[] =>
    unread(`${kind}s`).map(({ file, inner }) => {
      // A folder can be served whole, or be the start of a longer name.
      const paths = foldersAbove(inner).flatMap((path) => [
        ...(path === '' ? [] : [`${prefix}/${path}`]),
        joinPath(prefix, `${kind}s`, path),
      ]);
      return {
        item: { kind, name: `${prefix}/${inner}`, place: { file } },
        names: [...namesOf('path', ...paths), ...linkTargets(file)],
      };
    });

  return [
    ...below('manifests')
      .filter(({ file }) => file.endsWith('.pp'))
      .flatMap(({ file }) => definitionsIn(discovery, file, reach)),
    ...functions('functions', `${prefix}::`),
    ...functions('lib/puppet/functions'),
    ...functions('lib/puppet/parser/functions'),
    ...content('template'),
    ...content('file'),
  ];
}

function definitionsIn({ tree, puppet }: Discovery, file: string, reach: Reach): Candidate[] {
  const source = new SourceFile(file, tree.readText(file) ?? '');
  const { definitions } = parseManifest(source, DIALECTS[puppet].grammar).program;
  return definitions.flatMap((definition) => {
    if (definition.kind !== 'class' && definition.kind !== 'define') return [];
    const name = definition.name.toLowerCase();
    if (reach.definitions.has(name)) return [];
    // Puppet 3 also looks for a name in each namespace around the code that uses it.
    const parts = name.split('::');
    const spellings = puppet === '3' ? parts.map((_, at) => parts.slice(at).join('::')) : [name];
    const holdsOthers = definitions.some(
      ({ start, end }) => start > definition.start && end <= definition.end,
    );
    return {
      item: { kind: definition.kind, name, place: { file, line: lineOf(definition) } },
      names: namesOf('class', ...spellings),
      lastLine: source.lineAt(definition.end),
      kept: holdsOthers ? 'Other definitions stand inside it.' : undefined,
    };
  });
}

function data(discovery: Discovery, reach: Reach): Candidate[] {
  const { tree, layout } = discovery;
  const levels = hieraLevels(tree, layout).filter(({ folder }) => folder !== layout.environmentRoot);
  const folderOf = new Map(
    levels.flatMap(({ folder }) =>
      expandGlob(tree, joinPath(folder, `**/*.{${[...DATA_FORMATS.keys()].join()}}`)).map((file) => [
        file,
        folder,
      ]),
    ),
  );
  const readAsData = new Set([...reach.answers].map((answer) => answer.slice(0, answer.indexOf('\0'))));
  const hasOwnBackend = levels.some(({ builtIn }) => !builtIn);
  return [...folderOf].flatMap(([file, folder]): Candidate[] => {
    if (!reach.filesRead.has(file)) {
      const names = [...namesOf('path', file, pathWithin(folder, file) ?? file), ...linkTargets(file)];
      return [{ item: { kind: 'hiera-file', name: file, place: { file } }, names }];
    }
    // A backend function does not say which file its answer came from.
    return keysIn(discovery, file, reach).filter(
      ({ item }) => !(item.overridden && hasOwnBackend && !readAsData.has(file)),
    );
  });
}

function keysIn({ tree }: Discovery, file: string, reach: Reach): Candidate[] {
  const data = dataIn(tree, file);
  if (!data) return [];
  const { entries, document } = data;
  const keys = entries.keys().map((name) => ({ name, span: document.keySpan(entries, name) }));
  const anchored = anchoredKeys(data);
  return keys.flatMap(({ name, span }): Candidate[] => {
    if (typeof name !== 'string' || name === 'lookup_options' || reach.answers.has(answerKey(file, name)))
      return [];
    const item: UnusedItem = { kind: 'hiera-key', name, place: { file, line: span && lineOf(span) } };
    if (reach.askedKeys.has(name))
      return [
        {
          item: { ...item, overridden: true },
          names: [],
          kept: 'It is looked up, but another level always answers.',
        },
      ];
    const kept = anchored.has(name) ? 'A YAML alias refers to its value.' : undefined;
    return [{ item, names: namesOf('key', name), kept }];
  });
}
