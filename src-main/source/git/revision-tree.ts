import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { FailureError } from '../../../src-shared/failure';
import { Caches } from '../caches';
import { ConfinedTree } from '../confined-tree';
import { Content, MAX_FILE_BYTES } from '../content';
import { DiskVolume } from '../disk-volume';
import { realPathOf } from '../folder-tree';
import { childOf, joinPath, leavesRoot, pathWithin } from '../paths';
import type { SourceTree } from '../source-tree';
import type { StoredKind, Unreadable, Volume } from '../volume';
import { serverAttributes, type Attributes } from './attributes';
import { asContentId, CommitFiles, type GitEntry } from './commit-files';
import { changesOnCheckout, checkedOut, conversionOf, objectFormatOf, type Conversion } from './conversion';
import { LfsStore, pointerIn } from './lfs';
import { localSettingsOf } from './local-settings';
import { runGitSync, textOf } from './run-git';

/** A commit as a server would check it out at `top`, over whatever lies around that folder. */
class CommitVolume implements Volume {
  private readonly submodules = new Map<string, CommitVolume | undefined>();
  private readonly submoduleEntries: readonly GitEntry[];
  private readonly attributes: ReadonlyMap<string, Attributes>;

  private readonly lfs: LfsStore | undefined;

  constructor(
    private readonly files: CommitFiles,
    private readonly top: string,
    private readonly around: Volume,
    keepsPointers = false,
  ) {
    this.submoduleEntries = files.entries.filter(({ kind }) => kind === 'submodule');
    this.lfs = keepsPointers ? undefined : new LfsStore(files.repository);
    const paths = files.entries.filter(({ kind }) => kind === 'file').map(({ path }) => path);
    this.attributes = serverAttributes(paths, (path) => {
      const entry = files.entry(path);
      const content = entry?.kind === 'file' && files.read(entry);
      return content instanceof Content ? content : undefined;
    });
  }

  kind(path: string): StoredKind | undefined {
    if (path === this.top) return 'directory';
    const holder = this.otherHolderOf(path);
    if (holder) return holder.kind(path);
    const kind = this.entry(path)?.kind;
    return kind === 'submodule' ? 'missing-submodule' : kind;
  }

  names(directory: string): Iterable<string> {
    return this.otherHolderOf(directory)?.names(directory) ?? this.files.names(this.inner(directory));
  }

  linkTarget(path: string): string | undefined {
    const holder = this.otherHolderOf(path);
    if (holder) return holder.linkTarget(path);
    const content = this.read(path);
    return content instanceof Content ? content.text : undefined;
  }

  isExecutable(file: string): boolean | undefined {
    const holder = this.otherHolderOf(file);
    return holder ? holder.isExecutable(file) : this.entry(file)?.isExecutable;
  }

  read(file: string): Content | Unreadable {
    const holder = this.otherHolderOf(file);
    if (holder) return holder.read(file);
    const entry = this.entry(file);
    if (!entry) return { reason: 'unreadable', predicate: 'is not in this commit' };
    const conversion = this.conversionOf(entry);
    return conversion ? this.convert(entry, conversion) : this.files.read(entry);
  }

  knownId(file: string): string | undefined {
    const holder = this.otherHolderOf(file);
    if (holder) return holder.knownId(file);
    const entry = this.entry(file);
    if (!entry || entry.isMissing || entry.size > MAX_FILE_BYTES) return undefined;
    return this.conversionOf(entry) ? undefined : asContentId(entry.id);
  }

  /** Undefined where a checkout writes the blob as it is. */
  private conversionOf(entry: GitEntry): Conversion | undefined {
    const attributes = this.attributes.get(entry.path);
    const conversion = attributes && conversionOf(attributes);
    return conversion && changesOnCheckout(conversion) ? conversion : undefined;
  }

  private convert(entry: GitEntry, conversion: Conversion): Content | Unreadable {
    const blob = this.files.read(entry);
    if (!(blob instanceof Content)) return blob;
    if (!conversion.isInLfs) return new Content(checkedOut(blob.bytes, conversion, objectFormatOf(entry.id)));
    const pointer = pointerIn(blob);
    return (pointer && this.lfs?.read(pointer, childOf(this.top, entry.path))) ?? blob;
  }

  private inner(path: string): string {
    return pathWithin(this.top, path) ?? '';
  }

  private entry(path: string): GitEntry | undefined {
    return this.files.entry(this.inner(path));
  }

  private otherHolderOf(path: string): Volume | undefined {
    const inner = pathWithin(this.top, path);
    if (inner === undefined) return this.around;
    const entry = this.submoduleEntries.find((each) => pathWithin(each.path, inner) !== undefined);
    if (!entry) return undefined;
    if (!this.submodules.has(entry.path)) this.submodules.set(entry.path, this.openSubmodule(entry));
    return this.submodules.get(entry.path);
  }

  private openSubmodule({ path, id }: GitEntry): CommitVolume | undefined {
    const top = childOf(this.top, path);
    const present = existsSync(childOf(top, '.git')) ? CommitFiles.of(top, id, this.files.caches) : undefined;
    const files = present ?? this.keptSubmodule(path, id);
    return files && new CommitVolume(files, top, this.around);
  }

  /** Git keeps a submodule's objects under its name, even while the checked-out branch lacks it. */
  private keptSubmodule(path: string, commit: string): CommitFiles | undefined {
    const list = this.files.entry('.gitmodules');
    const content = list && this.files.read(list);
    const sections = content instanceof Content ? content.text.split(/^\s*\[submodule\s+"/m) : [];
    const section = sections.find((text) => /^\s*path\s*=\s*(.*?)\s*$/m.exec(text)?.[1] === path);
    const name = joinPath(section?.slice(0, section.indexOf('"')) ?? path);
    if (leavesRoot(name)) return undefined;
    const args = ['rev-parse', '--git-path', `modules/${name}`] as const;
    const kept = textOf(runGitSync(this.files.repository, args));
    const folder = kept && resolve(this.files.repository, kept);
    if (!folder || !existsSync(folder)) return undefined;
    return CommitFiles.of(folder, commit, this.files.caches, { isGitDirectory: true });
  }
}

interface Commit {
  /** Where the repository's work tree starts. */
  top: string;
  commit: string;
  /** Gives Git LFS pointers as they are, like a server without Git LFS. */
  keepsPointers?: boolean;
}

function incomplete({ top, commit }: Commit): FailureError {
  if (!localSettingsOf(top).isPartial)
    return new FailureError('unknown-revision', `Git cannot list the files of commit ${commit}.`);
  return new FailureError(
    'partial-clone',
    `This partial clone lacks files of commit ${commit.slice(0, 7)}, and Catwalk fetches nothing by itself. ` +
      `Run git diff --shortstat HEAD ${commit.slice(0, 12)} to have git fetch them, or clone without --filter.`,
  );
}

/** The codebase in `folder` as it is at a commit. Fails with `partial-clone` or `unknown-revision`. */
export function revisionTree(
  folder: string,
  at: Commit,
  allowRead: readonly string[] = [],
  caches = new Caches(),
): SourceTree {
  const [root, top] = [realPathOf(folder), realPathOf(at.top)];
  const files = CommitFiles.of(top, at.commit, caches);
  const isLacking = ({ isMissing, path }: GitEntry): boolean =>
    isMissing && pathWithin(root, childOf(top, path)) !== undefined;
  if (!files || files.entries.some(isLacking)) throw incomplete(at);
  const volume = new CommitVolume(files, top, new DiskVolume(), at.keepsPointers);
  return new ConfinedTree(volume, root, allowRead.map(realPathOf), caches);
}
