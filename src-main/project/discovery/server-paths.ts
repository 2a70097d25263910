import { treePathOf } from '../../hiera';
import { isAbsolutePath, joinPath, type SourceTree } from '../../source';

const CODE_FOLDER = /^\/(?:usr\/local\/)?etc\/(?:puppet(?:\/code)?|puppetlabs\/(?:code|puppet))(?:\/|$)/;
const KEPT_APART = /private|secret/;
const SECRETS_FOLDER = new RegExp(`^.*(?:${KEPT_APART.source})[^/]*`);
/** Puppet's defaults name these, whether or not a server has anything there. */
const PUPPET_S_OWN = /^\/(?:opt\/puppetlabs\/puppet|usr\/share\/puppet)\/(?:vendor_)?modules$/;

/** Finds what the server's configuration calls `/etc/puppet/hieradata` among the codebase's own folders. */
export class ServerPaths {
  /** Those that the settings give, and those found so far. */
  readonly known: Record<string, string>;
  private readonly unresolved = new Set<string>();

  constructor(
    private readonly tree: SourceTree,
    private readonly root: string,
    private readonly environment: { name: string; root: string },
    private readonly given: Readonly<Record<string, string>> = {},
  ) {
    this.known = { ...given };
  }

  /** Relative paths start from `base`. One that has no counterpart stays as it is. */
  resolve(path: string, base: string): string {
    if (!isAbsolutePath(path)) return joinPath(base, path);
    const normal = joinPath(path);
    const given = treePathOf(this.given, base, normal);
    if (given !== normal) return given;
    const local = this.counterpart(normal);
    if (local === undefined) this.unresolved.add(normal);
    else this.known[normal] = local;
    return local ?? normal;
  }

  /** For a relative path in a file that lies in `folder` here, but beside puppet.conf on the server. */
  resolveInConfiguration(path: string, folder: string): void {
    const asWritten = joinPath(folder, path);
    if (isAbsolutePath(path) || this.tree.kind(asWritten)) return;
    const local = this.counterpart(joinPath('/etc/puppet', path));
    if (local !== undefined) this.known[asWritten] ??= local;
  }

  /** What has no counterpart. All that lies in a folder of secrets is given as that one folder. */
  elsewhere(): string[] {
    const tops = [...this.unresolved]
      .filter((path) => !this.tree.kind(path) && !PUPPET_S_OWN.test(path))
      .map((path) => SECRETS_FOLDER.exec(path)?.[0] ?? path);
    return [...new Set(tops)].sort();
  }

  private counterpart(path: string): string | undefined {
    if (this.tree.kind(path)) return undefined;
    const segments = path.split('/');
    const environmentAt = segments.lastIndexOf(this.environment.name);
    const apart = segments.findLastIndex((segment) => KEPT_APART.test(segment));
    if (environmentAt > 0 && apart < 0 && segments[environmentAt - 1] === 'environments') {
      const local = joinPath(this.environment.root, ...segments.slice(environmentAt + 1));
      if (this.tree.kind(local)) return local;
    }
    // Dropping `private` from /srv/private/hieradata would pass the public data off as the secret one.
    for (let start = 1; start < (apart < 0 ? segments.length : apart + 1); start++) {
      const bases = [this.root, this.environment.root, ''];
      const local = bases
        .map((base) => joinPath(base, ...segments.slice(start)))
        .find((each) => this.tree.kind(each));
      if (local !== undefined) return local;
    }
    return path.replace(CODE_FOLDER, '') === '' ? this.root : undefined;
  }
}
