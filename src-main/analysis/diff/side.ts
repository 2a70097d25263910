import {
  refOf,
  type CatalogResource,
  type Json,
  type PuppetCatalog,
  type Relationship,
} from '../../../src-shared/catalog';
import type { Diagnostic } from '../../../src-shared/diagnostic';
import { isExactNumber } from '../../../src-shared/json';
import { Mounts } from '../../agent';
import { toCatalog } from '../../compiler';
import type { SourceTree } from '../../source';
import type { Analysis } from '../analyse';
import { isIncomplete, relationshipsOf } from '../report';
import { declaredRef, exportRef, exportsOf } from './exports';
import { ServedFiles } from './served-files';

export type SideName = 'from' | 'to';
export type Sides<T = Side> = Record<SideName, T>;
export const SIDE_NAMES = ['from', 'to'] as const;

export type Resources = Pick<PuppetCatalog, 'resources' | 'edges'>;

/** One node on one side of a comparison. Nothing in it is masked. */
export interface Side {
  /** Null where Puppet would not compile. */
  readonly catalog: Resources | null;
  /** As `@@File`, whether or not the node collects them itself. Puppet's own saved catalogs do not tell. */
  readonly exports: readonly CatalogResource[];
  readonly relationships: readonly Relationship[];
  readonly diagnostics: readonly Diagnostic[];
  readonly incomplete: boolean;
  /** The node's own names and addresses, by what they are. */
  readonly ownNames: ReadonlyMap<string, string>;
  /** Absent for a saved catalog, and where the node does not exist. */
  readonly code?: Code;
  /** Where a saved catalog came from. It knows neither automatic relationships nor the text of served files. */
  readonly saved?: 'puppet' | 'puppetdb';
  /** It is one of a whole site's saved catalogs. */
  readonly isOfFleet?: true;
}

export interface Code {
  readonly analysis: Analysis;
  readonly tree: SourceTree;
  readonly served: ServedFiles;
  /** The files in the tree that gave the node its facts and its classification. */
  readonly nodeFiles: readonly string[];
}

export type CompiledSide = Side & { readonly code: Code };

export const ABSENT_NODE: Side = {
  catalog: { resources: [], edges: [] },
  exports: [],
  relationships: [],
  diagnostics: [],
  incomplete: false,
  ownNames: new Map(),
};

const OWN_FACTS: Record<string, string> = {
  fqdn: 'fqdn',
  hostname: 'hostname',
  ip: 'ipaddress',
  ip6: 'ipaddress6',
  mac: 'macaddress',
};

/** Two sides share one analysis when the change does not touch the node, and then share these too. */
const derived = new WeakMap<Analysis, Pick<Side, 'catalog' | 'exports' | 'relationships'>>();

export function compiledSide(analysis: Analysis, tree: SourceTree, nodeFiles: string[] = []): CompiledSide {
  const { compilation } = analysis;
  const result = derived.get(analysis) ?? {
    catalog: analysis.compiles ? toCatalog(compilation, analysis.graph.declared) : null,
    exports: exportsOf(compilation),
    relationships: relationshipsOf(analysis).filter(({ generated }) => !generated),
  };
  derived.set(analysis, result);
  const mounts = new Mounts(tree, compilation.settings, compilation.node.name);
  const served = new ServedFiles(tree, mounts, compilation.dialect.copiesSourceModes);
  return {
    ...result,
    diagnostics: analysis.diagnostics,
    incomplete: isIncomplete(analysis),
    ownNames: ownNamesOf(compilation.node.name, compilation.node.facts),
    code: { analysis, tree, served, nodeFiles },
  };
}

export function ownNamesOf(certname: string, facts: Readonly<Record<string, Json>>): Map<string, string> {
  const { networking } = facts;
  const names = new Map([['certname', certname]]);
  for (const [name, legacyName] of Object.entries(OWN_FACTS)) {
    const value = (isHash(networking) ? networking[name] : undefined) ?? facts[legacyName];
    if (typeof value === 'string' && value !== certname) names.set(name, value);
  }
  return names;
}

export const isHash = (value: Json | undefined): value is Record<string, Json> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !isExactNumber(value);

export const listOf = (value: Json | undefined): Json[] => [value ?? []].flat(1);

export const resourcesOf = ({ resources }: Resources): Map<string, CatalogResource> =>
  new Map(resources.map((resource) => [refOf(resource), resource]));

/** A server's catalog may hold all of its node's exports, or only those that the node collects itself. */
function withServedExports(sides: Sides): Sides {
  const [served, code] = sides.from.saved ? [sides.from, sides.to] : [sides.to, sides.from];
  const applied = new Set(code.catalog?.resources.map(refOf));
  const uncollected = new Set(served.exports.map(refOf).filter((ref) => !applied.has(declaredRef(ref))));
  const widened = ({ catalog, ...side }: Side): Side => ({
    ...side,
    catalog: catalog && {
      edges: catalog.edges,
      resources: [
        ...catalog.resources.filter((each) => !uncollected.has(exportRef(refOf(each)))),
        ...side.exports.filter((each) => uncollected.has(refOf(each))),
      ],
    },
  });
  return { from: widened(sides.from), to: widened(sides.to) };
}

/** The sides with their exports in their catalogs, as far as both know of them. */
export function withExports({ from, to }: Sides): Sides {
  const saved = [from.saved, to.saved];
  if ([from, to].some(({ saved, isOfFleet }) => isOfFleet && saved === 'puppet'))
    return withServedExports({ from, to });
  const widened = (side: Side): Side => {
    const { catalog, exports } = side;
    if (!catalog || exports.length === 0) return side;
    // PuppetDB does not say whether a node collects an export of its own.
    const applied = catalog.resources.filter(({ exported }) => !exported || !saved.includes('puppetdb'));
    const resources = saved.includes('puppet') ? applied : [...applied, ...exports];
    return { ...side, catalog: { resources, edges: catalog.edges } };
  };
  return { from: widened(from), to: widened(to) };
}

export function textParameter({ parameters }: CatalogResource, name: string): string | undefined {
  const value = parameters?.[name];
  return typeof value === 'string' ? value : undefined;
}
