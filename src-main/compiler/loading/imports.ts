/** Puppet 3's `import`. */
import { posix } from 'node:path';
import { importStubKey } from '../../../src-shared/settings';
import { expandGlob } from '../../hiera';
import { isAbsolutePath, joinPath, parentOf } from '../../source';
import { PuppetError } from '../../values';
import type { LoadPaths } from '../environment';
import type { Module } from './module-path';
import { inTree } from './server-paths';

const withExtension = (pattern: string): string =>
  posix.extname(pattern) === '' ? `${pattern}.pp` : pattern;

/** A pattern that starts with a module's name means that module's manifests; any other is relative to `importer`. */
export function importedFiles(
  environment: Pick<LoadPaths, 'tree' | 'modules' | 'settings'>,
  pattern: string,
  importer: string,
): { files: string[]; module?: Module } {
  const { tree, modules, settings } = environment;
  const [first = '', ...rest] = pattern.split('/');
  const module = modules.load(first);
  if (module) {
    const inModule = (path: string): string[] =>
      expandGlob(tree, joinPath(module.path, 'manifests', withExtension(path)));
    const files = [...inModule('init'), ...(rest.length > 0 ? inModule(rest.join('/')) : [])];
    if (files.length > 0) return { files, module };
  }
  const path = isAbsolutePath(pattern) ? inTree(settings, pattern) : joinPath(parentOf(importer), pattern);
  const files = expandGlob(tree, withExtension(path));
  if (files.length > 0) return { files };
  const stub = settings.stubs[importStubKey(pattern)];
  if (stub === false) return { files: [] };
  if (typeof stub === 'string' && tree.kind(joinPath(stub)) === 'file') return { files: [joinPath(stub)] };
  const reason = modules.whyIgnored(first);
  throw new PuppetError(
    'unknown-file',
    `No file matches the import '${pattern}'.${reason ? ` ${reason}` : ''}`,
  );
}
