/** What the paths that a user types on a command line mean. */
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { FailureError } from '../../src-shared/failure';
import { PLATFORMS } from '../project';
import { joinPath, pathWithin, realPathOf, withSlashes } from '../source';
import { attempt } from '../storage/disk-errors';

/** In the window, no shell does this. */
export const withoutTilde = (path: string): string => path.replace(/^~(?=$|[\\/])/, homedir);

/** In the codebase if it is there, or else from the current folder. */
export function treePathOf(dir: string, given: string): string {
  const real = realPathOf(
    existsSync(resolve(dir, given)) || !existsSync(given) ? resolve(dir, given) : given,
  );
  const inner = pathWithin(realPathOf(dir), real);
  return inner ?? (isAbsolute(given) || existsSync(real) ? real : joinPath(withSlashes(given)));
}

/** A preset, a path from the current folder, or else a path in the codebase. */
export const factsSourceOf = (text: string): string =>
  existsSync(text) && !PLATFORMS.some(({ id }) => id === text) ? resolve(text) : text;

/** Where it leads from the current folder, if anything is there. */
export const existingPathOf = (given: string): string | undefined =>
  existsSync(given) ? realPathOf(given) : undefined;

export async function readCatalog(file: string): Promise<string> {
  const { savedText } = await import('../source/saved-text');
  const text = attempt(() => savedText(readFileSync(file)));
  if (text === undefined) throw new FailureError('no-such-file', `The catalog ${file} cannot be read.`);
  return text;
}
