import { isAbsolutePath, joinPath } from '../../source/paths';
import type { SourceTree } from '../../source/source-tree';

const CODE_FOLDER = /^\/(?:usr\/local\/)?etc\/(?:puppet(?:\/code)?|puppetlabs\/(?:code|puppet))(?:\/|$)/;
const KEPT_APART = /private|secret/;

/** Finds what the server's configuration calls `/etc/puppet/hieradata` among the codebase's own folders. */
export class ServerPaths {
  readonly found: Record<string, string> = {};

  constructor(
    private readonly tree: SourceTree,
    private readonly root: string,
    private readonly environment: { name: string; root: string },
  ) {}

  /** Relative paths start from `base`. One that has no counterpart stays as it is. */
  resolve(path: string, base: string): string {
    if (!isAbsolutePath(path)) return joinPath(base, path);
    const normal = joinPath(path);
    const local = this.counterpart(normal);
    if (local !== undefined) this.found[normal] = local;
    return local ?? normal;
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
