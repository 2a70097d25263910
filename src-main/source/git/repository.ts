import { resolve } from 'node:path';
import type { Revision } from '../../../src-shared/api/codebase';
import { FailureError } from '../../../src-shared/failure';
import { realPathOf } from '../folder-tree';
import { runGit, textOf, type GitArguments } from './run-git';
import { requireUsableGit } from './version';

export interface ResolvedRevision {
  commit: string;
  /** The branch that was named, without any remote's name; null for a tag or a commit. */
  branch: string | null;
}

const KINDS: Readonly<Record<string, Revision['kind']>> = { heads: 'branch', remotes: 'remote', tags: 'tag' };

/** Questions about the git repository that holds a folder. It never changes anything. */
export class Repository {
  private constructor(
    /** The top of the work tree. */
    readonly top: string,
    /** Where HEAD lives. */
    readonly gitDirectory: string,
    /** Where branches and tags live, which all work trees share. */
    readonly commonDirectory: string,
  ) {}

  /** Fails with `no-git` or `no-repository`. */
  static async holding(folder: string): Promise<Repository> {
    await requireUsableGit();
    const result = await runGit(folder, [
      'rev-parse',
      '--show-toplevel',
      '--absolute-git-dir',
      '--git-common-dir',
    ]);
    const [top, gitDirectory, common] = textOf(result)?.split('\n') ?? [];
    if (top && gitDirectory && common)
      return new Repository(realPathOf(top), gitDirectory, resolve(folder, common));
    throw new FailureError(
      'no-repository',
      result.stderr.includes('not a git repository')
        ? `${folder} is not in a git repository, so it has no revisions.`
        : `Git cannot read the repository that holds ${folder}: ${result.stderr}`,
    );
  }

  /** A command's output, or undefined if it failed. */
  async ask(...args: GitArguments): Promise<string | undefined> {
    return textOf(await runGit(this.top, args));
  }

  async head(): Promise<{ branch: string | null; commit: string | null }> {
    const [ref, commit] = await Promise.all([this.ask('symbolic-ref', '-q', 'HEAD'), this.commitOf('HEAD')]);
    return { branch: branchOf(ref), commit: commit ?? null };
  }

  /** Fails with `unknown-revision`. */
  async resolve(revision: string): Promise<ResolvedRevision> {
    const [commit, ref] = await Promise.all([
      this.commitOf(revision),
      this.ask('rev-parse', '--verify', '-q', '--symbolic-full-name', '--end-of-options', revision),
    ]);
    if (commit) return { commit, branch: branchOf(ref) };
    const remote = (await this.revisions()).find(({ name }) => name.endsWith(`/${revision}`));
    const advice = remote
      ? `Did you mean '${remote.name}'?`
      : 'Check the name, or run git fetch if it is only on a remote.';
    throw new FailureError('unknown-revision', `There is no branch, tag or commit '${revision}'. ${advice}`);
  }

  /** Newest first. */
  async revisions(): Promise<Revision[]> {
    const fields = ['refname', 'symref', 'HEAD', 'objectname', '*objectname', 'creatordate:unix', 'subject'];
    const format = `--format=${fields.map((field) => `%(${field})`).join('%00')}`;
    const output = await this.ask('for-each-ref', '--sort=-creatordate', format, 'refs/');
    return (output ?? '').split('\n').flatMap((line) => {
      const [ref = '', alias, head, object = '', peeled, date, subject = ''] = line.split('\0');
      const [, group = '', ...name] = ref.split('/');
      const kind = KINDS[group];
      if (!kind || alias) return [];
      const commit = peeled || object;
      return {
        name: name.join('/'),
        kind,
        commit,
        subject,
        date: Number(date) * 1000,
        current: head === '*',
      };
    });
  }

  private commitOf(revision: string): Promise<string | undefined> {
    return this.ask('rev-parse', '--verify', '-q', '--end-of-options', `${revision}^{commit}`);
  }
}

const branchOf = (ref: string | undefined): string | null =>
  /^refs\/(?:heads|remotes\/[^/]+)\/(.+)$/.exec(ref ?? '')?.[1] ?? null;
