import type { PuppetVersion } from '../../../src-shared/catalog';
import type { Layout } from '../../../src-shared/discovery';
import { filesFor, hieraLevels, variablesIn } from '../../analysis';
import type { Program } from '../../language/ast';
import { baseName, childOf, type SourceTree } from '../../source';
import { moduleFolders, type CodeSample } from '../discovery/code-sample';
import { fieldsOf, itemsOf, jsonIn, literalText, syntaxIn } from '../discovery/parsed';
import { majorOf, PLATFORMS, type Platform } from './platforms';

const FAMILY_SIGNS: Record<Platform['family'], RegExp> = {
  Debian: /\bapt(?:::|-get\b|\b)|\/etc\/default\/|\bdpkg\b/i,
  RedHat: /\byum(?:repo)?\b|\/etc\/sysconfig\/|\bepel\b|\brpm\b/i,
  Darwin: /\bhomebrew\b|\bpkgdmg\b|\/Library\/|\bboxen\b/i,
  windows: /\bchocolatey\b|\bregistry_(?:key|value)\b|\bpowershell\b|\b[CD]:[\\/]/i,
};

const LINUX_SIGN = /\b(?:apt|yum|Debian|Ubuntu|RedHat|CentOS|systemd)\b/;

/** The year of a platform that each Puppet is likeliest to have run on. */
const HEYDAY: Record<PuppetVersion, number> = {
  3: 2012,
  4: 2016,
  5: 2018,
  6: 2020,
  7: 2021,
  8: 2023,
  9: 2025,
};

const best = <T>(items: readonly T[], score: (item: T) => number): T | undefined =>
  items.map((item) => ({ item, score: score(item) })).sort((a, b) => b.score - a.score)[0]?.item;

/** The names and strings of a manifest, one a line. */
const wordsOf = (program: Program): string =>
  syntaxIn(program)
    .flatMap((node) => {
      if (node.kind === 'regex') return node.pattern;
      return 'name' in node && typeof node.name === 'string' ? node.name : (literalText(node) ?? []);
    })
    .join('\n');

/** The platform that the code speaks of most, among those that a module supports or that Hiera has data for. */
export function presetFor(
  tree: SourceTree,
  layout: Layout,
  sample: CodeSample,
  puppet: PuppetVersion,
): string {
  const names = [...moduleFolders(tree, layout).map(baseName), ...layout.missingModules];
  const texts = [...sample.manifests().map(wordsOf), ...names];
  const withData = platformsWithData(tree, layout);
  const mentions = (pattern: RegExp): number => texts.filter((text) => pattern.test(text)).length;
  const supported = layout.rootModule
    ? supportedPlatforms(jsonIn(tree, childOf(layout.root, 'metadata.json')))
    : [];
  const candidates = [supported, withData].find(({ length }) => length > 0) ?? PLATFORMS;
  const among = <K extends 'family' | 'name'>(
    platforms: readonly Platform[],
    key: K,
    sign: (value: Platform[K]) => RegExp,
  ): Platform[] => {
    const chosen = best([...new Set(platforms.map((each) => each[key]))], (value) => mentions(sign(value)));
    return platforms.filter((each) => each[key] === chosen);
  };
  // Code for several systems names Windows and macOS far more often than the Linux that it takes for granted.
  const linux = candidates.filter(({ family }) => family === 'Debian' || family === 'RedHat');
  const isForLinux =
    linux.length > 0 &&
    3 * mentions(LINUX_SIGN) >= mentions(FAMILY_SIGNS.windows) + mentions(FAMILY_SIGNS.Darwin);
  const family = among(isForLinux ? linux : candidates, 'family', (value) => FAMILY_SIGNS[value]);
  const named = among(
    family,
    'name',
    (name) => new RegExp(`\\b(${[name, ...codenamesOf(name)].join('|')})\\b`, name === 'Debian' ? '' : 'i'),
  );
  const fit = ({ family, codename, year }: Platform): number =>
    (family === 'Debian' ? 3 * Math.min(mentions(new RegExp(`\\b${codename}\\b`)), 2) : 0) -
    Math.abs(year - HEYDAY[puppet]);
  return best(named, fit)?.id ?? 'debian-11';
}

/** Those that have Hiera data of their own, under their codename or under their name and release. */
function platformsWithData(tree: SourceTree, layout: Layout): Platform[] {
  const files = hieraLevels(tree, layout).flatMap(({ folder, paths }) =>
    paths
      .filter((path) => variablesIn(path).some((name) => /codename|release/.test(name)))
      .flatMap((path) => filesFor(tree, folder, path)),
  );
  const isFor = (platform: Platform, values: string[]): boolean =>
    values.includes(platform.codename) ||
    (values.includes(majorOf(platform)) &&
      (values.includes(platform.name) || values.includes(platform.family)));
  return PLATFORMS.filter((platform) =>
    files.some(({ variables }) => isFor(platform, [...variables.values()])),
  );
}

const codenamesOf = (name: string): string[] =>
  PLATFORMS.filter((each) => each.name === name && each.family === 'Debian').map(({ codename }) => codename);

function supportedPlatforms(metadata: Record<string, unknown>): Platform[] {
  const entries = itemsOf(metadata.operatingsystem_support).map(fieldsOf);
  const supports = (platform: Platform): boolean =>
    entries.some(({ operatingsystem, operatingsystemrelease }) => {
      const releases = itemsOf(operatingsystemrelease).map(String);
      return (
        String(operatingsystem).toLowerCase() === platform.name.toLowerCase() &&
        (!releases.some((release) => /\d/.test(release)) ||
          releases.some((release) => release.startsWith(majorOf(platform))))
      );
    });
  return PLATFORMS.filter(supports);
}
