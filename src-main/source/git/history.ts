/** A repository's commits, and the files that each edits. */
import { FailureError } from '../../../src-shared/failure';
import type { Commit } from '../../../src-shared/questions/history';
import { requireGitSync, runGit } from './run-git';

export interface CommitWithParents extends Commit {
  parents: string[];
}

const FIELDS = ['%H', '%P', '%an', '%aI', '%s', '%b'];

async function listCommits(top: string, args: readonly string[]): Promise<CommitWithParents[]> {
  const format = `--format=%x00${FIELDS.join('%x00')}%x00`;
  const { ok, stdout, stderr } = await runGit(top, ['rev-list', '--encoding=UTF-8', format, ...args]);
  if (!ok) throw new FailureError('git-failed', `git rev-list failed in ${top}: ${stderr}`);
  // Git puts a line of its own before each commit.
  const parts = stdout.toString().split('\0');
  return Array.from({ length: Math.floor(parts.length / (FIELDS.length + 1)) }, (_, index) => {
    const start = index * (FIELDS.length + 1) + 1;
    const [id = '', parents = '', author = '', date = '', subject = '', body = ''] = parts.slice(
      start,
      start + FIELDS.length,
    );
    return { id, parents: parents.split(' ').filter(Boolean), author, date, subject, body: body.trim() };
  });
}

/** What the branch has been, newest first. `commit` is an id. */
export const firstParentLine = (top: string, commit: string): Promise<CommitWithParents[]> =>
  listCommits(top, ['--first-parent', commit, '--']);

/** Those that a merge brought and that edit one of the files, newest first. */
export function mergedCommits(
  top: string,
  { id, parents }: CommitWithParents,
  files: readonly string[],
  most: number,
): Promise<CommitWithParents[]> {
  const paths = files.map((file) => `:(top,literal)${file}`);
  return listCommits(top, ['--no-merges', `--max-count=${most}`, id, `^${parents[0]}`, '--', ...paths]);
}

export interface EditedPath {
  /** From the top of the repository. */
  path: string;
  /** The ids of its objects. All zeros where it is not there. */
  before: string;
  after: string;
}

/** For each commit of a first-parent line but the last, how it differs from the next. */
export function editsAlong(top: string, line: readonly string[]): EditedPath[][] {
  const input = line.slice(1).map((parent, index) => `${line[index]} ${parent}\n`);
  const options = ['--stdin', '--always', '-r', '-z', '--raw', '--no-renames', '--ignore-submodules=none'];
  const fields = requireGitSync(top, ['diff-tree', ...options], { input: input.join('') })
    .toString()
    .split('\0');
  const edits: EditedPath[][] = [];
  for (let index = 0; index < fields.length - 1; index++) {
    const [mode = '', , before = '', after = ''] = fields[index]?.split(' ') ?? [];
    if (mode.startsWith(':')) edits.at(-1)?.push({ path: fields[++index] ?? '', before, after });
    else edits.push([]);
  }
  return edits;
}
