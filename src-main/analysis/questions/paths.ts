/** The resources behind a path on the machine. */
import type { OrderNode } from '../../agent';
import { flatten } from '../../hiera';
import type { Analysis } from '../analyse';

export const isMachinePath = (text: string): boolean => /^(\/|[a-z]:[\\/])/i.test(text);

const withSlashes = (path: string): string => (path.startsWith('/') ? path : path.replaceAll('\\', '/'));

function foldersAbove(path: string): string[] {
  const names = withSlashes(path).split('/');
  return names
    .map((_, index) => names.slice(0, index).join('/'))
    .filter(Boolean)
    .reverse();
}

export interface Manager {
  node: OrderNode;
  /** Empty, unless `node` is a folder that recurses down to the path. */
  below: string;
}

export function managerOf(path: string, { graph }: Analysis): Manager | undefined {
  const own = graph.find('File', path) ?? graph.find('Concat_file', path);
  if (own) return { node: own, below: '' };
  for (const folder of foldersAbove(path)) {
    const node = graph.find('File', folder);
    const recurse = node?.parameters.get('recurse') ?? false;
    if (node && recurse !== false && recurse !== 'false')
      return { node, below: withSlashes(path).slice(folder.length + 1) };
  }
  return undefined;
}

/** Where `file_line`, `ini_setting`, `augeas` and the types that parse a file are told which one. */
const FILE_PARAMETERS = ['path', 'target', 'incl', 'file'];
/** To these the same parameters mean something else. */
const EDITS_NO_FILE = new Set(['File', 'Concat_file', 'Concat_fragment', 'Exec', 'Service', 'Tidy', 'Cron']);

/** The resources that change a part of the file. */
export function editorsOf(path: string, { graph }: Analysis): OrderNode[] {
  return graph.declared.filter(({ type, isContainer, parameters }) => {
    if (isContainer || EDITS_NO_FILE.has(type)) return false;
    const context = type === 'Augeas' ? parameters.get('context') : undefined;
    return (
      FILE_PARAMETERS.some((name) => flatten(parameters.get(name) ?? null).includes(path)) ||
      (typeof context === 'string' && `${context}/`.startsWith(`/files${path}/`))
    );
  });
}
