import type { PuppetVersion } from '../../../src-shared/catalog';
import {
  PUPPET_3_GRAMMAR,
  PUPPET_4_GRAMMAR,
  PUPPET_5_GRAMMAR,
  PUPPET_6_GRAMMAR,
  PUPPET_7_GRAMMAR,
  PUPPET_8_GRAMMAR,
  type Grammar,
} from '../../language';
import { PUPPET_4_TYPES, type Type } from '../../values';
import { PUPPET_4_RULES, PUPPET_5_RULES, PUPPET_8_RULES } from './other-rules';
import { UNTYPED_RULES } from './untyped-rules';
import { TYPED_RULES, type ValueRules } from './value-rules';

/** How one Puppet differs from another. Code asks for a rule by name, and never compares versions. */
export interface Dialect {
  readonly puppet: PuppetVersion;
  /** The release whose rules these are. */
  readonly version: string;
  /** The Ruby in the agent's package. */
  readonly ruby: string;
  readonly grammar: Grammar;
  /** `untyped`: a capitalised word is a string, a title may be any value, and an unset variable is no fault. */
  readonly values: 'typed' | 'untyped';
  readonly operators: ValueRules;
  /** Which set of built-in functions there is, and whether modules may bring 4.x and Puppet-language ones. */
  readonly functions: 'modern' | 'legacy';
  /** `fqdn_rand` gives unrelated numbers for two bounds. */
  readonly randomSeedHasBound: boolean;
  /** By name in lower case: core data types that mean something else, or are null if they do not exist yet. */
  readonly dataTypes: ReadonlyMap<string, Type | null>;
  /** Up to 5, a 3.x function sees undef in a collection as `:undef`, and loses to any 4.x function of its name. */
  readonly rubyApi: 3 | 5 | 6;
  /** A module with a `metadata.json` sees the 4.x functions and data types of only the modules that it lists. */
  readonly seesOnlyDependencies: boolean;
  /** An EPP template that prints a Sensitive value gives a Sensitive text, and not one with the value redacted. */
  readonly eppKeepsSecrets: boolean;
  readonly hiera: 1 | 5;
  /** `lookup_options` may have `convert_to`. */
  readonly hieraConverts: boolean;
  /** What an unquoted date in YAML data makes unreadable. */
  readonly dateSpoils: 'key' | 'file';
  /** Reading an unset variable is an error. */
  readonly strictVariables: boolean;
  /** `strict = error`: such things as arithmetic on a string are errors, not warnings. */
  readonly strict: boolean;
  readonly dynamicScope: boolean;
  /** `$facts` and `$trusted` exist and are reserved. Otherwise every fact is a string. */
  readonly structuredFacts: boolean;
  /** `$server_facts` exists, as well as the variables of the same names. */
  readonly serverFacts: boolean;
  /** Agents send flat facts such as `osfamily`. A compile takes whatever facts it is given. */
  readonly legacyFacts: boolean;
  /** A name is first looked for in the namespace of the code that uses it. */
  readonly relativeNames: boolean;
  /** `$apache::osfamily` goes on to the node and top scope, and finds the fact. */
  readonly qualifiedNamesFallThrough: boolean;
  /** What is read when the main manifest is a folder that has a `site.pp`. */
  readonly mainManifest: 'whole-folder' | 'site.pp';
  /** Two classes of one name become one. */
  readonly mergesClasses: boolean;
  /** A node and a class may have the same name. */
  readonly nodesMayShareNames: boolean;
  /** A node definition may name only the first labels of a certname. */
  readonly shortNodeNames: boolean;
  /** How the title of the Node resource is made from a regular expression. */
  readonly regexNodeTitle: 'bare' | 'prefixed' | 'prefixed-with-lookarounds' | 'all-lower-case';
  /** When a resource takes the defaults of its scope. */
  readonly defaultsApply: 'at-declaration' | 'at-finish';
  /** `typed`: checked against their types, and a default sees the parameters to its left. */
  readonly parameters: 'typed' | 'untyped';
  /** Who notices a relationship with a resource that is not in the catalog. */
  readonly missingDependencyFoundBy: 'compiler' | 'agent';
  /** What identifies a resource in the compiler, besides its title: `name`, its type's key, or that and `alias`. */
  readonly compilerKnows: 'name' | 'key' | 'aliases';
  /** `Class[Apache]` means the class, and not a type of that name. */
  readonly capitalisedClasses: boolean;
  /** `$trusted` has `external`. */
  readonly trustedExternal: boolean;
  /** Format 2 says of each resource what kind it is. */
  readonly catalogFormat: 1 | 2;
  /**
   * What reaches the agent. `loose`: undef is text, and an array of one element is that element. `plain`: what JSON
   * has no form for is text. `plain-or-secret`: the same, but for Sensitive values. `rich`: every value as it is.
   */
  readonly catalogValues: 'loose' | 'plain' | 'plain-or-secret' | 'rich';
  /** In a chain, a collector or array with nothing in it passes its left neighbour on. */
  readonly chainsSkipEmpty: boolean;
  /** ERB templates may read a variable as a bare name, and see the variables of every including scope. */
  readonly bareNamesInTemplates: boolean;
  /** Templates are looked for in `templatedir` before modules. */
  readonly templateDirectories: boolean;
  /** A file with no `mode` takes that of its source, unless `source_permissions` says otherwise. */
  readonly copiesSourceModes: boolean;
  /** The order in which the agent applies resources that nothing else orders. */
  readonly unrelatedOrder: 'manifest' | 'title-hash';
}

const PUPPET_7: Dialect = {
  puppet: '7',
  version: '7.23.0',
  ruby: '2.7.7',
  grammar: PUPPET_7_GRAMMAR,
  values: 'typed',
  operators: TYPED_RULES,
  functions: 'modern',
  randomSeedHasBound: true,
  dataTypes: new Map(),
  rubyApi: 6,
  seesOnlyDependencies: false,
  eppKeepsSecrets: true,
  hiera: 5,
  hieraConverts: true,
  dateSpoils: 'file',
  strictVariables: false,
  strict: false,
  dynamicScope: false,
  structuredFacts: true,
  serverFacts: true,
  legacyFacts: true,
  relativeNames: false,
  qualifiedNamesFallThrough: false,
  mainManifest: 'whole-folder',
  mergesClasses: false,
  nodesMayShareNames: false,
  shortNodeNames: false,
  regexNodeTitle: 'prefixed',
  defaultsApply: 'at-declaration',
  parameters: 'typed',
  missingDependencyFoundBy: 'compiler',
  compilerKnows: 'aliases',
  capitalisedClasses: false,
  trustedExternal: true,
  catalogFormat: 2,
  catalogValues: 'rich',
  chainsSkipEmpty: true,
  bareNamesInTemplates: false,
  templateDirectories: false,
  copiesSourceModes: false,
  unrelatedOrder: 'manifest',
};

const PUPPET_8: Dialect = {
  ...PUPPET_7,
  puppet: '8',
  version: '8.10.0',
  ruby: '3.2.5',
  grammar: PUPPET_8_GRAMMAR,
  operators: PUPPET_8_RULES,
  strictVariables: true,
  strict: true,
  legacyFacts: false,
  regexNodeTitle: 'prefixed-with-lookarounds',
};

/** Known from its source and release notes alone. Its functions and types are in their own tables. */
const OPENVOX_9: Dialect = {
  ...PUPPET_8,
  puppet: '9',
  version: '9.0.0',
  ruby: '4.0.0',
  regexNodeTitle: 'all-lower-case',
};

const PUPPET_6: Dialect = {
  ...PUPPET_7,
  puppet: '6',
  version: '6.28.0',
  ruby: '2.5.9',
  grammar: PUPPET_6_GRAMMAR,
  nodesMayShareNames: true,
};

const absent = (...names: string[]): [string, null][] => names.map((name) => [name, null]);

const PUPPET_5: Dialect = {
  ...PUPPET_6,
  puppet: '5',
  version: '5.5.22',
  ruby: '2.4.10',
  grammar: PUPPET_5_GRAMMAR,
  operators: PUPPET_5_RULES,
  dataTypes: new Map(absent('deferred')),
  rubyApi: 5,
  seesOnlyDependencies: true,
  trustedExternal: false,
  eppKeepsSecrets: false,
  dateSpoils: 'key',
  catalogFormat: 1,
  catalogValues: 'plain-or-secret',
};

const PUPPET_4: Dialect = {
  ...PUPPET_5,
  puppet: '4',
  version: '4.10.12',
  ruby: '2.1.9',
  grammar: PUPPET_4_GRAMMAR,
  operators: PUPPET_4_RULES,
  dataTypes: new Map([
    ...PUPPET_4_TYPES,
    ...absent('deferred', 'error', 'init', 'richdata', 'richdatakey', 'scalardata', 'uri'),
  ]),
  hieraConverts: false,
  serverFacts: false,
  qualifiedNamesFallThrough: true,
  mergesClasses: true,
  shortNodeNames: true,
  defaultsApply: 'at-finish',
  missingDependencyFoundBy: 'agent',
  compilerKnows: 'key',
  capitalisedClasses: true,
  catalogValues: 'plain',
  chainsSkipEmpty: false,
};

const PUPPET_3: Dialect = {
  ...PUPPET_4,
  puppet: '3',
  version: '3.8.7',
  ruby: '1.9.3',
  grammar: PUPPET_3_GRAMMAR,
  values: 'untyped',
  operators: UNTYPED_RULES,
  functions: 'legacy',
  randomSeedHasBound: false,
  dataTypes: PUPPET_7.dataTypes,
  rubyApi: 3,
  seesOnlyDependencies: false,
  compilerKnows: 'name',
  hiera: 1,
  structuredFacts: false,
  relativeNames: true,
  mainManifest: 'site.pp',
  regexNodeTitle: 'bare',
  parameters: 'untyped',
  catalogValues: 'loose',
  bareNamesInTemplates: true,
  templateDirectories: true,
  copiesSourceModes: true,
  unrelatedOrder: 'title-hash',
};

export const DIALECTS: Readonly<Record<PuppetVersion, Dialect>> = {
  3: PUPPET_3,
  4: PUPPET_4,
  5: PUPPET_5,
  6: PUPPET_6,
  7: PUPPET_7,
  8: PUPPET_8,
  9: OPENVOX_9,
};

/** Rules that changed within a major version and alter a catalog in silence, as they were before a release. */
const EARLIER_RULES: readonly (readonly [puppet: PuppetVersion, before: string, Partial<Dialect>])[] = [
  ['4', '4.4.0', { randomSeedHasBound: false }],
  ['5', '5.5.19', { shortNodeNames: true }],
  ['6', '6.13.0', { shortNodeNames: true }],
];

const rankOf = (release: string): number =>
  [0, 1, 2].reduce((rank, part) => rank * 1000 + (parseInt(release.split('.')[part] ?? '', 10) || 0), 0);

export const compareReleases = (one: string, other: string): number => rankOf(one) - rankOf(other);

/** Whether `release` matters under this version. */
export const variesByRelease = (puppet: PuppetVersion): boolean =>
  EARLIER_RULES.some(([major]) => major === puppet);

function rulesOfRelease(puppet: PuppetVersion, release: string | undefined): Partial<Dialect> {
  const earlier = EARLIER_RULES.filter(
    ([major, before]) =>
      major === puppet && release?.startsWith(`${major}.`) && compareReleases(release, before) < 0,
  );
  return earlier.reduce((all, [, , rules]) => ({ ...all, ...rules, version: release }), {});
}

/** The settings that choose a dialect. */
export interface DialectSettings {
  readonly puppet: PuppetVersion;
  /** The exact release, such as `5.5.10`, if it is known. One of another major version has no effect. */
  readonly release?: string | undefined;
  /** Look variables up through the chain of includes, as Puppet 2 did. */
  readonly dynamicScope: boolean;
  /** Replaces the dialect's own choice of `strict = error` and `strict_variables`. */
  readonly strict?: boolean;
}

export function dialectOf({ puppet, release, dynamicScope, strict }: DialectSettings): Dialect {
  const strictness = strict === undefined ? {} : { strict, strictVariables: strict };
  return { ...DIALECTS[puppet], ...rulesOfRelease(puppet, release), ...strictness, dynamicScope };
}
