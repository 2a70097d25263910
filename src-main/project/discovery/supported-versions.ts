import { rangeOf } from '../../modules';
import type { SourceTree } from '../../source';
import { rangeIncludes, SemVer, type SemVerRange } from '../../values';
import { fieldsOf, itemsOf, jsonIn } from './parsed';

export const PUPPETS = ['puppet', 'openvox'];

/** The last stands for a requirement with no upper bound. */
const MAJORS = [2, 3, 4, 5, 6, 7, 8, 9, 10];
const LATEST_PATCH = 99n;

/** What a module's `metadata.json` asks of Puppet or OpenVox, as it is written. */
const puppetRequirements = (metadata: ReturnType<typeof jsonIn>): string[] =>
  itemsOf(metadata.requirements)
    .map(fieldsOf)
    .flatMap(({ name, version_requirement: range }) => (PUPPETS.includes(String(name)) ? String(range) : []));

/** If a range has any release of a major version, it has the one that comes first after one of its lower bounds. */
const hasReleaseOf = (range: SemVerRange, major: bigint): boolean =>
  range.intervals.some(({ lower }) => {
    const first = lower?.version.major === major ? lower.version.minor : 0n;
    return rangeIncludes(range, new SemVer(major, first, LATEST_PATCH));
  });

/** Oldest first. None if the module does not say. */
export function supportedMajors(metadata: ReturnType<typeof jsonIn>): number[] {
  const ranges = puppetRequirements(metadata).flatMap((text) => rangeOf(text) ?? []);
  return MAJORS.filter((major) => ranges.some((range) => hasReleaseOf(range, BigInt(major))));
}

export const hasUpperBound = (majors: readonly number[]): boolean =>
  majors.length > 0 && majors.at(-1) !== MAJORS.at(-1);

/** What the `metadata.json` at `file` says of its module's release, and of the Puppets that it runs on. */
export function supportOf(
  tree: SourceTree,
  file: string,
): { version: string | undefined; requirements: string[]; majors: number[] } {
  const metadata = jsonIn(tree, file);
  return {
    version: typeof metadata.version === 'string' ? metadata.version : undefined,
    requirements: [...new Set(puppetRequirements(metadata))],
    majors: supportedMajors(metadata),
  };
}
