import type { PuppetVersion } from '../../../src-shared/catalog';
import { PUPPET_3_GRAMMAR, PUPPET_7_GRAMMAR, PUPPET_8_GRAMMAR, type Grammar } from '../../language';
import { UNTYPED_RULES } from './untyped-rules';
import { TYPED_RULES, type ValueRules } from './value-rules';

/** How one Puppet differs from another. Code asks for a rule by name, and never compares versions. */
export interface Dialect {
  readonly puppet: PuppetVersion;
  /** The release that Catwalk was checked against. */
  readonly version: string;
  readonly grammar: Grammar;
  /** `untyped`: a capitalised word is a string, a title may be any value, and an unset variable is no fault. */
  readonly values: 'typed' | 'untyped';
  readonly operators: ValueRules;
  /** Which set of built-in functions there is, and whether modules may bring 4.x and Puppet-language ones. */
  readonly functions: 'modern' | 'legacy';
  readonly hiera: 1 | 5;
  /** Reading an unset variable is an error. */
  readonly strictVariables: boolean;
  /** `strict = error`: such things as arithmetic on a string are errors, not warnings. */
  readonly strict: boolean;
  readonly dynamicScope: boolean;
  /** `$facts`, `$trusted` and `$server_facts` exist and are reserved. Otherwise every fact is a string. */
  readonly structuredFacts: boolean;
  /** Agents send flat facts such as `osfamily`. A compile takes whatever facts it is given. */
  readonly legacyFacts: boolean;
  /** A name is first looked for in the namespace of the code that uses it. */
  readonly relativeNames: boolean;
  /** What is read when the main manifest is a folder that has a `site.pp`. */
  readonly mainManifest: 'whole-folder' | 'site.pp';
  /** Two classes of one name become one. */
  readonly mergesClasses: boolean;
  /** A node definition may name only the first labels of a certname. */
  readonly shortNodeNames: boolean;
  /** How the title of the Node resource is made from a regular expression. */
  readonly regexNodeTitle: 'bare' | 'prefixed' | 'prefixed-with-lookarounds';
  /** When a resource takes the defaults of its scope. */
  readonly defaultsApply: 'at-declaration' | 'at-finish';
  /** `typed`: checked against their types, and a default sees the parameters to its left. */
  readonly parameters: 'typed' | 'untyped';
  /** Who notices a relationship with a resource that is not in the catalog. */
  readonly missingDependencyFoundBy: 'compiler' | 'agent';
  /** `alias` and a composite name already count in the compiler. */
  readonly compilerKnowsAliases: boolean;
  /** The catalog holds the title's implied attributes, and keeps arrays of one element as arrays. */
  readonly catalogFormat: 1 | 2;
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
  grammar: PUPPET_7_GRAMMAR,
  values: 'typed',
  operators: TYPED_RULES,
  functions: 'modern',
  hiera: 5,
  strictVariables: false,
  strict: false,
  dynamicScope: false,
  structuredFacts: true,
  legacyFacts: true,
  relativeNames: false,
  mainManifest: 'whole-folder',
  mergesClasses: false,
  shortNodeNames: false,
  regexNodeTitle: 'prefixed',
  defaultsApply: 'at-declaration',
  parameters: 'typed',
  missingDependencyFoundBy: 'compiler',
  compilerKnowsAliases: true,
  catalogFormat: 2,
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
  grammar: PUPPET_8_GRAMMAR,
  strictVariables: true,
  strict: true,
  legacyFacts: false,
  regexNodeTitle: 'prefixed-with-lookarounds',
};

const PUPPET_3: Dialect = {
  puppet: '3',
  version: '3.8.7',
  grammar: PUPPET_3_GRAMMAR,
  values: 'untyped',
  operators: UNTYPED_RULES,
  functions: 'legacy',
  hiera: 1,
  strictVariables: false,
  strict: false,
  dynamicScope: false,
  structuredFacts: false,
  legacyFacts: true,
  relativeNames: true,
  mainManifest: 'site.pp',
  mergesClasses: true,
  shortNodeNames: true,
  regexNodeTitle: 'bare',
  defaultsApply: 'at-finish',
  parameters: 'untyped',
  missingDependencyFoundBy: 'agent',
  compilerKnowsAliases: false,
  catalogFormat: 1,
  chainsSkipEmpty: false,
  bareNamesInTemplates: true,
  templateDirectories: true,
  copiesSourceModes: true,
  unrelatedOrder: 'title-hash',
};

export const DIALECTS: Readonly<Record<PuppetVersion, Dialect>> = { 3: PUPPET_3, 7: PUPPET_7, 8: PUPPET_8 };

/** The settings that choose a dialect. */
export interface DialectSettings {
  readonly puppet: PuppetVersion;
  /** Look variables up through the chain of includes, as Puppet 2 did. */
  readonly dynamicScope: boolean;
  /** Replaces the dialect's own choice of `strict = error` and `strict_variables`. */
  readonly strict?: boolean;
}

export function dialectOf({ puppet, dynamicScope, strict }: DialectSettings): Dialect {
  const strictness = strict === undefined ? {} : { strict, strictVariables: strict };
  return { ...DIALECTS[puppet], ...strictness, dynamicScope };
}
