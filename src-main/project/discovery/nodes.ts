/** Where the names of nodes come from, when there are no facts files to give them. */
import { uniqueBy } from '../../../src-shared/collections';
import type { KnownNode, Layout } from '../../../src-shared/discovery';
import { importStubKey, type JsonObject } from '../../../src-shared/settings';
import { filesFor, hieraLevels } from '../../analysis';
import { parseFile } from '../../compiler/loading';
import { expandGlob, nameMatcher } from '../../hiera';
import type { NodeMatch, Program } from '../../language/ast';
import { placeOf, type Grammar } from '../../language';
import { baseName, childOf, filesBelow, joinPath, parentOf, pathWithin, type SourceTree } from '../../source';
import { regexpOfLiteral, type Regex } from '../../values';
import { mainManifests, moduleFolders } from './code-sample';
import { isFolder, stemOf } from './folders';
import { calledName, programIn, syntaxIn } from './parsed';
import { sampleNamesFor } from './sample-name';

export const DEFAULT_NODE = 'default.example.com';

export interface NodeDefinitions {
  readonly nodes: readonly KnownNode[];
  readonly patterns: readonly Regex[];
  /** The names and regular expressions that are meant for machines, in Puppet's order. */
  readonly matches: readonly NodeMatch[];
  /** Whether `node default` is there and does nothing. */
  readonly hasBareDefault: boolean;
  /** The main manifests, and what they import. */
  readonly files: readonly string[];
  /** The imports that match no file and have no stub, each with the path where that file would be. */
  readonly absentImports: ReadonlyMap<string, string>;
  /** Whether any name at all finds its way into the code. */
  readonly acceptsAnyName: boolean;
}

export function nodeDefinitions(
  tree: SourceTree,
  layout: Layout,
  grammar: Grammar,
  stubs: JsonObject,
): NodeDefinitions {
  const absentImports = new Map<string, string>();
  const matches: NodeMatch[] = [];
  const parents = new Set<string>();
  let hasBareDefault = false;
  const files = new Set(mainManifests(tree, layout));
  for (const file of files) {
    const { definitions = [], imports = [] } = parseFile(tree, file, 'manifest', grammar)?.program ?? {};
    for (const definition of definitions) {
      if (definition.kind !== 'node') continue;
      matches.push(...definition.matches);
      if (definition.parent) parents.add(nameIn(definition.parent));
      else if (definition.body.statements.length === 0)
        hasBareDefault ||= definition.matches.some((match) => nameIn(match) === 'default');
    }
    for (const { value } of imports.flatMap(({ patterns }) => patterns)) {
      const [module = '', ...rest] = value.split('/');
      const inModule = layout.modulePath.map((folder) => joinPath(folder, module, 'manifests', ...rest));
      const found = [...(rest.length > 0 ? inModule : []), joinPath(parentOf(file), value)]
        .map((pattern) => expandGlob(tree, `${pattern}{,.pp}`).filter((path) => path.endsWith('.pp')))
        .find(({ length }) => length > 0);
      const stub = stubs[importStubKey(value)];
      const isModule = layout.modulePath.some((folder) =>
        tree.kind(joinPath(folder, module, 'manifests/init.pp')),
      );
      if (!found && !isModule && stub === undefined)
        absentImports.set(value, joinPath(parentOf(file), value));
      for (const path of found ?? (typeof stub === 'string' ? [joinPath(stub)] : [])) files.add(path);
    }
  }
  // A definition such as `basenode` is only there to be inherited.
  const real = matches.filter((match) => !parents.has(nameIn(match)) || nameIn(match).includes('.'));
  return {
    nodes: real.flatMap(nodeFor),
    matches: real.filter((match) => nameIn(match) !== 'default'),
    hasBareDefault,
    files: [...files],
    absentImports,
    patterns: matches.flatMap((match) => (match.kind === 'regex' ? [regexpOfLiteral(match)] : [])),
    acceptsAnyName: matches.length === 0 || matches.some((match) => nameIn(match) === 'default'),
  };
}

export const nameIn = (match: NodeMatch): string =>
  match.kind === 'regex'
    ? `/${match.pattern}/`
    : match.kind === 'default'
      ? 'default'
      : match.value.toLowerCase();

function nodeFor(match: NodeMatch): KnownNode[] {
  const { file, line, column } = placeOf(match);
  const place = { file, line, column };
  if (nameIn(match) === 'default') return [{ name: DEFAULT_NODE, origin: 'default', place }];
  if (match.kind !== 'regex') return [{ name: nameIn(match), origin: 'definition', place }];
  return sampleNamesFor(match.pattern).map((name) => ({ name, origin: 'pattern', place }));
}

const NODE_VARIABLE =
  /%\{(?:::)?(?:trusted\.certname|(?:facts\.)?(?:networking\.)?(?:clientcert|fqdn|certname|hostname)|trusted\.hostname)\}/;

export const NODE_FOLDER = /^(nodes?|hosts?|hostnames?|fqdns?|certnames?|certs|clientcerts?|clients)$/;
/** A site's own variable for the name, such as `verified_host`. */
const OWN_NODE_VARIABLE = /%\{[\w:]*(host|node|name|fqdn)\}/;
const FULL_NAME = /^[\w-]+(\.[\w-]+)+\.[a-z]+$/;

/** The nodes that have a Hiera file of their own. A file named for a host, not a certname, gives that short name. */
export function nodesWithData(tree: SourceTree, layout: Layout): KnownNode[] {
  const filesOf = (folder: string, path: string): string[] => {
    const isNamedBy = (variable: RegExp): boolean => /^\.\w+$/.test(baseName(path).replace(variable, ''));
    const isInNodeFolder = [baseName(folder), ...path.split('/')].some((name) => NODE_FOLDER.test(name));
    if (!isNamedBy(NODE_VARIABLE) && !(isInNodeFolder && isNamedBy(OWN_NODE_VARIABLE))) return [];
    // In a folder that other levels share, only a full name can be told from common.yaml and its kin.
    const isApart = isInNodeFolder || /^[^%].*\//.test(path);
    return filesFor(tree, folder, path)
      .map(({ file }) => file)
      .filter((file) => isApart || FULL_NAME.test(stemOf(file)));
  };
  return hieraLevels(tree, layout)
    .flatMap(({ folder, paths }) => paths.flatMap((path) => filesOf(folder, path)))
    .filter((file) => !/\s/.test(baseName(file)))
    .map((file) => ({ name: stemOf(file), origin: 'hiera', place: { file } }));
}

function isPublicClass(program: Program | undefined): boolean {
  if (!program?.definitions.some(({ kind }) => kind === 'class')) return false;
  const comments = program.comments.map(({ start, end }) => program.source.text.slice(start, end));
  return (
    !comments.some((comment) => comment.includes('@api private')) &&
    !syntaxIn(program).some((node) => calledName(node) === 'assert_private')
  );
}

function classesOf(
  tree: SourceTree,
  name: string,
  folder: string,
  isWanted = (inner: string): boolean => inner !== 'params',
): KnownNode[] {
  const manifests = childOf(folder, 'manifests');
  return filesBelow(tree, manifests).flatMap((file): KnownNode[] => {
    const inner = (pathWithin(manifests, file) ?? '').replace(/\.pp$/, '');
    if (!file.endsWith('.pp') || !isWanted(inner) || !isPublicClass(programIn(tree, file))) return [];
    return [{ name: classNameOf(name, inner), origin: 'class', place: { file } }];
  });
}

const classNameOf = (module: string, inner: string): string =>
  inner === 'init' ? module : `${module}::${inner.replaceAll('/', '::')}`;

/** Those that lie in no file of their own: in the main manifests, or together in the init.pp of a module of roles. */
export function classesWithoutFile(
  tree: SourceTree,
  layout: Layout,
  mainCode: readonly Program[],
): KnownNode[] {
  const inModules = moduleFolders(tree, layout)
    .filter(isModuleOfRoles)
    .flatMap((folder) => programIn(tree, childOf(folder, 'manifests/init.pp')) ?? []);
  return [...mainCode, ...inModules].flatMap(({ definitions, source }) =>
    definitions.flatMap((each): KnownNode[] =>
      each.kind === 'class' ? [{ name: each.name, origin: 'class', place: { file: source.path } }] : [],
    ),
  );
}

/** `*` stands for any part of a name. */
export function classesMatching(tree: SourceTree, layout: Layout, pattern: string): KnownNode[] {
  const [fits, moduleFits] = [nameMatcher(pattern), nameMatcher(pattern.replace(/::.*/, ''))];
  const folders = uniqueBy(moduleFolders(tree, layout), baseName);
  return folders.flatMap((folder) => {
    const module = baseName(folder);
    const isWanted = (inner: string): boolean =>
      baseName(inner) !== 'params' && fits.test(classNameOf(module, inner));
    return moduleFits.test(module) ? classesOf(tree, module, folder, isWanted) : [];
  });
}

const isModuleOfRoles = (folder: string): boolean => /^(\w+_)?roles?$/.test(baseName(folder));

const isPackaged = (tree: SourceTree, folder: string): boolean =>
  ['metadata.json', 'Modulefile'].some((name) => tree.kind(childOf(folder, name)));

/** `role::web`, `site_roles::web`, `site::roles::web` or `role_web`. */
export function roleClasses(tree: SourceTree, layout: Layout): KnownNode[] {
  const folders = uniqueBy(moduleFolders(tree, layout), baseName);
  const hasModuleOfRoles = folders.some(isModuleOfRoles);
  const rolesIn = (folder: string): string[] =>
    ['role', 'roles'].filter((name) => isFolder(tree, folder, `manifests/${name}`));
  const homes = folders.filter(
    (folder) => /role|profile/.test(baseName(folder)) && rolesIn(folder).length > 0,
  );
  return folders.flatMap((folder) => {
    const module = baseName(folder);
    if (isModuleOfRoles(folder)) return classesOf(tree, module, folder);
    if (module.startsWith('role_')) return classesOf(tree, module, folder, (inner) => inner === 'init');
    // Those of a published module, such as `keystone::roles::admin`, are roles in some other sense.
    if (hasModuleOfRoles && isPackaged(tree, folder)) return [];
    if (homes.length > 0 && !homes.includes(folder)) return [];
    return rolesIn(folder).flatMap((name) => classesMatching(tree, layout, `${module}::${name}::*`));
  });
}

/** For a codebase with no roles, whose classifier hands out profiles or whole modules. A class's own parts are left out. */
export function profileClasses(tree: SourceTree, layout: Layout): string[] {
  const modules = uniqueBy(moduleFolders(tree, layout), baseName);
  const ofProfiles = modules
    .filter((folder) => /^(\w+_)?profiles?$/.test(baseName(folder)))
    .flatMap((folder) => classesOf(tree, baseName(folder), folder))
    .map(({ name }) => name)
    .filter((name) => name.includes('::') && !name.endsWith('::params'));
  if (ofProfiles.length > 0)
    return ofProfiles.filter((name) => !ofProfiles.some((other) => name.startsWith(`${other}::`)));
  return modules
    .filter((folder) => !isPackaged(tree, folder))
    .flatMap((folder) => classesOf(tree, baseName(folder), folder, (inner) => inner === 'init'))
    .map(({ name }) => name);
}

const manifestNode = (file: string): KnownNode => ({ name: file, origin: 'manifest', place: { file } });

/** What there is to compile in a codebase that is not about nodes: examples, classes, roles or loose manifests. */
export function otherTargets(tree: SourceTree, layout: Layout): KnownNode[] {
  const { kind, root, rootModule, manifest } = layout;
  if (rootModule) {
    const examples = ['examples', 'tests']
      .flatMap((name) => filesBelow(tree, childOf(root, name)))
      .filter((file) => file.endsWith('.pp') && !/\/(modules|manifests)\//.test(file.slice(root.length)));
    const classes = classesOf(tree, rootModule.name, root).sort((a, b) => a.name.length - b.name.length);
    return [...classes, ...examples.map(manifestNode)];
  }
  if (kind === 'manifests') return tree.kind(manifest) ? [] : mainManifests(tree, layout).map(manifestNode);
  const roles = roleClasses(tree, layout);
  if (roles.length > 0 || mainManifests(tree, layout).length > 0) return roles;
  return moduleFolders(tree, layout).flatMap((folder) =>
    classesOf(tree, baseName(folder), folder, (inner) => inner === 'init'),
  );
}

export function allClasses(tree: SourceTree, layout: Layout): string[] {
  const nameOf = (folder: string): string =>
    folder === layout.rootModule?.path ? layout.rootModule.name : baseName(folder);
  const names = moduleFolders(tree, layout).flatMap((folder) =>
    classesOf(tree, nameOf(folder), folder).map(({ name }) => name),
  );
  const rank = (name: string): number => (name.startsWith('role') ? 0 : name.startsWith('profile') ? 1 : 2);
  return [...new Set(names)].sort((a, b) => rank(a) - rank(b));
}
