import { runGitSync, type GitOptions } from './run-git';

/** With one start of git. An object that the repository lacks is left out. */
export function* readBlobs(
  repository: string,
  ids: readonly string[],
  options: GitOptions = {},
): Generator<[id: string, bytes: Buffer]> {
  const input = ids.map((id) => `${id}\n`).join('');
  const { stdout } = runGitSync(repository, ['cat-file', '--batch', '--buffer'], { ...options, input });
  for (let start = 0, end = stdout.indexOf('\n'); end >= 0; end = stdout.indexOf('\n', start)) {
    const [id = '', type, size] = stdout.toString('latin1', start, end).split(' ');
    start = end + 1;
    if (type !== 'blob') continue;
    // A copy, so that one cached file does not hold the whole batch in memory.
    const bytes = Buffer.copyBytesFrom(stdout, start, Number(size));
    if (bytes.length === Number(size)) yield [id, bytes];
    start += bytes.length + 1;
  }
}
