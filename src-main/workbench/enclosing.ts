/** Which codebase a file belongs to, for a command that is given files rather than a folder. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { groupBy } from '../../src-shared/collections';
import { FailureError } from '../../src-shared/failure';
import { TEAM_SETTINGS_FILE } from '../../src-shared/settings';
import { pathWithin, realPathOf, withSlashes } from '../source';

export interface PathsInCodebase {
  readonly root: string;
  /** Set where they lie in one of its `environments`. */
  readonly environment: string | undefined;
  /** Undefined for all of it. */
  readonly paths: string[] | undefined;
}

const MODULE_FOLDER = /^(modules|site|site[-_]modules|dist|vendor)$/;

const has = (folder: string, ...names: string[]): boolean =>
  names.some((name) => existsSync(join(folder, name)));

const isConfigured = (folder: string): boolean =>
  has(folder, TEAM_SETTINGS_FILE, 'environment.conf', 'manifests/site.pp') ||
  (has(folder, 'Puppetfile', 'puppet.conf') && !has(folder, 'metadata.json'));

/** From `folder` up to the top of its repository. A module's own repository does not count. */
function foldersFrom(folder: string): string[] {
  const above = dirname(folder);
  const isTop = above === folder || (has(folder, '.git') && !MODULE_FOLDER.test(basename(above)));
  return isTop ? [folder] : [folder, ...foldersFrom(above)];
}

function rootFor(path: string, isFolder: boolean): string {
  const start = isFolder ? path : dirname(path);
  const folders = foldersFrom(start);
  // A module's `files` or `spec` may hold what looks like a codebase, so modules are climbed out of first.
  const module = folders.find((folder) => MODULE_FOLDER.test(basename(dirname(folder))));
  const isOwnCodebase = isFolder && isConfigured(path);
  const above = module && !isOwnCodebase ? folders.slice(folders.indexOf(module) + 1) : folders;
  const configured = above.find(isConfigured) ?? folders.find(isConfigured);
  if (configured ?? isFolder) return configured ?? start;
  if (module) return dirname(dirname(module));
  return (
    folders.find((folder) => has(folder, 'manifests')) ??
    folders.find((folder) => has(folder, '.git')) ??
    start
  );
}

/** Its folders need not exist yet. */
function inRealFolder(file: string): string {
  const folder = dirname(file);
  const isThere = existsSync(folder) || folder === file;
  return join(isThere ? realPathOf(folder) : inRealFolder(folder), basename(file));
}

/** The same, but a module that is a link keeps its name, since that is where a compile finds its files. */
function inModuleFolder(file: string): string | undefined {
  const module = foldersFrom(dirname(resolve(file))).find((folder) =>
    MODULE_FOLDER.test(basename(dirname(folder))),
  );
  return module && join(inRealFolder(module), relative(module, file));
}

export interface Located {
  readonly root: string;
  readonly environment: string | undefined;
  readonly path: string;
}

/** Whether a folder shows that it is Puppet's without being searched, as the folder of any YAML file must not be. */
export const looksLikeCodebase = (folder: string): boolean =>
  isConfigured(folder) || has(folder, 'manifests', 'hiera.yaml', 'environments');

/** A folder that merely has a manifest lying in it. It may be someone's whole home. */
export const isLooseFolder = (folder: string): boolean =>
  !looksLikeCodebase(folder) &&
  !readdirSync(folder).some((name) => name === '.git' || MODULE_FOLDER.test(name));

/** What does not exist is taken for a file that is yet to be saved. */
export function locate(given: string): Located {
  const isFolder = existsSync(given) && statSync(given).isDirectory();
  const real = isFolder ? realPathOf(given) : inRealFolder(given);
  const found = rootFor(real, isFolder);
  const isEnvironment = basename(dirname(found)) === 'environments' && relative(found, real) !== '';
  const root = isEnvironment ? dirname(dirname(found)) : found;
  const inModule = isFolder ? undefined : inModuleFolder(given);
  const spelled = inModule && pathBelow(found, inModule) !== undefined ? inModule : real;
  return {
    root,
    environment: isEnvironment ? basename(found) : undefined,
    path: withSlashes(relative(root, spelled)),
  };
}

export function byCodebase(given: readonly string[]): PathsInCodebase[] {
  const absent = given.find((path) => !existsSync(path));
  if (absent !== undefined) throw new FailureError('no-such-file', `There is no file or folder ${absent}.`);
  const groups = groupBy(given.map(locate), ({ root, environment }) => `${environment} ${root}`);
  return [...groups.values()].map((group) => {
    const paths = group.map(({ path }) => path);
    return {
      root: group[0].root,
      environment: group[0].environment,
      paths: paths.includes('') ? undefined : paths,
    };
  });
}

/** A file's path from a folder, with `/`, if it lies there. */
export const pathBelow = (folder: string, file: string): string | undefined =>
  pathWithin(withSlashes(folder), withSlashes(file));
