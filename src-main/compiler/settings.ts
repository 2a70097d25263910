import type { Json } from '../../src-shared/catalog';
import type { FileServer } from '../../src-shared/discovery';
import type { Place } from '../../src-shared/diagnostic';
import type { Dialect, DialectSettings } from './dialects/dialect';

export { compareReleases, type Dialect, DIALECTS, dialectOf, variesByRelease } from './dialects/dialect';
export type { ValueRules } from './dialects/value-rules';

/** Everything besides the files and the node that decides a catalog. Plain data but for `puppetDb`; paths are tree paths. */
export interface CompileSettings extends DialectSettings {
  readonly environment: string;
  /** The folder with the environment's own `hiera.yaml`, `functions/`, `types/` and `lib/`. */
  readonly environmentRoot: string;
  /** The main manifest: one file, or a folder of them. It need not exist. */
  readonly manifest: string;
  /** A folder is read whole whatever the dialect's habit, as in Puppet 3's directory environments. */
  readonly readsManifestFolder?: boolean;
  readonly modulePath: readonly string[];
  /** Where the codebase is a single module. */
  readonly rootModule?: { readonly name: string; readonly path: string };
  /** Modules that the codebase names but that are not at hand. Code that needs one is skipped, and marked. */
  readonly missingModules: readonly string[];
  /** Puppet 3 looks for templates here before it looks in modules. */
  readonly templateDirectories: readonly string[];
  /** The server's own `hiera.yaml`. */
  readonly globalHieraConfig?: string;
  /** The mounts that agents fetch from, besides the modules. */
  readonly fileServer?: FileServer;
  /** Where folders of the server, such as `/etc/puppet/hieradata`, lie in the tree. */
  readonly serverPaths: Readonly<Record<string, string>>;
  /** Private keys for eyaml, as PEM text. */
  readonly eyamlKeys: readonly string[];
  /** Know cron, mount and the other types of the agent package without their modules. */
  readonly bundledTypes: boolean;
  /** A what-if that the analysis applies: declarations that end up equal count as one resource. */
  readonly identify: boolean;
  /** Codes of warnings and hints to leave out. */
  readonly silenced: readonly string[];
  /** Modules that fixes may edit although they look like a third party's. */
  readonly ownModules: readonly string[];
  /** The user's values for what cannot be known offline, by `Unknown.key`. */
  readonly stubs: Readonly<Record<string, Json>>;
  /** The keys of those stubs that are guesses, and so leave the result incomplete. */
  readonly madeUpStubs?: readonly string[];
  /** A folder of functions in Puppet's language, which take the place of any others of their names. */
  readonly standInFunctions?: string;
  /** What all known nodes export. Undefined: a node collects only its own exports. */
  readonly exports?: readonly ExportedResource[];
  /** Known nodes that did not compile, and whose exports are therefore not among those. */
  readonly exportsMissingFrom?: readonly string[];
  /** Answers queries from the known nodes. Undefined: a query is an unknown. */
  readonly puppetDb?: PuppetDb;
  /** The clock, in milliseconds since 1970. */
  readonly now: number;
  readonly seed: number;
  /** In seconds' worth of work, which is counted and not timed. See `WorkMeter`. */
  readonly timeLimitSeconds: number;
  /**
   * Whether everyday Ruby runs without CRuby, and what earlier compiles evaluated is reused.
   * `compare` compiles with and without, and reports any difference as an error.
   */
  readonly shortcuts: 'on' | 'off' | 'compare';
  /** Hiera keys whose answers are secret, whether or not this node wraps them. They change no catalog. */
  readonly secretKeys?: readonly string[];
  /** For an upgrade: warn where a Puppet 3 template reads a variable without `@`. */
  readonly notesBareNames: boolean;
}

export interface ExportedResource {
  readonly node: string;
  readonly type: string;
  readonly title: string;
  readonly tags: readonly string[];
  /** As PuppetDB stores them. */
  readonly parameters: Readonly<Record<string, Json>>;
  /** The names of its Sensitive parameters, which never reach PuppetDB. */
  readonly withheld?: readonly string[];
  /** What is secret in the title, under `''`, and in each parameter. */
  readonly secrets?: Readonly<Record<string, readonly string[]>>;
  readonly file?: string;
  readonly line?: number;
}

/** Like a `SourceTree`, it only reads, and always gives the same answer. */
export interface PuppetDb {
  ask(question: Question): Answer;
}

/** A call of a function that queries PuppetDB. */
export interface Question {
  readonly name: 'puppetdb_query' | 'query_nodes' | 'query_facts' | 'query_resources';
  readonly args: readonly Json[];
}

export type Answer = {
  /** Equal for equal answers. */
  readonly digest: string;
} & (
  | {
      readonly kind: 'found';
      readonly value: Json;
      readonly secrets: readonly string[];
      readonly sources: readonly RowSource[];
      /** Why the real PuppetDB may answer otherwise, as a sentence. */
      readonly doubt: string | undefined;
    }
  | { readonly kind: 'refused' | 'unsupported'; readonly reason: string }
);

/** A resource that an answer rests on. */
export interface RowSource {
  readonly node: string;
  readonly resource: string;
  /** Of its parameters. */
  readonly digest: string;
}

export interface NodeInput {
  /** The certname. */
  readonly name: string;
  /** The compiler sets `clientcert`, and `clientversion` and `clientnoop` where they are absent. */
  readonly facts: Readonly<Record<string, Json>>;
  /** They and `trusted` come from a live site's snapshot, where secrets are in clear and unmarked. */
  readonly hasImportedFacts?: true;
  /** Where the facts' file has text whose encoding is a guess. */
  readonly factsGuessedAt?: Place;
  /** Laid over the `$trusted` that the name implies: `extensions`, `external` and so on. */
  readonly trusted?: Readonly<Record<string, Json>>;
  /** From a node classifier or picked by hand, each with its parameters. */
  readonly classes?: Readonly<Record<string, Readonly<Record<string, Json>>>>;
  /** Those of them that come from a live site's snapshot, where secrets are in clear and unmarked. */
  readonly importedClasses?: readonly string[];
  /** A classifier's top-scope variables. They win over facts. */
  readonly parameters?: Readonly<Record<string, Json>>;
  /** Those of them that come from a snapshot. */
  readonly importedParameters?: readonly string[];
  /** Some of the above is a guess. */
  readonly isMadeUp?: true;
  /** Leave node definitions out, as for a class that is compiled on its own. */
  readonly ignoreNodeDefinitions?: boolean;
}

/** For the trial compiles of an analysis, such as those that take an upgrade apart into its causes. */
export interface WhatIf {
  readonly dialect?: Dialect;
  /** A manifest that reads one of these unset variables is warned as usual, but gets this value. */
  readonly standIns?: Readonly<Record<string, Json>>;
  /** For when only the verdict is wanted. */
  readonly stopAtError?: boolean;
  /** For loading all of a codebase, where no number of errors is a reason to stop. */
  readonly keepsEveryError?: boolean;
  /** Also one that Puppet ignores for its `metadata.json`. */
  readonly loadsEveryModule?: boolean;
  /** Asked now and then. A yes ends the compile, whose result must then be thrown away. */
  readonly isCancelled?: () => boolean;
}

/** A plain environment at the root of the tree. */
export const DEFAULT_SETTINGS: CompileSettings = {
  puppet: '7',
  environment: 'production',
  environmentRoot: '',
  manifest: 'manifests',
  modulePath: ['modules'],
  missingModules: [],
  templateDirectories: ['templates'],
  serverPaths: {},
  eyamlKeys: [],
  bundledTypes: true,
  dynamicScope: false,
  identify: false,
  silenced: [],
  ownModules: [],
  stubs: {},
  now: 0,
  seed: 0,
  timeLimitSeconds: 25,
  shortcuts: 'on',
  notesBareNames: false,
};
