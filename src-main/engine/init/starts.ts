/** What to try on a node before any error says what it needs. */
import type { Json } from '../../../src-shared/catalog';
import { uniqueBy } from '../../../src-shared/collections';
import type { KnownNode } from '../../../src-shared/discovery';
import { isObject, type JsonObject } from '../../../src-shared/settings';
import { isLegacyFact } from '../../compiler';
import { walk } from '../../language';
import {
  PLATFORMS,
  platformsNamedIn,
  profileClasses,
  ROLE_VARIABLE,
  selectsData,
  type Discovery,
  type Platform,
  type TestSetUps,
} from '../../project';
import { attempt } from '../../storage/disk-errors';
import type { Evidence } from './evidence';
import type { Change } from './guess';
import { nearest } from './platforms';

const MAX_PLATFORMS = 4;
/** Such a fact switches code into a mode that no real machine is in. */
const FOR_TESTS_ONLY = /vagrant|kitchen|test|spec|docker|virtualbox|onceover|^ci$|^dev/i;

const testedPlatforms = ({ setUps }: TestSetUps): Platform[] =>
  setUps
    .flatMap(({ platforms = [] }) => platforms.map(platformsNamedIn))
    .filter(({ length }) => length === 1)
    .flat();

export function likelyPlatforms(tests: TestSetUps, node: string): Platform[] {
  const named = platformsNamedIn(node.replace(/\..*/, ''));
  return named.length > 0 ? named : testedPlatforms(tests);
}

/** Those that the tests give its role, or else the one that its name gives. */
export function startingPlatforms(discovery: Discovery, tests: TestSetUps, node: string): string[] {
  if (!attempt(() => discovery.target(node).isPlatformOpen)) return [];
  const usual = PLATFORMS.find(({ id }) => id === discovery.preset());
  const presetOf = (name: string): string[] =>
    usual
      ? nearest(platformsNamedIn(name), usual)
          .slice(0, 1)
          .map(({ id }) => id)
      : [];
  const roleClass = discovery.roleClassOf(node);
  const declared = tests.setUps
    .flatMap(({ matrix = [] }) => matrix)
    .filter(([className]) => className === roleClass)
    .flatMap(([, platform]) => (discovery.tree.kind(platform) === 'file' ? platform : presetOf(platform)));
  // A number in a host's name is its own, not that of a release.
  const host = node.replace(/\..*/, '');
  const named = presetOf(roleClass === undefined ? host.replace(/\d+$/, '') : host);
  return [...new Set(declared.length > 0 ? declared : named)].slice(0, MAX_PLATFORMS);
}

/** The site's own facts on which its tests agree, or for which Hiera has data. */
export function commonFacts(evidence: Evidence): JsonObject {
  const { discovery } = evidence;
  const { facts, setUps } = evidence.tests();
  const { tree, layout } = discovery;
  const [sample] = discovery.nodeNames();
  const known = (sample !== undefined && attempt(() => discovery.target(sample).node.facts)) || {};
  const assigned = new Set<string>();
  for (const program of discovery.mainCode())
    walk(program, (node) =>
      node.kind === 'assignment' && node.target.kind === 'variable' ? assigned.add(node.target.name) : true,
    );
  const isForData = (name: string, value: string): boolean => selectsData(tree, layout, name, value);
  const general = new Set(
    setUps.flatMap(({ isForOneClass, facts: given = [] }) =>
      isForOneClass ? [] : given.flatMap(Object.keys),
    ),
  );
  const entries = [...facts]
    .filter(([name]) => general.has(name))
    .flatMap(([name, values]) => {
      const distinct = uniqueBy(values, (value) => JSON.stringify(value));
      const value =
        distinct.length === 1
          ? distinct[0]
          : distinct.find((each) => typeof each === 'string' && isForData(name, each));
      const isTaken =
        Object.hasOwn(known, name) ||
        assigned.has(name) ||
        isLegacyFact(name) ||
        /^(os|networking|trusted|environment|clientcert)$/.test(name);
      const isUnfit =
        ROLE_VARIABLE.test(name) ||
        FOR_TESTS_ONLY.test(name) ||
        (typeof value === 'string' && FOR_TESTS_ONLY.test(value) && !isForData(name, value));
      if (value === undefined || isTaken || isUnfit || !/^\w+$/.test(name)) return [];
      return evidence.copiableFacts(name).includes(value) ? [[name, value] as const] : [];
    });
  return Object.fromEntries(entries);
}

/** For a machine that is known only by its Hiera file: what gives it the longest of the roles that its name has in it. */
export function roleInName(
  discovery: Discovery,
  { name, origin }: Pick<KnownNode, 'name' | 'origin'>,
): Change[] {
  if (origin !== 'hiera') return [];
  const wordsOf = (host: string): string =>
    `-${host.replace(/\..*/, '').replace(/[^a-z]+/g, '-')}-`.replace(/-+/g, '-');
  const [role] = discovery
    .roles()
    .samples()
    .filter((each) => wordsOf(name).includes(wordsOf(each.name)))
    .sort((a, b) => b.name.length - a.name.length);
  const { factOverrides = {}, trusted } = role && role.name !== name ? role.claims : {};
  const changes = (at: string[], table: Json | undefined): Change[] =>
    Object.entries(isObject(table) ? table : {}).map(([key, value]) => ({
      at: ['nodes', name, ...at, key],
      value,
    }));
  return discovery.roles().isInName()
    ? []
    : [
        ...changes(['factOverrides'], factOverrides),
        ...changes(['trusted', 'extensions'], trusted?.extensions),
      ];
}

export function candidateRoles(discovery: Discovery): string[] {
  const { tree, layout } = discovery;
  if (discovery.knowsMachines || layout.rootModule) return [];
  const names = discovery
    .roles()
    .classes()
    .map(({ name }) => name);
  if (names.length > 0) return names;
  return discovery.nodes().every(({ origin }) => origin === 'default') ? profileClasses(tree, layout) : [];
}
