/** What the folders above a file do to it. */
import { childOf } from '../../source';
import { ignorerOf, recursionDepth } from '../files/recursion';
import type { OrderNode } from '../graph/graph';
import { acts, isAbsent, isOff, isOn, type Outlook, textOf, valuesOf } from './outlook';
import type { Prediction } from './prediction';
import { servedPath } from './sources';

const namesBelow = (folder: string, path: string): string[] =>
  path.slice(folder.length).split('/').filter(Boolean);

/** The folder whose purge removes a path that has no resource of its own. */
export function purgerOf(path: string, outlook: Outlook): OrderNode | undefined {
  const above = outlook.fileAt(path) ? undefined : outlook.above(path);
  if (!above) return undefined;
  const { file: folder } = above;
  if (!isOn(folder, 'purge') || !isOn(folder, 'recurse') || !acts(folder) || isAbsent(folder))
    return undefined;
  const names = namesBelow(above.path, path);
  const isReached =
    names.length <= recursionDepth(true, textOf(folder, 'recurselimit')) &&
    !names.some(ignorerOf(valuesOf(folder, 'ignore')));
  const { mounts, compilation } = outlook;
  const mayBeCopied = valuesOf(folder, 'source').some((url) => {
    const source = typeof url === 'string' ? mounts.locate(url)?.path : undefined;
    return source === undefined || compilation.tree.kind(childOf(source, names.join('/')));
  });
  return isReached && !mayBeCopied && !folder.parameters.has('target') ? folder : undefined;
}

/** Without `ensure`, a File that only sets a mode or an owner leaves a missing file missing. */
const isCreated = (file: OrderNode): boolean =>
  !isAbsent(file) && ['ensure', 'content', 'source', 'target'].some((name) => file.parameters.has(name));

function plainness(parent: OrderNode, outlook: Outlook): 'certain' | 'when-new' | undefined {
  const ensure = textOf(parent, 'ensure');
  if (parent.parameters.has('target')) return undefined;
  if (parent.parameters.has('source')) {
    // The source decides, whatever `ensure` says.
    const source = servedPath(parent, outlook);
    if (source === undefined || outlook.compilation.tree.kind(source) !== 'file') return undefined;
    return isOff(parent, 'replace') ? 'when-new' : 'certain';
  }
  const isFile = ensure === 'file' || (!parent.parameters.has('ensure') && parent.parameters.has('content'));
  if (isFile && !isOff(parent, 'replace')) return 'certain';
  return isFile || ensure === 'present' ? 'when-new' : undefined;
}

/** A command or a package may make the path after all. */
export const mayBeMade = (outlook: Outlook, before: OrderNode, after?: OrderNode): boolean =>
  [...outlook.all('Exec'), ...outlook.all('Package')].some(
    (maker) => outlook.runsBefore(maker, before) && (!after || outlook.runsBefore(after, maker)),
  );

function badParentOf(node: OrderNode, outlook: Outlook): Prediction | undefined {
  const path = outlook.pathOf(node);
  const above = path === undefined ? undefined : outlook.above(path);
  if (path === undefined || !above || !acts(above.file)) return undefined;
  const parent = above.file;
  const about = { kind: 'bad-parent', node, parent, folder: above.path } as const;
  if (isAbsent(parent))
    return {
      ...about,
      state: 'absent',
      isCertain: isOn(parent, 'force') && !mayBeMade(outlook, node, parent),
    };
  const plain = plainness(parent, outlook);
  if (plain === 'certain' || (plain && !mayBeMade(outlook, parent)))
    return { ...about, state: 'file', isCertain: plain === 'certain' };
  const [name = '', ...deeper] = namesBelow(above.path, path);
  const folder = childOf(above.path, name);
  return deeper.length > 0 && isOn(parent, 'force') && purgerOf(folder, outlook)
    ? { ...about, state: 'purged', folder, isCertain: !mayBeMade(outlook, node, parent) }
    : undefined;
}

export const badParents = (outlook: Outlook): Prediction[] =>
  outlook.acting('File').flatMap((file) => (isCreated(file) && badParentOf(file, outlook)) || []);
