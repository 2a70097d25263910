import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { diskFailure } from '../../storage/disk-errors';
import type { Content } from '../content';
import { childOf, parentOf } from '../paths';
import { requireGitSync, type GitOptions } from './run-git';

const NAMES = ['text', 'crlf', 'eol', 'ident', 'filter', 'working-tree-encoding'] as const;

/** The attributes that decide a file's bytes: each is `set`, `unset` or a value. */
export type Attributes = Partial<Record<(typeof NAMES)[number], string>>;

/** A server's checkout changes no byte unless one of these is spelled out somewhere. */
const CONVERTING_WORDS = ['eol=crlf', 'ident', 'filter=lfs', 'working-tree-encoding'];

/** Git checks out nothing in `.git`, and on Windows the others could lead out of a folder. */
const UNSAFE_PATH = process.platform === 'win32' ? /(^|\/)\.git\/|[\\:]/i : /(^|\/)\.git\//i;

/** As git sees them in the work tree at `top`, with this machine's own files of attributes. */
export function localAttributes(
  top: string,
  paths: readonly string[],
  options?: GitOptions,
): Map<string, Attributes> {
  const input = paths.map((path) => `${path}\0`).join('');
  const output = requireGitSync(top, ['check-attr', '--all', '--stdin', '-z'], { ...options, input });
  const fields = output.toString().split('\0');
  const byPath = new Map<string, Attributes>();
  for (let at = 0; at + 2 < fields.length; at += 3) {
    const [path = '', attribute, value] = fields.slice(at, at + 3);
    const name = NAMES.find((each) => each === attribute);
    if (name) byPath.set(path, { ...byPath.get(path), [name]: value });
  }
  return byPath;
}

/**
 * As a fresh clone would have them: from the `.gitattributes` files that `read` gives, and nothing else. Git is asked
 * in an empty repository, because it cannot be told to pass over a repository's `info/attributes`.
 */
export function serverAttributes(
  paths: readonly string[],
  read: (path: string) => Content | undefined,
): Map<string, Attributes> {
  const files = [...foldersAbove(paths)].flatMap((folder) => {
    const path = childOf(folder, '.gitattributes');
    const content = UNSAFE_PATH.test(path) ? undefined : read(path);
    return content ? { path, content } : [];
  });
  if (!files.some(({ content }) => CONVERTING_WORDS.some((word) => content.text.includes(word))))
    return new Map();
  let scratch: string | undefined;
  try {
    scratch = mkdtempSync(join(tmpdir(), 'catwalk-attributes-'));
    requireGitSync(scratch, ['init', '--quiet', '--template=']);
    for (const { path, content } of files) {
      mkdirSync(dirname(join(scratch, path)), { recursive: true });
      writeFileSync(join(scratch, path), content.bytes);
    }
    return localAttributes(scratch, paths, {
      settings: [`core.attributesFile=${devNull}`, 'core.ignoreCase=false'],
      variables: { GIT_ATTR_NOSYSTEM: '1' },
    });
  } catch (error) {
    throw diskFailure(`work out git's attributes in ${tmpdir()}`, error);
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}

function foldersAbove(paths: readonly string[]): Set<string> {
  const folders = new Set(['']);
  for (const path of paths)
    for (let folder = parentOf(path); !folders.has(folder); folder = parentOf(folder)) folders.add(folder);
  return folders;
}
