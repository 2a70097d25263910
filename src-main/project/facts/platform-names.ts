import { majorOf, PLATFORMS, type Platform } from './platforms';

/** What people call each system, as a whole word of a name. */
const WORDS: readonly [word: RegExp, names: readonly string[]][] = [
  [/^ubuntu/, ['Ubuntu']],
  [/^debian/, ['Debian']],
  [/^centos/, ['CentOS', 'Rocky']],
  [/^(rhel|redhat)/, ['RedHat']],
  [/^rocky/, ['Rocky']],
  [/^alma/, ['AlmaLinux']],
  [/^(windows|win$|winsrv|winserver|iis$|mssql$)/, ['windows']],
  [/^(osx|macos|mac$|darwin)/, ['Darwin']],
];

/**
 * The presets that a name such as `ubuntu/jammy64`, `CentOS-7.0-64` or `win2022_builder` stands for: one if it
 * gives a release that has a preset, and otherwise all of that system.
 */
export function platformsNamedIn(name: string): Platform[] {
  const words: string[] = name.toLowerCase().match(/[a-z]+/g) ?? [];
  const byCodename = PLATFORMS.find(
    ({ family, codename }) => family === 'Debian' && words.includes(codename),
  );
  if (byCodename) return [byCodename];
  const numbers = (name.match(/\d+(\.04)?/g) ?? []).map((number) => number.replace('.', ''));
  const hasRelease = (platform: Platform): boolean =>
    numbers.includes(majorOf(platform).replace('.', '').replace(/ .*/, ''));
  const [, systems] = WORDS.find(([word]) => words.some((each) => word.test(each))) ?? [];
  // No other system has releases such as 2204.
  if (!systems) return PLATFORMS.filter((each) => each.name === 'Ubuntu' && hasRelease(each));
  const all = PLATFORMS.filter((each) => systems.includes(each.name));
  const exact = all.find(hasRelease);
  return exact ? [exact] : all;
}
