/** The resources behind a path on the machine. */
import { editsOf, type OrderNode } from '../../agent';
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

/** Augeas names a place in a file by `/files`, the file's path, and the way on from there. */
function augeasReaches({ parameters }: OrderNode, path: string): boolean {
  const texts = (name: string): string[] =>
    flatten(parameters.get(name) ?? null).filter((each) => typeof each === 'string');
  const [context = '/files'] = texts('context');
  const places = texts('changes')
    .flatMap((change) => change.split('\n'))
    .flatMap((command) => /^\s*\w+\s+['"]?([^\s'"]+)/.exec(command)?.[1] ?? [])
    .map((place) => (place.startsWith('/') ? place : `${context.replace(/\/$/, '')}/${place}`));
  return [context, ...places].some((place) => `${place}/`.startsWith(`/files${path}/`));
}

/** The resources that change a part of the file: those that name it, and those whose type has it as its usual file. */
export function editorsOf(path: string, { compilation, graph }: Analysis): OrderNode[] {
  const known = new Set(editsOf(compilation, graph).flatMap((edit) => (edit.path === path ? edit.node : [])));
  return graph.declared.filter((node) => {
    const { type, isContainer, parameters } = node;
    if (isContainer || EDITS_NO_FILE.has(type)) return false;
    return (
      known.has(node) ||
      FILE_PARAMETERS.some((name) => flatten(parameters.get(name) ?? null).includes(path)) ||
      (type === 'Augeas' && augeasReaches(node, path))
    );
  });
}
