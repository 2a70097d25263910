import { execFile, spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { dirname, resolve as absolute } from 'node:path';
import { FailureError } from '../../../src-shared/failure';
import { errorCodeOf } from '../../storage/disk-errors';

/**
 * Plumbing that reads objects, refs, attributes, settings and the names in the index only. None of it runs a filter, a text conversion, a hook or a
 * signature check, which a repository's own configuration could point at any program.
 */
type ReadingCommand =
  | 'version'
  | 'config'
  | 'check-attr'
  | 'ls-files'
  | 'check-ignore'
  | 'rev-parse'
  | 'symbolic-ref'
  | 'for-each-ref'
  | 'merge-base'
  | 'rev-list'
  | 'diff-tree'
  | 'ls-tree'
  | 'cat-file';

/** Only for repositories that Catwalk made itself. */
type WritingCommand = 'init' | 'fetch' | 'ls-remote' | 'fast-import' | 'reset';

export type GitArguments = readonly [ReadingCommand | WritingCommand, ...string[]];

export interface GitOptions {
  input?: string | Uint8Array;
  signal?: AbortSignal;
  /** Transports that git may use. By default none, so even a partial clone stays off the network. */
  protocols?: readonly string[];
  /** The folder is git's own, not a work tree. Under `safe.bareRepository=explicit` git has to be told so. */
  isGitDirectory?: boolean;
  /** Each is `name=value`. */
  settings?: readonly string[];
  variables?: Readonly<Record<string, string>>;
}

export interface GitResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

const MAX_OUTPUT_BYTES = 1024 * 1024 * 1024;

const SAFE_OPTIONS = [
  '--no-pager',
  '--no-replace-objects',
  // Before 2.36, `false` would name a program.
  ...['-c', 'core.fsmonitor='],
  ...['-c', `core.hooksPath=${devNull}`],
  ...['-c', 'gc.auto=0'],
  ...['-c', 'maintenance.auto=false'],
];

/** Set when Catwalk runs inside a git hook; they would point git at another repository, or at other files in it. */
const REPOSITORY_VARIABLES =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|PREFIX|ATTR_SOURCE|CONFIG|\w+_PATHSPECS)$/;

function environmentFor({ protocols = ['none'], variables }: GitOptions): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLES.test(name))),
    ...variables,
    GIT_ALLOW_PROTOCOL: protocols.join(':'),
    GIT_NO_LAZY_FETCH: '1',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    LC_ALL: 'C',
  };
}

function commandLine(
  folder: string,
  args: GitArguments,
  { isGitDirectory, settings = [] }: GitOptions,
): string[] {
  const place = ['-C', absolute(folder), ...(isGitDirectory ? ['--git-dir=.', '--work-tree=.'] : [])];
  return [...place, ...SAFE_OPTIONS, ...settings.flatMap((setting) => ['-c', setting]), ...args];
}

/** Windows looks for a program in the current folder first, and that is often the codebase. */
export const SAFE_FOLDER = dirname(process.execPath);

const noGit = (): FailureError =>
  new FailureError('no-git', 'This needs git, which was not found. Install git and put it on the PATH.');

/** The one place, with `runGitSync`, where git is started. A non-zero exit is a result, not an error. */
export function runGit(folder: string, args: GitArguments, options: GitOptions = {}): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    const child = execFile(
      'git',
      commandLine(folder, args, options),
      {
        cwd: SAFE_FOLDER,
        env: environmentFor(options),
        encoding: 'buffer',
        maxBuffer: MAX_OUTPUT_BYTES,
        signal: options.signal,
        windowsHide: true,
      },
      (error, stdout, stderr) => {
        if (errorCodeOf(error) === 'ENOENT') reject(noGit());
        else if (error?.name === 'AbortError') reject(error);
        else resolve({ ok: !error, stdout, stderr: stderr.toString().trim() });
      },
    );
    // If git exits early the pipe breaks; its exit status says why.
    child.stdin?.on('error', () => {}).end(options.input);
  });
}

export function runGitSync(folder: string, args: GitArguments, options: GitOptions = {}): GitResult {
  const { error, status, stdout, stderr } = spawnSync('git', commandLine(folder, args, options), {
    cwd: SAFE_FOLDER,
    env: environmentFor(options),
    input: options.input,
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  });
  if (errorCodeOf(error) === 'ENOENT') throw noGit();
  return { ok: status === 0, stdout, stderr: String(stderr ?? error).trim() };
}

/** The output of a command that has no reason to fail. Fails with `git-failed`. */
export function requireGitSync(folder: string, args: GitArguments, options?: GitOptions): Buffer {
  const { ok, stdout, stderr } = runGitSync(folder, args, options);
  if (!ok) throw new FailureError('git-failed', `git ${args[0]} failed in ${folder}: ${stderr}`);
  return stdout;
}

/** The output without its final line end, or undefined if git failed. */
export const textOf = ({ ok, stdout }: GitResult): string | undefined =>
  ok ? stdout.toString().replace(/\r?\n$/, '') : undefined;
