export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));

/**
 * Files share their names (init.pp, common.yaml, a role and its profile), so a module's is told by the module:
 * `role/web.pp`, `ntp/data/common.yaml`. Any other keeps its folders.
 */
export function shortPath(file: string): string {
  const [, module, path] =
    /([^/]+)\/(?:manifests\/|templates\/|(?=(?:data|files|lib)\/))(.+)$/.exec(file) ?? [];
  return module ? `${module}/${path}` : file.replace(/^manifests\//, '');
}
