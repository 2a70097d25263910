import { attempt } from '../storage/disk-errors';
import { compareVersions, parseVersion, parseVersionRange, rangeIncludes, type SemVerRange } from '../values';

export const isExactVersion = (text: string): boolean => parseVersion(text) !== null;

export const isPrerelease = (version: string): boolean => /^[\d.]+-/.test(version);

/** Librarian-puppet takes RubyGems' `~> 1.2`, and commas between clauses. */
function inPuppetSyntax(range: string): string {
  return range
    .replace(/~>\s*(\d+)(?:\.(\d+))?(?:\.(\d+))?/g, (_, major: string, minor = '0', patch?: string) =>
      patch === undefined
        ? `>=${major}.${minor}.0 <${Number(major) + 1}.0.0`
        : `>=${major}.${minor}.${patch} <${major}.${Number(minor) + 1}.0`,
    )
    .replaceAll(',', ' ');
}

/** Undefined if it cannot be read. */
export const rangeOf = (text: string): SemVerRange | undefined =>
  attempt(() => parseVersionRange(inPuppetSyntax(text)));

/** False for a version or a range that cannot be read. */
export function satisfies(version: string, range: string): boolean {
  const [parsed, versions] = [parseVersion(version), rangeOf(range)];
  return parsed !== null && versions !== undefined && rangeIncludes(versions, parsed);
}

/** For `sort`. What is not a version goes last. */
export function newestFirst(a: string, b: string): number {
  const [left, right] = [parseVersion(a), parseVersion(b)];
  return left && right ? compareVersions(right, left) : Number(!left) - Number(!right);
}
