/** What `module/name` and absolute paths mean to the functions that read files. */
import { closestName, didYouMean } from '../../../src-shared/closest-name';
import {
  childOf,
  filesBelow,
  hasUtf16Mark,
  isAbsolutePath,
  joinPath,
  leavesRoot,
  whyNotUtf8,
  withoutMark,
} from '../../source';
import { PuppetError } from '../../values';
import type { CallContext } from '../context';
import type { LoadPaths } from '../environment';
import { inTree } from '../loading/server-paths';

export type Folder = 'files' | 'templates';

function candidatesFor({ settings, modules, dialect }: LoadPaths, folder: Folder, name: string): string[] {
  if (isAbsolutePath(name)) return [inTree(settings, name)];
  const slash = name.indexOf('/');
  const module = slash < 0 ? undefined : modules.load(name.slice(0, slash));
  const shared = folder === 'templates' && dialect.templateDirectories ? settings.templateDirectories : [];
  return [
    ...shared.map((directory) => joinPath(directory, name)),
    ...(module ? [joinPath(module.path, folder, name.slice(slash + 1))] : []),
  ];
}

/** The tree's path of a file or folder, if there is one by that name. */
export function findModuleFile(layout: LoadPaths, folder: Folder, name: string): string | undefined {
  return candidatesFor(layout, folder, name).find((path) => layout.tree.kind(path) !== undefined);
}

/** The real server may have a file outside the codebase, so its absence here proves nothing. A stub says that it has. */
export const isOnServerOnly = ({ settings }: LoadPaths, name: string): boolean =>
  (isAbsolutePath(name) && leavesRoot(inTree(settings, name))) ||
  Object.hasOwn(settings.stubs, `file ${name}`);

export function unknownServerFile(call: CallContext, name: string): string {
  const message = `${name} would be read from the Puppet server, and is not in this codebase.`;
  const content = call.unknown(
    { kind: 'server-file', key: `file ${name}`, message },
    `<unknown: the text of ${name}>`,
  );
  return call.dialect.operators.toText(content);
}

export function missingFile(call: CallContext, folder: Folder, names: readonly string[]): PuppetError {
  const [moduleName = ''] = (names[0] ?? '').split('/');
  call.code.skipIfModuleIsMissing(moduleName);
  return new PuppetError('unknown-file', whyMissing(call, folder, names));
}

export function whyMissing(layout: LoadPaths, folder: Folder, names: readonly string[]): string {
  const { tree, modules } = layout;
  const [name = ''] = names;
  const [moduleName = ''] = name.split('/');
  const obstacle = candidatesFor(layout, folder, name).flatMap((path) => tree.obstacle(path) ?? [])[0];
  const module = modules.find(moduleName);
  const root = module && childOf(module.path, folder);
  const neighbours = root ? filesBelow(tree, root).map((path) => moduleName + path.slice(root.length)) : [];
  const reason = obstacle?.message ?? modules.whyIgnored(name);
  const hint = reason ? ` ${reason}` : didYouMean(closestName(name, neighbours));
  const what = folder === 'templates' ? 'template' : 'file';
  return `Could not find ${what} ${names.map((each) => `'${each}'`).join(' or ')}.${hint}`;
}

export function readFileText(call: CallContext, path: string, role: 'template' | 'content'): string {
  const text = call.tree.readText(path);
  if (text === undefined) {
    throw new PuppetError(
      'unreadable-file',
      call.tree.obstacle(path)?.message ?? `${path} is a folder, not a file.`,
    );
  }
  call.origins.add({ origin: 'file', role, file: path });
  if (!call.dialect.grammar.requiresUtf8) return text;
  // Later versions have Ruby look for a byte order mark, which it drops, or refuses if it is UTF-16's.
  if (hasUtf16Mark(text))
    throw new PuppetError('unreadable-file', `${path}, line 1: ${whyNotUtf8(text, 0)}.`);
  return withoutMark(text);
}
