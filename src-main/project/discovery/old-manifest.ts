import type { Layout } from '../../../src-shared/discovery';
import { parseFile } from '../../compiler/loading';
import type { Program } from '../../language/ast';
import { PUPPET_3_GRAMMAR } from '../../language';
import { childOf, type SourceTree } from '../../source';
import { filesIn, isFile } from './folders';

const hasNodes = (program: Program | undefined): boolean =>
  !!program?.definitions.some(({ kind }) => kind === 'node');

/**
 * Puppet 3 read site.pp alone and left the rest to `import`, unless it had directory environments or was given the
 * folder. Nodes that site.pp has no way to are the sign of the latter.
 */
export function mainManifestOfPuppet3(tree: SourceTree, { manifest, environmentRoot, kind }: Layout): string {
  const programAt = (path: string): Program | undefined =>
    parseFile(tree, path, 'manifest', PUPPET_3_GRAMMAR)?.program;
  const path = childOf(manifest, 'site.pp');
  const site = programAt(path);
  if (!site) return manifest;
  if (site.imports.length > 0) return path;
  const readsFolder =
    kind === 'environments' ||
    isFile(tree, environmentRoot, 'environment.conf') ||
    (!hasNodes(site) && filesIn(tree, manifest, /\.pp$/).map(programAt).some(hasNodes));
  return readsFolder ? manifest : path;
}
