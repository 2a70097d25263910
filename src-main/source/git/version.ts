import { FailureError } from '../../../src-shared/failure';
import { runGit, SAFE_FOLDER } from './run-git';

/** The first with `rev-parse --end-of-options`, which keeps a revision's name from being read as an option. */
const OLDEST = { major: 2, minor: 30 };

/** Fails with `no-git` unless git is there, starts and is new enough. macOS has a stand-in that only offers to install it. */
export async function requireUsableGit(): Promise<void> {
  const { ok, stdout, stderr } = await runGit(SAFE_FOLDER, ['version']);
  const [, version, major, minor] = /^git version ((\d+)\.(\d+)\S*)/.exec(stdout.toString()) ?? [];
  const needed = `This needs git ${OLDEST.major}.${OLDEST.minor} or later`;
  if (!ok || !version) {
    const cause = stderr.split('\n')[0] || 'it gives no version';
    throw new FailureError('no-git', `${needed}, but the git on the PATH does not work: ${cause}`);
  }
  if ((Number(major) - OLDEST.major || Number(minor) - OLDEST.minor) < 0)
    throw new FailureError(
      'no-git',
      `${needed}, but the git on the PATH is ${version}. Install a newer one.`,
    );
}
