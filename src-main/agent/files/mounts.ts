import { ModulePath } from '../../compiler/loading';
import { dialectOf, type CompileSettings } from '../../compiler/settings';
import { childOf, joinPath, pathWithin, type SourceTree } from '../../source';

/** Puppet escapes a source before it parses it, so `%20` and `#` are parts of a name. Only a query is not. */
const PUPPET_URL = /^puppet:(?:\/\/([^/]*)|(?!\/\/))\/+([^/?]+)\/*([^?]*)/;
/** The mounts that Puppet has by itself, each with the folder of a module that it serves. */
const MODULE_MOUNTS = new Map([
  ['modules', 'files'],
  ['scripts', 'scripts'],
]);

export const isPuppetUrl = (value: unknown): value is string =>
  typeof value === 'string' && PUPPET_URL.test(value);

/** The server that a URL names, if any, and the module that it asks one of Puppet's own mounts for. */
export function addressOf(url: string): { server: string; module: string | undefined } | undefined {
  const [, server = '', mount, rest = ''] = PUPPET_URL.exec(url) ?? [];
  if (mount === undefined) return undefined;
  return { server, module: MODULE_MOUNTS.has(mount) ? rest.split('/')[0] : undefined };
}

/** Where a URL leads in the tree. Nothing need be there. */
export interface Location {
  path: string;
  /** The fileserver.conf that declares its mount. */
  declaredIn?: string;
}

/** The file server's mounts as one node sees them. Any server that a URL names is taken for this one. */
export class Mounts {
  private readonly modules: ModulePath;

  constructor(
    tree: SourceTree,
    private readonly settings: CompileSettings,
    private readonly certname: string,
  ) {
    this.modules = new ModulePath(tree, settings.modulePath, 'old', settings.rootModule, dialectOf(settings));
  }

  hasModule(name: string): boolean {
    return this.modules.find(name) !== undefined;
  }

  whyIgnored(module: string): string | undefined {
    return this.modules.whyIgnored(module);
  }

  /** `folder` is the one that the mount serves. */
  locate(url: string): (Location & { folder: string }) | undefined {
    const [, , mount, rest = ''] = PUPPET_URL.exec(url) ?? [];
    if (mount === undefined) return undefined;
    const inModules = MODULE_MOUNTS.get(mount);
    if (inModules) {
      const [name = '', ...inner] = rest.split('/');
      const module = this.modules.load(name);
      return module && below(childOf(module.path, inModules), inner.join('/'));
    }
    const { file, mounts = {} } = this.settings.fileServer ?? {};
    const declared = Object.hasOwn(mounts, mount) ? mounts[mount] : undefined;
    if (declared !== undefined) return below(this.forNode(declared), rest, file);
    // Old code leaves `modules/` out. Failing that, the server has a fileserver.conf that the codebase
    // lacks, and a mount is usually named for its folder.
    const module = this.modules.load(mount);
    return below(module ? childOf(module.path, 'files') : mount, rest);
  }

  private forNode(folder: string): string {
    const { certname } = this;
    const parts: Record<string, string> = {
      h: certname.replace(/\..*$/, ''),
      H: certname,
      d: certname.replace(/[^.]+\./, ''),
      '%': '%',
    };
    return joinPath(folder.replace(/%(.)/g, (whole, letter: string) => parts[letter] ?? whole));
  }
}

function below(folder: string, rest: string, declaredIn?: string): ReturnType<Mounts['locate']> {
  const path = joinPath(folder, rest);
  return pathWithin(folder, path) === undefined ? undefined : { path, folder, declaredIn };
}
