import { rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { FailureError } from '../../../src-shared/failure';
import {
  objectFormatOf,
  requireUsableGit,
  revisionTree,
  runGit,
  textOf,
  type GitArguments,
  type ObjectFormat,
} from '../../source/git';
import { joinPath, leavesRoot, type SourceTree } from '../../source';
import { isCommitId, withoutPassword, type GitSource } from '../pin';

/** Not `ext`, nor any other helper, which would run a program. */
const PROTOCOLS = ['https', 'http', 'ssh', 'git', 'file'];

const URL_FORM = new RegExp(`^(${PROTOCOLS.join('|')})://[^-\\s]\\S*$`);
const SCP_FORM = /^(\w[\w.-]*@)?\w[\w.-]*:(?![:-]|\/\/)\S+$/;

export interface FetchedCommit {
  tree: SourceTree;
  folder: string;
  commit: string;
  /** It was found under a branch. */
  moving: boolean;
}

/** One fetch, into an empty repository of Catwalk's own. */
class Fetch {
  constructor(
    private readonly source: GitSource,
    private readonly scratch: string,
    private readonly signal: AbortSignal | undefined,
  ) {}

  async firstRefThatExists(): Promise<{ commit: string; moving: boolean }> {
    const { url, refKind, refs } = this.source;
    await this.startAfresh('sha1');
    const listing = await this.required(['ls-remote', '--', url]);
    // Git fetches only between repositories of one format.
    if (objectFormatOf(listing.slice(0, listing.indexOf('\t'))) === 'sha256')
      await this.startAfresh('sha256');
    const offered = new Set(listing.split('\n').map((line) => line.split('\t')[1]));
    for (const ref of refs) {
      const spellings = [`refs/tags/${ref}`, `refs/heads/${ref.replace(/^origin\//, '')}`, ref];
      const full = (refKind === 'branch' ? spellings.toReversed() : spellings).find((each) =>
        offered.has(each),
      );
      const commit = full ? await this.named(full) : isCommitId(ref) ? await this.byId(ref) : undefined;
      if (commit)
        return { commit, moving: refs.length > 1 || (full !== undefined && !full.startsWith('refs/tags/')) };
    }
    throw new FailureError(
      'no-such-ref',
      `${withoutPassword(url)} has no ${refKind} '${refs.join("' or '")}'.`,
    );
  }

  /** Not bare, which `safe.bareRepository=explicit` would refuse. */
  private async startAfresh(format: ObjectFormat): Promise<void> {
    rmSync(join(this.scratch, '.git'), { recursive: true, force: true });
    await this.required(['init', '--quiet', '--template=', `--object-format=${format}`]);
  }

  private async named(ref: string): Promise<string | undefined> {
    const fetch = ['fetch', '--quiet', '--no-tags'] as const;
    const target = ['--', this.source.url, `+${ref}:refs/pinned`];
    // A plain web server cannot cut the history short.
    if ((await this.git([...fetch, '--depth=1', ...target])) === undefined)
      await this.required([...fetch, ...target]);
    return this.commitOf('refs/pinned');
  }

  /** Not every server gives out a commit by its id, and none by a shortened one. */
  private async byId(id: string): Promise<string | undefined> {
    const { url } = this.source;
    if ((await this.git(['fetch', '--quiet', '--no-tags', '--depth=1', '--', url, id])) === undefined) {
      await this.required([
        'fetch',
        '--quiet',
        '--',
        url,
        '+refs/heads/*:refs/all/*',
        '+refs/tags/*:refs/tags/*',
      ]);
    }
    return this.commitOf(id);
  }

  private commitOf(name: string): Promise<string | undefined> {
    return this.git(['rev-parse', '--verify', '--quiet', `${name}^{commit}`]);
  }

  private async git(args: GitArguments): Promise<string | undefined> {
    return textOf(await runGit(this.scratch, args, { protocols: PROTOCOLS, signal: this.signal }));
  }

  private async required(args: GitArguments): Promise<string> {
    const { ok, stdout, stderr } = await runGit(this.scratch, args, {
      protocols: PROTOCOLS,
      signal: this.signal,
    });
    if (ok) return stdout.toString();
    const shown = withoutPassword(this.source.url);
    const cause = (stderr.split('\n')[0] ?? '').replaceAll(this.source.url, shown).replace(/^fatal: /, '');
    throw new FailureError('git-failed', `Git could not fetch ${shown}: ${cause}`);
  }
}

/** Fetches one commit into the empty folder `scratch`. Nothing is checked out, so no hook or filter can run. */
export async function fetchCommit(
  source: GitSource,
  scratch: string,
  signal?: AbortSignal,
): Promise<FetchedCommit> {
  const { url } = source;
  if (!URL_FORM.test(url) && !SCP_FORM.test(url) && !isAbsolute(url)) {
    const forms = `${PROTOCOLS.join(', ')}, user@host:path or an absolute path`;
    throw new FailureError(
      'bad-address',
      `'${withoutPassword(url)}' is not a git address that Catwalk uses (${forms}).`,
    );
  }
  const folder = joinPath(source.folder ?? '');
  if (leavesRoot(folder))
    throw new FailureError('bad-address', `The folder '${folder}' is outside its repository.`);
  await requireUsableGit();
  const { commit, moving } = await new Fetch(source, scratch, signal).firstRefThatExists();
  return {
    tree: revisionTree(scratch, { top: scratch, commit, keepsPointers: true }),
    folder,
    commit,
    moving,
  };
}
