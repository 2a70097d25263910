/** The fleet of a codebase that has a main manifest, and no saved facts to name its nodes. */
import type { KnownNode, Layout } from '../../../src-shared/discovery';
import type { SourceTree } from '../../source';
import { matchRegex } from '../../values';
import type { Classifications } from '../facts/classifications';
import { DEFAULT_NODE, nodesWithData, otherTargets, type NodeDefinitions } from './nodes';
import type { Roles } from './roles';
import { SAMPLE_DOMAIN } from './sample-name';

/** What it takes of a `Discovery`. */
interface Codebase {
  readonly tree: SourceTree;
  readonly layout: Layout;
  readonly classifications: Classifications;
  definitions(): NodeDefinitions;
  roles(): Roles;
}

export function nodesInCode(codebase: Codebase): KnownNode[] {
  const { tree, layout } = codebase;
  const { nodes: defined, acceptsAnyName, patterns } = codebase.definitions();
  const real = [
    ...defined.filter(({ origin }) => origin === 'definition'),
    ...codebase.classifications.nodes(),
  ];
  const isClassified = real.length + patterns.length > 0;
  const hosts = new Set(defined.map(({ name }) => name.replace(/\..*/, '')));
  const isPlaced = (name: string): boolean =>
    acceptsAnyName || patterns.some((pattern) => matchRegex(pattern, name));
  // A file named for a host gives only half of a certname, which node definitions may well give in full.
  const withData = nodesWithData(tree, layout).flatMap((node) => {
    if (node.name.includes('.')) return node;
    return defined.length < 2 && !hosts.has(node.name) ? { ...node, name: node.name + SAMPLE_DOMAIN } : [];
  });
  real.push(...withData.filter(({ name }) => isPlaced(name)));
  const samples = defined.filter(({ origin }) => origin === 'pattern');
  const named = [...real, ...samples].sort((a, b) => (a.name < b.name ? -1 : 1));
  const fallback = defined.filter(({ origin }) => origin === 'default');
  // A name from a node definition comes without the fact that would choose its role.
  const needsRoles =
    !isClassified || (codebase.classifications.nodes().length === 0 && codebase.roles().leavesClassToCode());
  const roles = acceptsAnyName && needsRoles ? codebase.roles().samples() : [];
  const roleSamples = roles.map(({ name, origin, place }) => ({ name, origin, place }));
  if (named.length > 0) return [...roleSamples, ...named, ...fallback];
  const hasSample = ({ name }: KnownNode): boolean => roles.some(({ className }) => className === name);
  return [
    ...roleSamples,
    fallback[0] ?? { name: DEFAULT_NODE, origin: 'default', place: {} },
    ...otherTargets(tree, layout).filter((target) => !hasSample(target)),
  ];
}
