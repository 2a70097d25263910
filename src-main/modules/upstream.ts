import { structuredPatch } from 'diff';
import type { UpstreamDifference } from '../../src-shared/modules';
import { childOf, type SourceTree } from '../source';
import { moduleFiles } from './repository';

/** Left out of a release when it is packed, or added then. */
const PACKAGING = /^(\.|spec\/|checksums\.json$|Gemfile|Rakefile$)/;

const MAX_EDIT_LENGTH = 5000;

function patchOf(before = '', after = ''): string | undefined {
  if (`${before}${after}`.includes('\0')) return undefined;
  return structuredPatch('', '', before, after, '', '', { maxEditLength: MAX_EDIT_LENGTH })
    ?.hunks.flatMap(({ oldStart, newStart, lines }) => [`@@ -${oldStart} +${newStart} @@`, ...lines])
    .join('\n');
}

/** What was done to a release to give the copy at `folder`. */
export function differencesFrom(
  release: SourceTree,
  tree: SourceTree,
  folder: string,
): UpstreamDifference['files'] {
  const paths = new Set([...moduleFiles(release, ''), ...moduleFiles(tree, folder)]);
  return [...paths].sort().flatMap((path) => {
    const own = childOf(folder, path);
    if (PACKAGING.test(path) || release.contentId(path) === tree.contentId(own)) return [];
    const [before, after] = [release.readText(path), tree.readText(own)];
    const change = before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
    return { path, change, patch: patchOf(before, after) };
  });
}
