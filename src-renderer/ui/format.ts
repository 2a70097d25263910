export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/** Manifests share their names (init.pp, a role and its profile), so each is told by its module: `role/web.pp`. */
export function shortPath(file: string): string {
  const [, module, manifest] = /([^/]+)\/manifests\/(.+)$/.exec(file) ?? [];
  return module ? `${module}/${manifest}` : baseName(file);
}
