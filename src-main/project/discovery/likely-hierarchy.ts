/** Many codebases hold Hiera data, while its hiera.yaml is only on the server. The names of the files tell much of it. */
import type { Layout } from '../../../src-shared/discovery';
import { filesFor, hieraLevels } from '../../analysis';
import type { Program } from '../../language/ast';
import { baseName, childOf, filesBelow, parentOf, pathWithin, type SourceTree } from '../../source';
import { PLATFORMS } from '../facts/platforms';
import { filesIn, foldersIn, stemOf } from './folders';
import { NODE_FOLDER } from './nodes';
import { assignedName, literalText, syntaxIn } from './parsed';

const DATA_FOLDER = /^(hiera([_-]?data)?|data)$/;
const DATA_FILE = /\.(yaml|json)$/;
const FOR_TESTS = /^(spec|tests?|examples?|node_modules)$/;
const FOR_ALL_NODES = /^(common|globals?|defaults?|base|site|all)$/;

/** By the name of a folder, the most specific level first. Other folders come after the roles. */
const FOLDERS: readonly [folder: RegExp, variable: string][] = [
  [NODE_FOLDER, 'clientcert'],
  [/^roles?$/, 'role'],
  [/^domains?$/, 'domain'],
  [/^env(ironment)?s?$/, 'environment'],
  [/^(os|os_?famil(y|ies)|operatingsystems?|platforms?)$/, 'osfamily'],
];
const OTHER_FOLDERS = 1.5;

/** Puppet 8 no longer has the facts on the left. */
const STRUCTURED: Readonly<Record<string, string>> = {
  clientcert: 'trusted.certname',
  hostname: 'facts.networking.hostname',
  domain: 'facts.networking.domain',
  osfamily: 'facts.os.family',
  operatingsystem: 'facts.os.name',
  environment: 'environment',
};

interface Codebase {
  readonly tree: SourceTree;
  readonly layout: Layout;
  readonly puppet: string;
  mainCode(): readonly Program[];
}

const isFamily = (name: string): boolean => PLATFORMS.some(({ family }) => family === name);
const isSystem = (name: string): boolean => PLATFORMS.some((platform) => platform.name === name);

function dataFolderOf({ tree, layout }: Codebase): string | undefined {
  return [layout.environmentRoot, layout.root]
    .flatMap((folder) => foldersIn(tree, folder))
    .filter((folder) => DATA_FOLDER.test(baseName(folder)))
    .flatMap((folder) => [folder, childOf(folder, layout.environment)])
    .find((folder) => filesIn(tree, folder, DATA_FILE).some((file) => FOR_ALL_NODES.test(stemOf(file))));
}

/** Where most of a hierarchy's paths lead to files. Those that are nothing but variables fit anywhere. */
function folderFitting({ tree, layout }: Codebase, paths: readonly string[]): string | undefined {
  const telling = paths.filter((path) => /[a-z]/i.test(stemOf(path.replace(/%\{[^}]*\}|\//g, ''))));
  const inside = (folder: string): string[] =>
    foldersIn(tree, folder).filter(
      (each) => !layout.modulePath.includes(each) && !FOR_TESTS.test(baseName(each)),
    );
  const near = [
    ...new Set(['', layout.root, layout.environmentRoot].flatMap((top) => [top, ...inside(top)])),
  ];
  const scored = [...near, ...near.flatMap(inside)].map((folder) => ({
    folder,
    score: telling.filter((path) => filesFor(tree, folder, path).length > 0).length,
  }));
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.folder;
}

/** Paths without endings. */
function levelsIn(codebase: Codebase, folder: string, hasOldFacts: boolean): string[] {
  const { tree, layout } = codebase;
  const assignments = codebase
    .mainCode()
    .flatMap(syntaxIn)
    .flatMap((node) => {
      const name = assignedName(node);
      return name !== undefined && node.kind === 'assignment' ? { name, text: literalText(node.value) } : [];
    });
  const interpolated = (name: string): string => {
    if (assignments.some((each) => each.name === name)) return `%{${name}}`;
    return hasOldFacts ? `%{::${name}}` : `%{${STRUCTURED[name] ?? `facts.${name}`}}`;
  };
  const stemsIn = (inner: string): string[] => filesIn(tree, inner, DATA_FILE).map(stemOf);

  const inner = [
    ...new Set(
      filesBelow(tree, folder)
        .filter((file) => DATA_FILE.test(file))
        .map(parentOf),
    ),
  ];
  const byFolder = inner.flatMap((each) => {
    const path = pathWithin(folder, each) ?? '';
    const [name = ''] = path.split('/');
    if (!/^\w+$/.test(name) || name === 'modules') return [];
    const known = FOLDERS.findIndex(([pattern]) => pattern.test(name));
    const variable = FOLDERS[known]?.[1] ?? name.replace(/s$/, '');
    const stems = stemsIn(each);
    const variables = [
      ...(variable === 'osfamily' && !stems.every(isFamily) ? ['operatingsystem'] : []),
      variable,
      ...(variable === 'clientcert' && stems.some((stem) => !stem.includes('.')) ? ['hostname'] : []),
    ];
    return variables.map((one) => ({
      rank: known < 0 ? OTHER_FOLDERS : known,
      path: `${path}/${interpolated(one)}`,
    }));
  });

  const stems = stemsIn(folder);
  const chosen = stems.filter((stem) => !FOR_ALL_NODES.test(stem));
  const atTop = [
    ...(chosen.length > 0 ? ['clientcert'] : []),
    ...assignments.filter(({ text }) => text !== undefined && chosen.includes(text)).map(({ name }) => name),
    ...(chosen.includes(layout.environment) ? ['environment'] : []),
    ...(chosen.some((stem) => isSystem(stem) && !isFamily(stem)) ? ['operatingsystem'] : []),
    ...(chosen.some(isFamily) ? ['osfamily'] : []),
  ];
  return [
    ...byFolder.sort((a, b) => a.rank - b.rank).map(({ path }) => path),
    ...new Set(atTop.map(interpolated)),
    ...stems.filter((stem) => FOR_ALL_NODES.test(stem)),
  ];
}

/** The text of a hiera.yaml, to be kept in `LIKELY_HIERA_FILE`. Undefined if Hiera finds data without it, or there is none. */
export function likelyHieraConfig(codebase: Codebase): string | undefined {
  const { tree, layout, puppet } = codebase;
  const levels = hieraLevels(tree, layout);
  const findsData = levels.some(
    (level) =>
      !level.datadir.startsWith('%{') &&
      level.paths.some((path) => filesFor(tree, level.folder, path).length > 0),
  );
  const isOwnLayer = tree.kind(childOf(layout.environmentRoot, 'hiera.yaml')) && !layout.globalHieraConfig;
  if (findsData || isOwnLayer || layout.rootModule) return undefined;
  const withEndings = levels.flatMap(({ paths }) => paths);
  const folder = folderFitting(codebase, withEndings) ?? dataFolderOf(codebase);
  if (folder === undefined) return undefined;

  const isOld = Number(puppet) < 5;
  // A copy of the server's file may have the right levels, and a datadir that leads nowhere here.
  const written = withEndings.map((path) => path.replace(/\.(e?yaml|json)$/, ''));
  const paths = written.length > 0 ? [...new Set(written)] : levelsIn(codebase, folder, isOld);
  const isJson = filesBelow(tree, folder).every((file) => !file.endsWith('.yaml'));
  const format = isJson ? 'json' : 'yaml';
  const datadir = JSON.stringify(`../${folder}`);
  const lines = isOld
    ? [`:backends: [${format}]`, `:${format}:`, `  :datadir: ${datadir}`, ':hierarchy:']
    : [
        'version: 5',
        'hierarchy:',
        '  - name: data',
        `    datadir: ${datadir}`,
        `    data_hash: ${format}_data`,
        '    paths:',
      ];
  const items = paths.map((path) =>
    isOld ? `  - ${JSON.stringify(path)}` : `      - ${JSON.stringify(`${path}.${format}`)}`,
  );
  return ["# A guess by `catwalk init` at the server's hiera.yaml.", ...lines, ...items, ''].join('\n');
}
