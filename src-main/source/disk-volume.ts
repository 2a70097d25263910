import {
  constants,
  lstatSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  statSync,
  type Dirent,
  type Stats,
} from 'node:fs';
import { sep } from 'node:path';
import { attempt, errorCodeOf } from '../storage/disk-errors';
import { Content, MAX_FILE_BYTES } from './content';
import { baseName, parentOf } from './paths';
import { TOO_LARGE, type StoredKind, type Unreadable, type Volume } from './volume';

/** The operating system's spelling of a path, with `/` for its separator. */
export const withSlashes = (nativePath: string): string => nativePath.split(sep).join('/');

/** Pipes, sockets and devices are left out: reading one could block for ever. */
function kindOf(entry: Dirent | Stats): StoredKind | undefined {
  if (entry.isSymbolicLink()) return 'link';
  if (entry.isDirectory()) return 'directory';
  return entry.isFile() ? 'file' : undefined;
}

export class DiskVolume implements Volume {
  private readonly directories = new Map<string, Map<string, StoredKind | undefined> | undefined>();

  /** Answers from the listing, so that names are case-sensitive on every disk, as on a Puppet server. */
  kind(path: string): StoredKind | undefined {
    const entries = this.entries(parentOf(path));
    return entries ? entries.get(baseName(path)) : attempt(() => kindOf(lstatSync(path)));
  }

  names(directory: string): Iterable<string> {
    return this.entries(directory)?.keys() ?? [];
  }

  linkTarget(path: string): string | undefined {
    return attempt(() => withSlashes(readlinkSync(path)));
  }

  isExecutable(file: string): boolean | undefined {
    if (process.platform === 'win32') return undefined;
    return attempt(() => (statSync(file).mode & constants.S_IXUSR) !== 0);
  }

  read(file: string): Content | Unreadable {
    try {
      return statSync(file).size > MAX_FILE_BYTES ? TOO_LARGE : new Content(readFileSync(file));
    } catch (error) {
      return { reason: 'unreadable', predicate: `cannot be read (${errorCodeOf(error)})` };
    }
  }

  knownId(): undefined {
    return undefined;
  }

  private entries(directory: string): Map<string, StoredKind | undefined> | undefined {
    if (!this.directories.has(directory)) {
      // The final slash makes `C:` mean that drive's root.
      const found = attempt(() => readdirSync(`${directory}/`, { withFileTypes: true }));
      this.directories.set(directory, found && new Map(found.map((entry) => [entry.name, kindOf(entry)])));
    }
    return this.directories.get(directory);
  }
}
