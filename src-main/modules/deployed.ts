import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runGitSync, textOf } from '../source/git';
import { childOf, type SourceTree } from '../source';
import { attempt } from '../storage/disk-errors';
import { metadataOf } from './metadata';
import { isCommitId, type GitSource, type Pin } from './pin';
import { satisfies } from './versions';

/** Whether a folder that r10k or its like has deployed is what a pin asks for. */
export type Fit = 'fits' | 'differs' | 'unknown';

const fitOf = (fits: boolean): Fit => (fits ? 'fits' : 'differs');

function gitFit(disk: SourceTree, root: string, path: string, { refKind, refs: [ref = ''] }: GitSource): Fit {
  const folder = join(root, path);
  const commitOf = (name: string): string | undefined =>
    attempt(() =>
      textOf(runGitSync(folder, ['rev-parse', '--verify', '-q', '--end-of-options', `${name}^{commit}`])),
    );
  const isClone = existsSync(join(folder, '.git'));
  // g10k leaves no clone, only the commit's id.
  const head = isClone ? commitOf('HEAD') : disk.readText(childOf(path, '.latest_commit'))?.trim();
  if (head && refKind !== 'tag' && isCommitId(ref)) return fitOf(head.startsWith(ref.toLowerCase()));
  const wanted = isClone ? (commitOf(`origin/${ref}`) ?? commitOf(ref)) : undefined;
  if (wanted) return fitOf(wanted === head);
  if (isClone && refKind === 'tag') return 'differs';
  const { version } = metadataOf(disk, path);
  return version && /^v?\d+\.\d+\.\d+$/.test(ref) ? fitOf(version === ref.replace(/^v/, '')) : 'unknown';
}

/** `disk` is the working tree of the codebase at `root`. */
export function deployedFit(disk: SourceTree, root: string, { path, source }: Pin): Fit {
  if (source.kind === 'git') return gitFit(disk, root, path, source);
  if (source.kind !== 'forge') return 'unknown';
  const { slug, version } = metadataOf(disk, path);
  if (!version) return 'unknown';
  if (slug !== source.slug) return 'differs';
  if (source.version === 'latest') return 'unknown';
  return fitOf(source.version === undefined || satisfies(version, source.version));
}
