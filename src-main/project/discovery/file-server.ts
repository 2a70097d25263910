import type { FileServer } from '../../../src-shared/discovery';
import { childOf } from '../../source';
import type { ServerPaths } from './server-paths';

/** The mounts of a fileserver.conf, with their folders brought into the tree. */
export function readFileServer(file: string, text: string, serverPaths: ServerPaths): FileServer {
  const mounts = new Map<string, string>();
  let mount: string | undefined;
  for (const line of text.split(/\r?\n/)) {
    if (/^\s*#/.test(line)) continue;
    mount = /\[([-\w]+)\]/.exec(line)?.[1] ?? mount;
    const path = /^\s*path\s+(.+?)\s*(#.*)?$/.exec(line)?.[1];
    if (mount !== undefined && path !== undefined) mounts.set(mount, folderOf(path, serverPaths));
  }
  return { file, mounts: Object.fromEntries(mounts) };
}

/** Only the part before any `%h` is the same for every node, and so can be looked for. */
function folderOf(path: string, serverPaths: ServerPaths): string {
  const names = path.split('/');
  const varying = names.findIndex((name) => name.includes('%'));
  if (varying < 0) return serverPaths.resolve(path, '');
  return childOf(serverPaths.resolve(names.slice(0, varying).join('/'), ''), names.slice(varying).join('/'));
}
