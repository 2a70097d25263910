import { existsSync } from 'node:fs';
import { FailureError } from '../../../src-shared/failure';
import { Caches } from '../caches';
import { ConfinedTree } from '../confined-tree';
import { Content, MAX_FILE_BYTES } from '../content';
import { DiskVolume } from '../disk-volume';
import { realPathOf } from '../folder-tree';
import { childOf, joinPath, leavesRoot, pathWithin } from '../paths';
import type { SourceTree } from '../source-tree';
import type { StoredKind, Unreadable, Volume } from '../volume';
import { CommitFiles, type GitEntry } from './commit-files';
import { runGitSync, textOf } from './run-git';

/** A commit as it would be if it were checked out at `top`, over whatever lies around that folder. */
class CommitVolume implements Volume {
  private readonly submodules = new Map<string, CommitVolume | undefined>();
  private readonly submoduleEntries: readonly GitEntry[];

  constructor(
    private readonly files: CommitFiles,
    private readonly top: string,
    private readonly around: Volume,
  ) {
    this.submoduleEntries = files.entries.filter(({ kind }) => kind === 'submodule');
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
    return entry ? this.files.read(entry) : { reason: 'unreadable', predicate: 'is not in this commit' };
  }

  knownId(file: string): string | undefined {
    const holder = this.otherHolderOf(file);
    if (holder) return holder.knownId(file);
    const entry = this.entry(file);
    return entry && entry.size <= MAX_FILE_BYTES ? entry.id : undefined;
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
    const checkedOut = existsSync(childOf(top, '.git')) ? CommitFiles.of(top, id, this.files.caches) : undefined;
    const files = checkedOut ?? this.keptSubmodule(path, id);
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
    const args = ['rev-parse', '--path-format=absolute', '--git-path', `modules/${name}`] as const;
    const kept = textOf(runGitSync(this.files.repository, args));
    return kept && existsSync(kept) ? CommitFiles.of(kept, commit, this.files.caches) : undefined;
  }
}

/** The codebase in `folder` as it is at `commit` of the repository whose work tree starts at `top`. */
export function revisionTree(
  folder: string,
  { top, commit }: { top: string; commit: string },
  allowRead: readonly string[] = [],
 caches = new Caches(),
): SourceTree {
  const files = CommitFiles.of(top, commit, caches);
  if (!files) throw new FailureError('unknown-revision', `Git cannot list the files of commit ${commit}.`);
  const volume = new CommitVolume(files, realPathOf(top), new DiskVolume());
  return new ConfinedTree(volume, realPathOf(folder), allowRead.map(realPathOf), caches);
}
