/** Without a server, `manifests/` may hold a file for each kind of machine, of which `puppet apply` is given one. */
import { childOf, filesBelowWithoutLinks, type SourceTree } from '../../source';
import { isFile } from './folders';
import { programIn } from './parsed';

/**
 * They show by having a `node default` each, and no other node. Anything that speaks for an environment rules them
 * out, since a second `node default` is a fault there.
 */
export function appliedManifests(tree: SourceTree, root: string): string[] {
  if (['environment.conf', 'puppet.conf', 'manifests/site.pp'].some((name) => isFile(tree, root, name)))
    return [];
  const files = filesBelowWithoutLinks(tree, childOf(root, 'manifests')).filter((path) =>
    path.endsWith('.pp'),
  );
  const matchesIn = (path: string): string[] =>
    (programIn(tree, path)?.definitions ?? []).flatMap((each) =>
      each.kind === 'node' ? each.matches.map(({ kind }) => kind) : [],
    );
  if (files.some((path) => matchesIn(path).some((kind) => kind !== 'default'))) return [];
  return files.filter((path) => matchesIn(path).length > 0).length > 1 ? files : [];
}
