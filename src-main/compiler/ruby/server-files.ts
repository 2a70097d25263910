import type { Place } from '../../../src-shared/diagnostic';
import type { GuestFiles } from '../../ruby/sandbox';
import { isAbsolutePath, joinPath, leavesRoot, type Entry, type EntryKind } from '../../source';
import type { Environment } from '../environment';
import type { Library } from '../loading/library';
import { inTree, onServer } from '../loading/server-paths';

const MAX_PATH_LENGTH = 1024;

/** The codebase at the paths where a server would have it. */
export class ServerFiles implements GuestFiles {
  constructor(
    private readonly environment: Environment,
    private readonly library: Library,
  ) {}

  serverPath(treePath: string): string {
    return onServer(this.environment.settings, treePath);
  }

  treePath(serverPath: string): string {
    return inTree(this.environment.settings, serverPath);
  }

  kind(path: string): EntryKind | undefined {
    const leadsToCode = this.serverPath(this.environment.settings.environmentRoot).startsWith(`${path}/`);
    return leadsToCode ? 'directory' : this.environment.tree.kind(this.treePath(path));
  }

  isOutside(path: string): boolean {
    return leavesRoot(this.treePath(path));
  }

  list(path: string): readonly Entry[] | undefined {
    return this.environment.tree.list(this.treePath(path));
  }

  readBytes(path: string): Uint8Array | undefined {
    return this.environment.tree.readBytes(this.treePath(path));
  }

  /** Undefined for a frame in an inline template, or in code that was made with `eval`. */
  placeOf({ path, line }: { path: string; line: number }): Place | undefined {
    const file = this.treePath(path);
    return isAbsolutePath(file) && !this.environment.tree.kind(file) ? undefined : { file, line, column: 1 };
  }

  /** The tree's paths of this name below a `lib` folder: the environment's first, then each module's. */
  inLibraries(name: string, kind: EntryKind): string[] {
    const path = joinPath('lib', name);
    return path.startsWith('lib/') && path.length <= MAX_PATH_LENGTH ? this.library.find(path, kind) : [];
  }
}
