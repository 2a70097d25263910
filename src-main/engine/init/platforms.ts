/** Which presets would take another way through the code. */
import { literalsIn, testsOf } from '../../analysis/lacks';
import type { Branch } from '../../compiler/model';
import { textOf, walk, type SyntaxNode } from '../../language';
import { majorOf, PLATFORMS, type Platform } from '../../project';
import { attempt } from '../../storage/disk-errors';
import { matchRegex } from '../../values';

const SYSTEM_FACT = /^(os(\.(name|family|distro\.id))?$|osfamily|operatingsystem$|kernel$|lsbdistid)/;
const RELEASE_FACT =
  /^(os\.(release|distro|lsb|macosx\.version)|operatingsystem\w+|lsb\w+|macosx_productversion)/;

export const isSystemFact = (name: string): boolean => SYSTEM_FACT.test(name);
export const isPlatformFact = (name: string): boolean => SYSTEM_FACT.test(name) || RELEASE_FACT.test(name);

/** What its facts say of it, in lower case. */
function wordsOf(platform: Platform): string[] {
  const { name, family, codename, release, kernel } = platform;
  const isLinux = family === 'Debian' || family === 'RedHat';
  const darwin = family === 'Darwin' ? [kernel.replace(/\..*/, ''), release.replace(/\.\d+$/, '')] : [];
  return [name, family, codename, release, majorOf(platform), ...darwin, ...(isLinux ? ['Linux'] : [])];
}

export const isCalled = (platform: Platform, word: string): boolean =>
  wordsOf(platform).some((each) => each.toLowerCase() === word.toLowerCase());

/** Such as `6.5` for CentOS 6, whose preset is 6.10. */
export const isReleaseOf = (platform: Platform, word: string): boolean =>
  word.startsWith(`${majorOf(platform)}.`);

/** In Puppet 3, an unquoted `CentOS` or `6.5` is a string. */
export const wordsIn = (node: SyntaxNode): string[] =>
  node.kind === 'type-name' || node.kind === 'float' ? [textOf(node)] : literalsIn(node).map(String);

function isNamedIn(test: SyntaxNode, platform: Platform): boolean {
  let isNamed = false;
  walk(test, (node) => {
    isNamed ||=
      node.kind === 'regex'
        ? wordsOf(platform).some((word) => attempt(() => matchRegex(node.pattern, word)))
        : wordsIn(node).some((word) => isCalled(platform, word) || isReleaseOf(platform, word));
    // The keys of `$facts['os']['family']` are no names of systems.
    return node.kind !== 'access';
  });
  return isNamed;
}

/** The nearest to `current` first, and after its own kind the one that most people run. */
export function nearest(platforms: readonly Platform[], current: Platform): Platform[] {
  const distance = ({ name, family, year }: Platform): number =>
    (name === current.name
      ? 0
      : family === current.family
        ? 100
        : family === 'Debian' || family === 'RedHat'
          ? 200
          : 300) + Math.abs(year - current.year - 0.25);
  return platforms.toSorted((a, b) => distance(a) - distance(b));
}

/** Those that the conditional names, or if it names the current one, those that it treats otherwise. */
export function platformsOtherThanAt(branch: Branch, current: Platform, only?: 'named'): Platform[] {
  const tests = testsOf(branch);
  const signOf = (platform: Platform): string =>
    tests.map((test) => Number(isNamedIn(test, platform))).join('');
  const others = nearest(PLATFORMS, current).filter((platform) => signOf(platform) !== signOf(current));
  const named = others.filter((platform) => signOf(platform).includes('1'));
  return named.length > 0 || only ? named : others;
}

/** The newest of each common system, for code that does not say which ones it wants. */
export const commonSystems = (current: Platform): Platform[] =>
  nearest(
    ['RedHat', 'Ubuntu', 'Debian'].flatMap((system) => PLATFORMS.find(({ name }) => name === system) ?? []),
    current,
  ).filter((each) => each !== current);

/** The newest and the oldest of its kind, for code that compares versions. */
export function releasesAround(current: Platform): Platform[] {
  const family = PLATFORMS.filter(({ name }) => name === current.name);
  return [...family.slice(0, 1), ...nearest(family, current).slice(1, 3), ...family.slice(-1)].filter(
    (each) => each !== current,
  );
}
