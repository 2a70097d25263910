import { existsSync } from 'node:fs';
import { once } from '../../../src-shared/once';
import { attempt } from '../../storage/disk-errors';
import type { Caches } from '../caches';
import { ConfinedTree } from '../confined-tree';
import { Content } from '../content';
import { DiskVolume } from '../disk-volume';
import { realPathOf } from '../folder-tree';
import type { Overlay } from '../overlay-tree';
import { baseName, childOf, parentOf, pathWithin } from '../paths';
import type { SourceTree } from '../source-tree';
import type { StoredKind, Unreadable, Volume } from '../volume';
import { localAttributes, serverAttributes, type Attributes } from './attributes';
import { CommitFiles } from './commit-files';
import {
  blobIdOf,
  changesOnCheckout,
  checkedIn,
  checkedOut,
  conversionOf,
  objectFormatOf,
  type Conversion,
} from './conversion';
import { LfsStore, pointerIn, pointerTo } from './lfs';
import { localSettingsOf, type LocalSettings } from './local-settings';
import { EXECUTABLE_MODE, LINK_MODE, SUBMODULE_MODE } from './modes';
import { requireGitSync, runGitSync, textOf } from './run-git';

interface Staged {
  mode: string;
  id: string;
  /** Git does not mind if the disk lacks it, as outside a sparse checkout. */
  isSkipped: boolean;
}

/** The files that git tracks or would add, by their path from `top`. An untracked one has no entry in the index. */
function filesKnownToGit(top: string, folders: readonly string[]): Map<string, Staged | undefined> {
  const args = ['ls-files', '-z', '-t', '--stage', '--others', '--exclude-standard', '--'] as const;
  const listing = requireGitSync(top, [...args, ...folders.map((folder) => `:(literal)${folder || '.'}`)]);
  const lines = listing.toString().split('\0').slice(0, -1);
  return new Map(
    lines.map((line) => {
      if (line.startsWith('? ')) return [line.slice(2), undefined];
      const [tag, mode = '', id = ''] = line.split(' ', 3);
      return [line.slice(line.indexOf('\t') + 1), { mode, id, isSkipped: tag === 'S' }];
    }),
  );
}

/** A work tree as a server would hold it, were it committed here and checked out there. Ignored files stay as they are. */
class WorkTreeVolume implements Volume {
  private readonly files: ReadonlyMap<string, Staged | undefined>;
  private readonly settings: LocalSettings;
  /** Not wanted where a revision only borrows from this tree. */
  private readonly attributes: () => Record<'here' | 'onServer', ReadonlyMap<string, Attributes>>;
  private readonly submodules: readonly WorkTreeVolume[];
  private readonly lfs: LfsStore;
  /** The names in each folder that the disk lacks only because the checkout is sparse, by absolute path. */
  private readonly leftOut = new Map<string, Set<string>>();
  private head: CommitFiles | undefined;

  /** Only `folders`, which are paths from `top`, are converted. */
  constructor(
    private readonly disk: DiskVolume,
    private readonly top: string,
    folders: readonly string[],
    private readonly caches: Caches,
  ) {
    this.files = filesKnownToGit(top, folders);
    this.settings = localSettingsOf(top);
    this.lfs = new LfsStore(top);
    const paths = [...this.files.keys()];
    for (const [path, staged] of this.files)
      if (staged?.isSkipped && staged.mode !== SUBMODULE_MODE) this.noteIfLeftOut(childOf(top, path));
    const plainFile = (path: string): Content | undefined => {
      const content = this.storedKind(childOf(top, path)) === 'file' && this.stored(childOf(top, path));
      return content instanceof Content ? content : undefined;
    };
    this.attributes = once(() => ({
      here: localAttributes(top, paths),
      onServer: serverAttributes(paths, plainFile),
    }));
    this.submodules = paths
      .filter((path) => this.files.get(path)?.mode === SUBMODULE_MODE)
      .map((path) => childOf(top, path))
      .filter((folder) => existsSync(childOf(folder, '.git')) && topOf(folder) === folder)
      .map((folder) => new WorkTreeVolume(disk, folder, [''], caches));
  }

  kind(path: string): StoredKind | undefined {
    const holder = this.holderOf(path);
    return holder.isLinkAsFile(path) ? 'link' : holder.storedKind(path);
  }

  names(directory: string): Iterable<string> {
    return [...this.disk.names(directory), ...(this.holderOf(directory).leftOut.get(directory) ?? [])];
  }

  linkTarget(path: string): string | undefined {
    const holder = this.holderOf(path);
    const content = (holder.isLinkAsFile(path) || holder.isLeftOut(path)) && holder.stored(path);
    return content instanceof Content ? content.text : this.disk.linkTarget(path);
  }

  isExecutable(file: string): boolean | undefined {
    const holder = this.holderOf(file);
    const diskTells = holder.settings.hasModes && !holder.isLeftOut(file);
    const staged = diskTells ? undefined : holder.files.get(holder.inner(file));
    return staged ? staged.mode === EXECUTABLE_MODE : this.disk.isExecutable(file);
  }

  read(file: string): Content | Unreadable {
    const holder = this.holderOf(file);
    const content = holder.stored(file);
    return (
      holder.fromLfs(file, content) ?? (content instanceof Content ? holder.deployed(file, content) : content)
    );
  }

  knownId(): undefined {
    return undefined;
  }

  holderOf(path: string): WorkTreeVolume {
    return this.submodules.find(({ top }) => pathWithin(top, path))?.holderOf(path) ?? this;
  }

  /** What the server would hold, if `file` were saved with that content. */
  deployed(file: string, content: Content): Content {
    const path = this.inner(file);
    if (!this.files.has(path)) return content;
    const here = conversionOf(this.attributes().here.get(path), this.settings);
    const onServer = conversionOf(this.attributes().onServer.get(path));
    const isConverted = here.text !== false || changesOnCheckout(here) || changesOnCheckout(onServer);
    if (!isConverted || onServer.isInLfs) return content;
    const blob = this.blobOf(path, content.bytes, here);
    return new Content(checkedOut(blob, onServer, this.settings.objectFormat));
  }

  private noteIfLeftOut(file: string): void {
    for (let path = file; !this.disk.kind(path) && path !== this.top; path = parentOf(path)) {
      const names = this.leftOut.get(parentOf(path)) ?? new Set<string>();
      this.leftOut.set(parentOf(path), names.add(baseName(path)));
    }
  }

  private isLeftOut(path: string): boolean {
    return this.leftOut.get(parentOf(path))?.has(baseName(path)) ?? false;
  }

  private storedKind(path: string): StoredKind | undefined {
    if (!this.isLeftOut(path)) return this.disk.kind(path);
    if (this.leftOut.has(path)) return 'directory';
    return this.files.get(this.inner(path))?.mode === LINK_MODE ? 'link' : 'file';
  }

  /** From the disk, or from the index where a sparse checkout has left the file out. */
  private stored(file: string): Content | Unreadable {
    const staged = this.isLeftOut(file) && this.files.get(this.inner(file));
    if (!staged) return this.disk.read(file);
    const blob = this.stagedBlob(this.inner(file), staged.id);
    return blob ? new Content(blob) : { reason: 'unreadable', predicate: "is missing from git's objects" };
  }

  /** A file that is as git wrote it counts as unchanged, even where adding it again would normalise it. */
  private blobOf(path: string, bytes: Uint8Array, conversion: Conversion): Uint8Array {
    const stagedId = this.files.get(path)?.id;
    const added = checkedIn(bytes, conversion);
    if (stagedId === undefined || Buffer.compare(added, bytes) === 0) return added;
    const format = objectFormatOf(stagedId);
    const unchanged = [added, bytes].find((each) => blobIdOf(each, format) === stagedId);
    if (unchanged) return unchanged;
    const staged = this.stagedBlob(path, stagedId);
    const isAsWritten = staged && Buffer.compare(checkedOut(staged, conversion, format), bytes) === 0;
    return isAsWritten ? staged : checkedIn(bytes, conversion, staged);
  }

  /** Most are HEAD's, which are read many at a time. */
  private stagedBlob(path: string, id: string): Uint8Array | undefined {
    this.head ??= CommitFiles.of(this.top, 'HEAD', this.caches);
    const entry = this.head?.entry(path);
    const content = entry?.id === id && this.head?.read(entry);
    if (content instanceof Content) return content.bytes;
    const { ok, stdout } = runGitSync(this.top, ['cat-file', 'blob', id]);
    return ok ? stdout : undefined;
  }

  /** The disk has the pointer or the file itself, depending on whether Git LFS is installed. */
  private fromLfs(file: string, content: Content | Unreadable): Content | Unreadable | undefined {
    if (!conversionOf(this.attributes().onServer.get(this.inner(file))).isInLfs) return undefined;

    const pointer = content instanceof Content ? pointerIn(content) : pointerTo(file);
    return pointer && this.lfs.read(pointer, file);
  }

  /** Without links, git writes a file that holds the target. */
  private isLinkAsFile(path: string): boolean {
    if (this.settings.hasLinks) return false;
    return this.files.get(this.inner(path))?.mode === LINK_MODE && this.disk.kind(path) === 'file';
  }

  private inner(path: string): string {
    return pathWithin(this.top, path) ?? '';
  }
}

function topOf(folder: string): string | undefined {
  const top = attempt(() => textOf(runGitSync(folder, ['rev-parse', '--show-toplevel'])));
  return top ? realPathOf(top) : undefined;
}

export interface DeployedWorkTree {
  tree: SourceTree;
  /** Converts unsaved files as the saved ones are. */
  convert: (overlay: Overlay) => Overlay;
}

/** The codebase in `folder` as a server would hold it. Undefined without git or a repository. */
export function deployedWorkTree(
  folder: string,
  allowRead: readonly string[],
  caches: Caches,
): DeployedWorkTree | undefined {
  const top = topOf(folder);
  if (top === undefined) return undefined;
  const [root, allowed] = [realPathOf(folder), allowRead.map(realPathOf)];
  const folders = [root, ...allowed].flatMap((each) =>
    pathWithin(each, top) === undefined ? (pathWithin(top, each) ?? []) : '',
  );
  const volume = new WorkTreeVolume(new DiskVolume(), top, folders, caches);
  const converted = (path: string, data: string | Uint8Array): Uint8Array => {
    const file = realPathOf(childOf(root, path));
    return volume.holderOf(file).deployed(file, Content.of(data)).bytes;
  };
  return {
    tree: new ConfinedTree(volume, root, allowed, caches),
    convert: (overlay) =>
      Object.fromEntries(
        Object.entries(overlay).map(([path, data]) => [path, data && converted(path, data)]),
      ),
  };
}
