/** A Hiera file that a node would read, but for the case of its name. Servers tell `Windows` from `windows`. */
import type { Problem } from '../../compiler/model';
import { baseName, childOf, leavesRoot, parentOf, type SourceTree } from '../../source';
import type { Evidence } from '../finding';

const DATA_FILE = /\.(e?yaml|yml|json|conf)$/;

/** The path as the tree spells it, whatever the case in which it is given. */
function spellingOf(tree: SourceTree, path: string): string | undefined {
  if (path === '' || tree.kind(path)) return path;
  const folder = spellingOf(tree, parentOf(path));
  if (folder === undefined) return undefined;
  const wanted = baseName(path).toLowerCase();
  const entry = tree.list(folder)?.find(({ name }) => name.toLowerCase() === wanted);
  return entry && childOf(folder, entry.name);
}

export function findMiscasedData({ compilation: { tree, readSet }, ownership }: Evidence): Problem[] {
  const absent = [...readSet.kinds].flatMap(([path, kind]) =>
    kind === null && DATA_FILE.test(path) && !leavesRoot(path) ? path : [],
  );
  return absent.flatMap((wanted) => {
    const file = spellingOf(tree, wanted);
    if (file === undefined || readSet.kinds.has(file) || !ownership.isOwn(file)) return [];
    const message = `${file} is not read: Hiera looks for ${wanted}, which differs only in case.`;
    return { severity: 'warning', code: 'data-file-case', message, place: { file }, related: [] };
  });
}
