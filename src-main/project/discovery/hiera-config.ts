import { hieraVersionOf } from '../../analysis';
import { VERSION_THREE_DATADIR } from '../../hiera';
import { translateErb } from '../../ruby/erb';
import { baseName, childOf, type SourceTree } from '../../source';
import { isArray, isHash, type Value } from '../../values';
import { deployedServerFiles, filesIn, foldersIn, isModule, serverFile } from './folders';
import { yamlIn } from './parsed';

const HIERA_FILE = /hiera.*\.ya?ml(\.erb)?$/;

interface Folders {
  readonly root: string;
  readonly environmentRoot: string;
  readonly modulePath: readonly string[];
}

/** The server's own hiera.yaml: at the top, or else wherever the codebase keeps the copy that it deploys. */
export function findGlobalHieraConfig(tree: SourceTree, folders: Folders): string | undefined {
  const { root, environmentRoot } = folders;
  const atEnvironment = childOf(environmentRoot, 'hiera.yaml');
  const beside = serverFile(tree, root, 'hiera.yaml');
  if (beside !== undefined && beside !== atEnvironment) return beside;
  const own = tree.readText(atEnvironment);
  if (own !== undefined) return hieraVersionOf(own) < 4 ? atEnvironment : undefined;
  const hasData = [root, environmentRoot].some((at) =>
    foldersIn(tree, at).some((folder) => /^(hiera|data$)/.test(baseName(folder))),
  );
  return hasData ? copiesOfConfig(tree, folders).sort((a, b) => rank(a) - rank(b))[0] : undefined;
}

function copiesOfConfig(tree: SourceTree, { root, modulePath }: Folders): string[] {
  const nearby = [...new Set(['', root, ...foldersIn(tree, root)])].filter(
    (folder) => !isModule(tree, folder),
  );
  return [
    ...nearby.flatMap((folder) => filesIn(tree, folder, HIERA_FILE)),
    ...deployedServerFiles(tree, modulePath, HIERA_FILE, /puppet|hiera|^profiles?$/),
  ].filter((path) => {
    const text = tree.readText(path) ?? '';
    return (
      valuesUnder('hierarchy', yamlIn(tree, path)?.value).length > 0 &&
      translateErb(text).constant !== undefined
    );
  });
}

/** What that key holds, at any depth. Hiera 3 writes its keys as symbols. */
function valuesUnder(name: string, value: Value | undefined): Value[] {
  if (isArray(value)) return value.flatMap((item) => valuesUnder(name, item));
  if (!isHash(value)) return [];
  return [...value].flatMap(([key, inner]) =>
    key === name || key === `:${name}` ? [inner] : valuesUnder(name, inner),
  );
}

function rank(path: string): number {
  if (/spec|test|dev|vagrant|example|stag/.test(path)) return 3;
  if (path.includes('prod')) return 0;
  return baseName(path) === 'hiera.yaml' ? 1 : 2;
}

/** The data folders that a hiera.yaml names, each up to its first variable. */
export function dataFoldersIn(tree: SourceTree, path: string, environment: string): string[] {
  const text = tree.readText(path);
  if (text === undefined) return [];
  const written = valuesUnder('datadir', yamlIn(tree, path)?.value).filter(
    (value) => typeof value === 'string',
  );
  const implied = hieraVersionOf(text) < 4 ? VERSION_THREE_DATADIR : 'data';
  return (written.length > 0 ? written : [implied]).map((datadir) =>
    datadir.replace(/%\{(::)?(server_facts\.)?environment\}/g, environment).replace(/\/[^/]*%\{.*/, ''),
  );
}
