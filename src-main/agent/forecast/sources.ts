/** What `puppet:///` addresses lead to. */
import ignore from 'ignore';
import {
  childOf,
  isAbsolutePath,
  Links,
  parentOf,
  pathWithin,
  submodulePaths,
  type SourceTree,
} from '../../source';
import type { Value } from '../../values';
import { addressOf } from '../files/mounts';
import type { OrderNode } from '../graph/graph';
import { type Outlook, textOf, valuesOf } from './outlook';
import type { MissingSource, Prediction } from './prediction';

/** Such a file reaches the server by some other way than git. A whole module that is ignored says nothing of it. */
function isKeptOutOfGit(tree: SourceTree, path: string, home: string): boolean {
  for (let folder = parentOf(path); ; folder = parentOf(folder)) {
    const rules = tree.readText(childOf(folder, '.gitignore'));
    const ignores = (inner: string | undefined): boolean =>
      Boolean(rules && inner && ignore.isPathValid(inner) && ignore().add(rules).ignores(inner));
    const ownFolder = pathWithin(folder, home);
    if (ignores(pathWithin(folder, path)) && !ignores(ownFolder && `${ownFolder}/`)) return true;
    if (folder === parentOf(folder) || folder === '') return false;
  }
}

/** One that was never fetched. */
const isInAbsentSubmodule = (tree: SourceTree, path: string): boolean =>
  submodulePaths(tree).some((folder) => pathWithin(folder, path) !== undefined && !tree.list(folder)?.length);

/** Undefined unless the server is known to lack it. */
function missing(url: Value, { compilation, mounts }: Outlook): MissingSource | undefined {
  const { tree, settings } = compilation;
  const address = typeof url === 'string' ? addressOf(url) : undefined;
  if (typeof url !== 'string' || !address || !['', 'puppet'].includes(address.server)) return undefined;
  const { module } = address;
  if (module !== undefined && settings.missingModules.includes(module)) return undefined;
  const whyIgnored = module && mounts.whyIgnored(module);
  if (whyIgnored) return { url, path: undefined, module, whyIgnored };
  const location = mounts.locate(url);
  if (!location) {
    const mayHaveIt = (folder: string): boolean => {
      const home = childOf(folder, module ?? '');
      return (
        isAbsolutePath(folder) ||
        Boolean(tree.obstacle(home)) ||
        isKeptOutOfGit(tree, `${home}/files`, folder)
      );
    };
    const seesAll = !settings.modulePath.some(mayHaveIt);
    return module !== undefined && seesAll && !mounts.hasModule(module)
      ? { url, path: undefined, module }
      : undefined;
  }
  const { path, folder, declaredIn } = location;
  if (tree.kind(path) || tree.obstacle(path) || isInAbsentSubmodule(tree, path)) return undefined;
  const isServedFromHere = module !== undefined || (declaredIn !== undefined && tree.kind(folder));
  // A link that cannot be followed here may well lead somewhere on the server.
  const passesLink = new Links(tree).trail(path).length > 1;
  const home = module === undefined ? folder : parentOf(folder);
  return isServedFromHere && !passesLink && !isKeptOutOfGit(tree, path, home)
    ? { url, path, module }
    : undefined;
}

/** The address of the module's file that was meant, where a slash or `modules/` is left out or misspelt. */
function meantAddress(url: string, { compilation, mounts }: Outlook): string | undefined {
  const address = addressOf(url);
  if (!address || address.module !== undefined) return undefined;
  if (address.server !== 'modules' && (address.server !== '' || mounts.locate(url)?.declaredIn))
    return undefined;
  const inner = url.replace(/^puppet:\/+(?:modules?\/)?/, '');
  return [inner, inner.replace(/^([^/]+)\/files\//, '$1/')]
    .map((each) => `puppet:///modules/${each}`)
    .find((meant) => {
      const path = mounts.locate(meant)?.path;
      return path !== undefined && compilation.tree.kind(path);
    });
}

/** The agent takes the first source that exists, so it fails only if none does. */
export function missingSources(node: OrderNode, victim: OrderNode, outlook: Outlook): Prediction[] {
  const given = [node.parameters.get('source') ?? []].flat();
  const urls = valuesOf(node, 'source');
  const isEmptyList = given.length === 0 && node === victim && node.parameters.has('source');
  if (
    (urls.length === 0 && !isEmptyList) ||
    urls.length < given.length ||
    textOf(victim, 'schedule') === 'never'
  )
    return [];
  const url = urls.length === 1 ? textOf(node, 'source') : undefined;
  const meant = url && meantAddress(url, outlook);
  if (url && meant) return [{ kind: 'misaddressed', node, attribute: 'source', url, meant, victim }];
  const sources: MissingSource[] = [];
  for (const each of urls) {
    const source = missing(each, outlook);
    if (!source) return [];
    sources.push(source);
  }
  return [{ kind: 'missing-source', node, attribute: 'source', sources, victim }];
}

/** The agent asks for the source even of a file that it is to remove, but not of one that has the given checksum. */
export const missingFileSources = (outlook: Outlook): Prediction[] =>
  outlook
    .all('File')
    .flatMap((file) => (file.parameters.has('checksum_value') ? [] : missingSources(file, file, outlook)));

/** The tree's path of the source that the agent would take, if that can be told. */
export function servedPath(node: OrderNode, { mounts, compilation }: Outlook): string | undefined {
  for (const url of valuesOf(node, 'source')) {
    const path = typeof url === 'string' ? mounts.locate(url)?.path : undefined;
    if (path === undefined || compilation.tree.kind(path)) return path;
  }
  return undefined;
}

/** The text that a file or fragment is given, if that can be told. */
export function givenText(node: OrderNode, outlook: Outlook): string | undefined {
  if (node.parameters.has('content')) return textOf(node, 'content');
  const path = servedPath(node, outlook);
  return path === undefined ? undefined : outlook.compilation.tree.readText(path);
}
