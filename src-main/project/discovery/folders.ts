/** Telling what a folder is from the names in it. */
import { baseName, childOf, filesBelow, parentOf, type SourceTree } from '../../source';
import { programIn } from './parsed';

export const isFile = (tree: SourceTree, folder: string, name: string): boolean =>
  tree.kind(childOf(folder, name)) === 'file';

export const isFolder = (tree: SourceTree, folder: string, name: string): boolean =>
  tree.kind(childOf(folder, name)) === 'directory';

export function foldersIn(tree: SourceTree, folder: string): string[] {
  const entries = tree.list(folder) ?? [];
  return entries
    .filter(({ name, kind }) => kind === 'directory' && !name.startsWith('.'))
    .map(({ name }) => childOf(folder, name));
}

export function filesIn(tree: SourceTree, folder: string, pattern: RegExp): string[] {
  const entries = tree.list(folder) ?? [];
  return entries
    .filter(({ name, kind }) => kind === 'file' && pattern.test(name))
    .map(({ name }) => childOf(folder, name));
}

/** The file's name without its last ending. */
export const stemOf = (path: string): string => baseName(path).replace(/\.[^.]*$/, '');

const hasSiteManifest = (tree: SourceTree, folder: string): boolean =>
  isFile(tree, folder, 'manifests/site.pp') || isFile(tree, folder, 'environment.conf');

const MANIFESTS_SAMPLED = 20;

export function isModule(tree: SourceTree, folder: string): boolean {
  if (isFile(tree, folder, 'environment.conf')) return false;
  const hasMetadata = isFile(tree, folder, 'metadata.json') || isFile(tree, folder, 'Modulefile');
  const hasCode = isFolder(tree, folder, 'manifests') || isFolder(tree, folder, 'lib/puppet');
  if (isFolder(tree, folder, 'modules') || hasSiteManifest(tree, folder)) {
    return hasMetadata && isFile(tree, folder, 'manifests/init.pp');
  }
  return isFile(tree, folder, 'manifests/init.pp') || (hasMetadata && hasCode) || !!namespaceOf(tree, folder);
}

/** The module that a folder's manifests belong to, if each defines what Puppet would look for in that file. */
export function namespaceOf(tree: SourceTree, folder: string): string | undefined {
  const ownerOf = (file: string): string | undefined =>
    programIn(tree, file)
      ?.definitions.flatMap((each) =>
        each.kind === 'class' || each.kind === 'define' ? [each.name.split('::')] : [],
      )
      .find(([, inner]) => inner === stemOf(file))?.[0];
  const [first, ...others] = filesIn(tree, childOf(folder, 'manifests'), /^\w+\.pp$/).slice(
    0,
    MANIFESTS_SAMPLED,
  );
  const owner = first && ownerOf(first);
  return owner && others.every((file) => ownerOf(file) === owner) ? owner : undefined;
}

const NEVER_CODE =
  /^(node_modules|spec|tests?|examples?|docs?|files|templates|lib|manifests|data|hieradata|facts|pkg)$/;

const mayHoldCode = (folder: string): boolean => !NEVER_CODE.test(baseName(folder));

export function holdsModules(tree: SourceTree, folder: string): boolean {
  const looksLikeModule = (child: string): boolean =>
    isModule(tree, child) ||
    (isFolder(tree, child, 'manifests') &&
      !hasSiteManifest(tree, child) &&
      !isFolder(tree, child, 'modules'));
  return foldersIn(tree, folder).some(looksLikeModule);
}

const USUAL_MODULE_FOLDERS = ['site-modules', 'site', 'dist', 'modules'];

/**
 * For a codebase that does not say: its own code first, then `modules`, then any other folder of modules, such as
 * `vendor/modules`. A module that lies beside those folders is linked into one of them on the server.
 */
export function moduleFoldersIn(tree: SourceTree, root: string): string[] {
  const usual = USUAL_MODULE_FOLDERS.map((name) => childOf(root, name));
  const others = foldersIn(tree, root).filter(
    (folder) => !usual.includes(folder) && mayHoldCode(folder) && baseName(folder) !== 'environments',
  );
  const isOfModules = (folder: string): boolean => holdsModules(tree, folder);
  const deeper = [...usual, ...others]
    .filter((folder) => !isOfModules(folder) && !isModule(tree, folder) && !hasSiteManifest(tree, folder))
    .flatMap((folder) => foldersIn(tree, folder))
    .filter((folder) => usual.includes(parentOf(folder)) || baseName(folder) === 'modules');
  const isOwnModule = (folder: string): boolean => moduleOfManifestsIn(tree, folder) === baseName(folder);
  return [
    ...[...usual, ...others].filter((folder) => baseName(folder) === 'modules' || isOfModules(folder)),
    ...deeper.filter(isOfModules),
    ...(others.some(isOwnModule) ? [root] : []),
  ];
}

/** By the first class or define that its manifests have, at any depth. */
function moduleOfManifestsIn(tree: SourceTree, folder: string): string | undefined {
  const definitions = filesBelow(tree, childOf(folder, 'manifests'))
    .filter((file) => file.endsWith('.pp'))
    .slice(0, MANIFESTS_SAMPLED)
    .flatMap((file) => programIn(tree, file)?.definitions ?? []);
  return definitions.flatMap((each) => (each.kind === 'node' ? [] : each.name.split('::')))[0];
}

/** A codebase that manages its own server holds that server's configuration among its files and templates. */
export const deployedServerFiles = (
  tree: SourceTree,
  modulePath: readonly string[],
  pattern: RegExp,
  modules: RegExp,
): string[] =>
  modulePath
    .flatMap((folder) => foldersIn(tree, folder))
    .filter((module) => modules.test(baseName(module)))
    .flatMap((module) => ['files', 'templates'].flatMap((name) => filesBelow(tree, childOf(module, name))))
    .filter((path) => pattern.test(path));

/** A copy of a whole server has Puppet's configuration beside its code: `etc/`, or `puppetlabs/puppet/`. */
export function serverFile(tree: SourceTree, root: string, name: string): string | undefined {
  const beside = root === '' ? [] : [childOf(parentOf(root), 'puppet'), parentOf(root)];
  return [root, ...beside].map((folder) => childOf(folder, name)).find((path) => tree.kind(path) === 'file');
}

export const isEnvironment = (tree: SourceTree, folder: string): boolean =>
  isFile(tree, folder, 'environment.conf') ||
  isFolder(tree, folder, 'manifests') ||
  isFolder(tree, folder, 'modules');

/** How surely a folder is where Puppet code starts; 0 for not at all. */
function rootScore(tree: SourceTree, folder: string): number {
  if (hasSiteManifest(tree, folder)) return 5;
  if (foldersIn(tree, childOf(folder, 'environments')).some((each) => isEnvironment(tree, each))) return 5;
  const hasManifests = filesIn(tree, childOf(folder, 'manifests'), /\.pp$/).length > 0;
  if (hasManifests || isModule(tree, folder)) return isModule(tree, folder) && folder !== '' ? 2 : 4;
  if (USUAL_MODULE_FOLDERS.some((name) => holdsModules(tree, childOf(folder, name)))) return 4;
  if (filesIn(tree, folder, /\.pp$/).length > 0) return folder === '' ? 3 : 1;
  return foldersIn(tree, folder).filter((child) => isModule(tree, child)).length > 1 ? 3 : 0;
}

const MAX_ROOT_DEPTH = 4;
const MAX_SEARCHED_FOLDERS = 3000;

/** The likeliest folder, and of two as likely the shallower. Undefined if there is no Puppet code. */
export function findRoot(tree: SourceTree): string | undefined {
  let best: { folder?: string; score: number } = { score: 0 };
  let level = [''];
  for (let depth = 0; depth <= MAX_ROOT_DEPTH && best.score < 3; depth++) {
    for (const folder of level.slice(0, MAX_SEARCHED_FOLDERS)) {
      const score = rootScore(tree, folder);
      if (score > best.score) best = { folder, score };
    }
    if (best.score < 3)
      level = level
        .slice(0, MAX_SEARCHED_FOLDERS)
        .flatMap((folder) => foldersIn(tree, folder).filter(mayHoldCode));
  }
  return best.folder;
}
