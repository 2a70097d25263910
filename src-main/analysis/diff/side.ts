import {
  refOf,
  type CatalogResource,
  type Json,
  type PuppetCatalog,
  type Relationship,
} from '../../../src-shared/catalog';
import type { Diagnostic } from '../../../src-shared/diagnostic';
import { isExactNumber } from '../../../src-shared/json';
import { toCatalog } from '../../compiler/catalog/to-catalog';
import type { SourceTree } from '../../source/source-tree';
import type { Analysis } from '../analyse';
import { isIncomplete, relationshipsOf } from '../report';
import { ServedFiles } from './served-files';

export type SideName = 'from' | 'to';
export type Sides<T = Side> = Record<SideName, T>;
export const SIDE_NAMES = ['from', 'to'] as const;

export type Resources = Pick<PuppetCatalog, 'resources' | 'edges'>;

/** One node on one side of a comparison. Nothing in it is masked. */
export interface Side {
  /** Null where Puppet would not compile. */
  readonly catalog: Resources | null;
  readonly relationships: readonly Relationship[];
  readonly diagnostics: readonly Diagnostic[];
  readonly incomplete: boolean;
  /** The node's own names and addresses, by what they are. */
  readonly ownNames: ReadonlyMap<string, string>;
  /** Absent for a saved catalog, and where the node does not exist. */
  readonly code?: Code;
  /** Where a saved catalog came from. It knows neither automatic relationships nor the text of served files. */
  readonly saved?: 'puppet' | 'puppetdb';
}

export interface Code {
  readonly analysis: Analysis;
  readonly tree: SourceTree;
  readonly served: ServedFiles;
  /** The file that the node's facts came from, if it is in the tree. */
  readonly factsFile?: string;
}

export const ABSENT_NODE: Side = {
  catalog: { resources: [], edges: [] },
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
const derived = new WeakMap<Analysis, Pick<Side, 'catalog' | 'relationships'>>();

export function compiledSide(analysis: Analysis, tree: SourceTree, factsFile?: string): Side {
  const { compilation } = analysis;
  const result = derived.get(analysis) ?? {
    catalog: analysis.compiles ? toCatalog(compilation, analysis.graph.declared) : null,
    relationships: relationshipsOf(analysis).filter(({ generated }) => !generated),
  };
  derived.set(analysis, result);
  return {
    ...result,
    diagnostics: analysis.diagnostics,
    incomplete: isIncomplete(analysis),
    ownNames: ownNamesOf(compilation.node.name, compilation.node.facts),
    code: { analysis, tree, served: new ServedFiles(tree, compilation.settings.modulePath), factsFile },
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

/** The resources that an agent would apply, by reference. */
export function resourcesOf({ resources }: Resources): Map<string, CatalogResource> {
  return new Map(
    resources.filter(({ exported }) => !exported).map((resource) => [refOf(resource), resource]),
  );
}

export function textParameter({ parameters }: CatalogResource, name: string): string | undefined {
  const value = parameters?.[name];
  return typeof value === 'string' ? value : undefined;
}
