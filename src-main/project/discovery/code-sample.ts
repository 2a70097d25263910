import type { Layout } from '../../../src-shared/discovery';
import { once } from '../../../src-shared/once';
import type { Program } from '../../language/ast';
import { baseName, filesBelowWithoutLinks, joinPath, type SourceTree } from '../../source';
import { appliedManifests } from './applied-manifests';
import { filesIn, foldersIn } from './folders';
import { programIn } from './parsed';

/** A few of a codebase's files, enough to tell its age and its platform without reading thousands. */
export interface CodeSample {
  /** The main manifests first. */
  readonly manifestFiles: readonly string[];
  /** The same, parsed. */
  readonly manifests: () => readonly Program[];
  readonly templates: readonly string[];
  readonly metadata: readonly string[];
}

const MAX_MODULES = 60;
const MAX_MAIN_MANIFESTS = 40;
const FILES_PER_MODULE = 3;

const evenly = <T>(items: readonly T[], count: number): T[] =>
  items.filter((_, index) => index % Math.ceil(items.length / count) === 0);

export function mainManifests(tree: SourceTree, { kind, root, manifest }: Layout): string[] {
  if (tree.kind(manifest) === 'file') return [manifest];
  if (kind === 'manifests' && !tree.kind(manifest))
    return [...filesIn(tree, root, /\.pp$/), ...appliedManifests(tree, root)];
  return filesBelowWithoutLinks(tree, manifest).filter((path) => path.endsWith('.pp'));
}

export const moduleFolders = (tree: SourceTree, { rootModule, modulePath }: Layout): string[] => [
  ...(rootModule ? [rootModule.path] : []),
  ...modulePath.flatMap((folder) => foldersIn(tree, folder)),
];

export function sampleCode(tree: SourceTree, layout: Layout): CodeSample {
  const all = moduleFolders(tree, layout);
  const modules = [
    ...new Set([
      ...all.filter((path) => /^(roles?|profiles?)$/.test(baseName(path))),
      ...evenly(all, MAX_MODULES),
    ]),
  ];
  const count = Math.max(FILES_PER_MODULE, Math.floor(MAX_MODULES / modules.length));
  const some = (name: string, pattern: RegExp): string[] =>
    modules.flatMap((module) => evenly(filesIn(tree, joinPath(module, name), pattern), count));
  const main = mainManifests(tree, layout);
  const site = main.filter((path) => baseName(path) === 'site.pp');
  const manifestFiles = [
    ...new Set([...site, ...evenly(main, MAX_MAIN_MANIFESTS), ...some('manifests', /\.pp$/)]),
  ];
  return {
    manifestFiles,
    manifests: once(() => manifestFiles.flatMap((path) => programIn(tree, path) ?? [])),
    templates: some('templates', /\.erb$/),
    metadata: some('', /^(metadata\.json|Modulefile)$/),
  };
}
