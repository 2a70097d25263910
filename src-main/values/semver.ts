import { PuppetError } from './error';
import { compareNumbers } from './numbers';
import { compareText } from './strings';
import { SemVer, SemVerRange, type VersionBound, type VersionInterval } from './value';

const IDENTIFIERS = '[0-9A-Za-z-]+(?:\\.[0-9A-Za-z-]+)*';
const PART = '([xX*]|0|[1-9]\\d*)';
const PARTIAL_VERSION = new RegExp(
  `^${PART}(?:\\.${PART}(?:\\.${PART}(?:-(${IDENTIFIERS}))?(?:\\+(${IDENTIFIERS}))?)?)?$`,
);

const EVERYTHING: VersionInterval = { lower: null, upper: null };

const isNumber = (identifier: string): boolean => /^\d+$/.test(identifier);

/** `given` counts the numbers before the first wildcard or gap; the others are zero. */
function parsePartial(text: string): { version: SemVer; given: number } | null {
  const found = PARTIAL_VERSION.exec(text);
  const prerelease = found?.[4]?.split('.') ?? null;
  if (!found || prerelease?.some((identifier) => /^0\d+$/.test(identifier))) return null;
  const parts = [found[1] ?? '', found[2] ?? '', found[3] ?? ''];
  const [major = 0n, minor = 0n, patch = 0n] = parts.map((part) => (isNumber(part) ? BigInt(part) : 0n));
  const version = new SemVer(major, minor, patch, prerelease, found[5]?.split('.') ?? null);
  return { version, given: [...parts, ''].findIndex((part) => !isNumber(part)) };
}

export function parseVersion(text: string): SemVer | null {
  const partial = parsePartial(text.replace(/\n$/, ''));
  return partial?.given === 3 ? partial.version : null;
}

const compareReleases = (left: SemVer, right: SemVer): number =>
  compareNumbers(left.major, right.major) ||
  compareNumbers(left.minor, right.minor) ||
  compareNumbers(left.patch, right.patch);

export const compareVersions = (left: SemVer, right: SemVer): number =>
  compareReleases(left, right) || comparePrereleases(left.prerelease, right.prerelease);

function comparePrereleases(left: readonly string[] | null, right: readonly string[] | null): number {
  if (!left || !right) return Number(!left) - Number(!right);
  for (const [index, mine] of left.entries()) {
    const theirs = right[index];
    if (theirs === undefined) return 1;
    if (isNumber(mine) !== isNumber(theirs)) return isNumber(mine) ? -1 : 1;
    const order = isNumber(mine) ? compareNumbers(BigInt(mine), BigInt(theirs)) : compareText(mine, theirs);
    if (order !== 0) return order;
  }
  return Math.sign(left.length - right.length);
}

const including = (version: SemVer): VersionBound => ({ version, inclusive: true });
const excluding = (version: SemVer): VersionBound => ({ version, inclusive: false });

/** A null end is open. */
export function versionsBetween(min: SemVer | null, max: SemVer | null, excludeMax: boolean): SemVerRange {
  const [low, high] = [min?.identity() ?? '0.0.0-', max?.identity() ?? 'Infinity.0.0'];
  const interval = { lower: min && including(min), upper: max && { version: max, inclusive: !excludeMax } };
  // Puppet writes the two ends of such a range the wrong way round.
  return new SemVerRange(excludeMax ? `>=${high} <${low}` : `${high} - ${low}`, [interval]);
}

export const exactRange = (version: SemVer): SemVerRange => versionsBetween(version, version, false);

/** Takes the npm-like syntax of `metadata.json`: `>= 1.0.0 < 2.0.0`, `1.x`, `~1.2`, `^1.2.3`, `1 - 2`, `a || b`. */
export function parseVersionRange(text: string): SemVerRange {
  if (text === '') return new SemVerRange('*', [EVERYTHING]);
  const comparator = (written: string): VersionInterval => {
    const [operator = ''] = /^(?:[<>~]=|~>|[<>=~^])/.exec(written) ?? [];
    const partial = parsePartial(written.slice(operator.length));
    if (!partial) throw new PuppetError('bad-conversion', `Unparsable version range: "${text}"`);
    return intervalOf(operator, partial.version, partial.given);
  };
  const alternatives = text.replace(/([><=~^])(?:\s+|\s*v)/g, '$1').split(/\s*\|\|\s*/);
  const intervals = alternatives.map((alternative) => {
    const [low = '', hyphen, high = '', ...extra] = alternative.trimEnd().split(/\s+/);
    if (hyphen !== '-' || extra.length > 0)
      return alternative.trimEnd().split(/\s+/).map(comparator).reduce(intersect);
    const upper = comparator(`>=${high}`).lower;
    return { lower: comparator(`>=${low}`).lower, upper };
  });
  return new SemVerRange(text, intervals);
}

function intervalOf(operator: string, version: SemVer, given: number): VersionInterval {
  const nextMajor = new SemVer(version.major + 1n, 0n, 0n);
  const nextMinor = new SemVer(version.major, version.minor + 1n, 0n);
  const past = given === 1 ? nextMajor : nextMinor;
  if (operator === '>=') return { lower: including(version), upper: null };
  if (operator === '<') return { lower: null, upper: excluding(version) };
  if (given === 0) return operator === '>' ? { lower: null, upper: excluding(version) } : EVERYTHING;
  if (operator === '>') return { lower: given === 3 ? excluding(version) : including(past), upper: null };
  if (operator === '<=') return { lower: null, upper: given === 3 ? including(version) : excluding(past) };
  const lower = including(version);
  if (operator === '^' && version.major > 0n) return { lower, upper: excluding(nextMajor) };
  return { lower, upper: given === 3 && (operator === '' || operator === '=') ? lower : excluding(past) };
}

/** Whether `outer` lets through all that `inner` does. `side` is 1 for upper bounds and -1 for lower ones. */
function isLooser(outer: VersionBound | null, inner: VersionBound | null, side: 1 | -1): boolean {
  if (!outer || !inner) return !outer;
  const order = side * compareVersions(outer.version, inner.version);
  return order > 0 || (order === 0 && (outer.inclusive || !inner.inclusive));
}

const intersect = (one: VersionInterval, other: VersionInterval): VersionInterval => ({
  lower: isLooser(one.lower, other.lower, -1) ? other.lower : one.lower,
  upper: isLooser(one.upper, other.upper, 1) ? other.upper : one.upper,
});

const covers = (outer: VersionInterval, inner: VersionInterval): boolean =>
  isLooser(outer.lower, inner.lower, -1) && isLooser(outer.upper, inner.upper, 1);

export const rangeCovers = (outer: SemVerRange, inner: SemVerRange): boolean =>
  inner.intervals.every((narrow) => outer.intervals.some((wide) => covers(wide, narrow)));

/** A prerelease is only in a range that names a prerelease of the same version, or in `*`. */
export function rangeIncludes({ intervals }: SemVerRange, version: SemVer): boolean {
  const point = { lower: including(version), upper: including(version) };
  const namesPrerelease = (bound: VersionBound | null): boolean =>
    bound !== null && bound.version.prerelease !== null && compareReleases(bound.version, version) === 0;
  return intervals.some(({ lower, upper }) => {
    const admitted =
      !version.prerelease || (!lower && !upper) || namesPrerelease(lower) || namesPrerelease(upper);
    return admitted && covers({ lower, upper }, point);
  });
}
