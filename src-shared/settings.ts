import type { Json, PuppetVersion } from './catalog';
import { isExactNumber } from './json';

export type JsonObject = Record<string, Json>;

export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !isExactNumber(value);

/** Each fact that is not a hash, under its dotted name. */
export const flatFacts = (facts: Readonly<JsonObject>, prefix = ''): [name: string, value: Json][] =>
  Object.entries(facts).flatMap(([name, value]) =>
    isObject(value) ? flatFacts(value, `${prefix}${name}.`) : [[prefix + name, value]],
  );

/** What a team may keep in `catwalk.yaml`. Whatever is left out is detected. Paths are relative to the codebase. */
export interface TeamSettings {
  puppet?: PuppetVersion;
  strict?: boolean;
  dynamicScope?: boolean;
  /** Puppet 3 has `$trusted` only with this. */
  trustedNodeData?: boolean;
  bundledTypes?: boolean;
  environment?: string;
  /** The folder that holds the Puppet code, in a larger repository. */
  root?: string;
  manifest?: string;
  modulePath?: string[];
  /** The server's global hiera.yaml. */
  hieraConfig?: string;
  /** Where folders of the server lie in the codebase. */
  serverPaths?: Record<string, string>;
  /** A file, a folder with a file for each node, or a preset. */
  facts?: string;
  /** By dotted name, for every node. Null removes a fact. */
  factOverrides?: JsonObject;
  /** By dotted name, for every node that has no such fact. */
  factDefaults?: JsonObject;
  /** A folder of saved classifier output, one file for each node. */
  enc?: string;
  /** By certname, or by a pattern: `web*` or `/^web\d+/`. */
  nodes?: Record<string, NodeSettings>;
  roles?: RoleGroup[];
  /** Values for what cannot be known offline. */
  stubs?: JsonObject;
  /** Data files that stand in for keys which Hiera lacks, each with the keys that it is for. None means all. */
  stubFiles?: Record<string, string[]>;
  madeUp?: MadeUp;
  collectExports?: boolean;
  /** Codes of warnings and hints that are not reported. */
  silenced?: string[];
  /** Modules that only the server has. */
  absentModules?: string[];
  /** Modules that count as the team's own code. */
  ownModules?: string[];
}

/** Guesses, as `catwalk init` makes them. Any other setting wins over one, and a node that uses one is incomplete. */
export type MadeUp = Pick<
  TeamSettings,
  'nodes' | 'roles' | 'stubs' | 'stubFiles' | 'absentModules' | 'hieraConfig' | keyof MadeUpRules
>;

/** The guesses that change the language for every node. */
export type MadeUpRules = Pick<TeamSettings, 'puppet' | 'dynamicScope' | 'trustedNodeData'>;

/** A node for each of these classes, with each of these facts. */
export interface RoleGroup {
  /** `*` stands for any part of a name. */
  classes: string[];
  /** Files or presets. */
  facts?: string[];
}

export interface NodeSettings {
  /** A file or a preset. */
  facts?: string;
  factOverrides?: JsonObject;
  /** Laid over `$trusted`: `extensions`, `external` and so on. */
  trusted?: JsonObject;
  /** Each with its parameters. */
  classes?: Record<string, JsonObject>;
  /** Top-scope variables. */
  parameters?: JsonObject;
  environment?: string;
  stubs?: JsonObject;
  ignoreNodeDefinitions?: boolean;
  /** Left out of the list of nodes. */
  hidden?: boolean;
}

/** A user's own settings for one codebase. Only these may name files outside it. */
export interface CodebaseSettings extends TeamSettings {
  allowRead?: string[];
  /** Files that hold private keys for eyaml. */
  eyamlKeys?: string[];
  identify?: boolean;
  /** Let the nearest stored release stand in for a pinned one that is absent. */
  nearestModules?: boolean;
}

/** The keys that lead to a setting or to one of its entries, such as `['nodes', 'web01', 'classes', 'ntp']`. */
export type SettingPath = readonly string[];

const entryOf = (table: Json | undefined, key: string): Json | undefined =>
  isObject(table) && Object.hasOwn(table, key) ? table[key] : undefined;

export const settingAt = (settings: CodebaseSettings, path: SettingPath): Json | undefined =>
  path.reduce<Json | undefined>(entryOf, settings as JsonObject);

/** A copy with that one changed, or for undefined taken out. */
export function withSetting(
  settings: CodebaseSettings,
  path: SettingPath,
  value: Json | undefined,
): CodebaseSettings {
  if (value === undefined && settingAt(settings, path) === undefined) return settings;
  function changed(table: Json | undefined, [key = '', ...rest]: SettingPath): JsonObject {
    const entries = isObject(table) ? table : {};
    const entry = rest.length === 0 ? value : changed(entryOf(table, key), rest);
    const { [key]: _old, ...others } = entries;
    return entry === undefined ? others : { ...entries, [key]: entry };
  }
  return changed(settings as JsonObject, path);
}

export const TEAM_SETTINGS_FILE = 'catwalk.yaml';

/** Its `functions/` take the place of the codebase's. Like `facts/`, it is lent to a revision that has none. */
export const STAND_INS_FOLDER = 'catwalk-stand-ins';

export const LIKELY_HIERA_FILE = `${STAND_INS_FOLDER}/hiera.yaml`;

/** Whether a key of `nodes` stands for many names. */
export const isNamePattern = (key: string): boolean => key.includes('*') || /^\/.+\/$/.test(key);

/** What the stub for a key that no Hiera file has is filed under. */
export const hieraStubKey = (key: string): string => `lookup('${key}')`;

/** Its stub is what to import in place of a file that only the server has, or false for nothing. */
export const importStubKey = (pattern: string): string => `import '${pattern}'`;

/** For an entry of `stubFiles`, which is a Hiera key or a mocked `function()`. */
export const stubKeyOf = (entry: string): string => (entry.endsWith('()') ? entry : hieraStubKey(entry));

/** The value of such a key until it has a stub. */
export const hieraPlaceholder = (key: string): string => `<unknown: ${key}>`;
