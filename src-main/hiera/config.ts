import type { Span } from '../language';
import { parentOf, type SourceTree } from '../source';
import { PuppetHash, rubyToS } from '../values';
import { Fields } from './config-fields';
import { readDataFile, type DataFile } from './data-file';
import { HieraError } from './error';
import { deepMergeOptions, deepStrategy, flatten, type Strategy } from './merge';

/** A hiera.yaml of any version, in the terms of version 5. */
export interface Config {
  readonly version: 3 | 4 | 5;
  /** What relative data folders start from. */
  readonly root: string;
  readonly span: Span | undefined;
  readonly levels: readonly Level[];
  readonly defaultLevels?: readonly Level[];
  /** Version 3's `merge_behavior`, unless that is `native`. */
  readonly hashMerge?: Strategy;
}

export interface Level {
  readonly name: string;
  readonly span: Span | undefined;
  readonly backend: Backend;
  readonly datadir: string;
  readonly locations?: { readonly kind: LocationKind; readonly templates: readonly string[] };
  /** Added to a path that lacks it. */
  readonly extension?: string;
  readonly options: PuppetHash;
}

export interface Backend {
  readonly kind: (typeof BACKEND_KINDS)[number];
  readonly name: string;
}

type LocationKind = 'paths' | 'globs' | 'uris' | 'mapped_paths';

const FUNCTION_KINDS = ['data_hash', 'lookup_key', 'data_dig'] as const;
const BACKEND_KINDS = [...FUNCTION_KINDS, 'hiera3_backend', 'v4_data_hash'] as const;
const LOCATION_KEYS = ['path', 'paths', 'glob', 'globs', 'uri', 'uris', 'mapped_paths'] as const;
const FILE_BACKENDS = ['yaml', 'json', 'hocon'];
const NO_OPTIONS = new PuppetHash();

const configs = new WeakMap<DataFile, Config>();

export function readConfig(tree: SourceTree, path: string): Config {
  const file = readDataFile(tree, path, 'yaml');
  const config = configs.get(file) ?? parseConfig(file);
  configs.set(file, config);
  return config;
}

const fieldsOf = ({ document, entries, source }: DataFile): Fields =>
  new Fields(document, entries, { source, start: 0, end: 0 });

function parseConfig(file: DataFile): Config {
  const fields = fieldsOf(file);
  const [symbol] = file.symbols.values();
  if (symbol)
    throw new HieraError(
      'hiera-config',
      'Since Puppet 4, a value in hiera.yaml cannot start with a colon',
      symbol,
    );
  const base = { root: parentOf(file.source.path), span: fields.span() };
  const version = rubyToS(fields.hash.get('version') ?? 3n);
  if (version === '5') return { ...base, version: 5, ...versionFive(fields) };
  if (version === '4') return { ...base, version: 4, levels: versionFour(fields) };
  if (version === '3') return { ...base, version: 3, ...versionThree(fields) };
  throw fields.fault(`hiera.yaml has version ${version}, but only 3, 4 and 5 exist`, 'version');
}

function versionFive(fields: Fields): Pick<Config, 'levels' | 'defaultLevels'> {
  fields.allowOnly(['version', 'defaults', 'hierarchy', 'plan_hierarchy', 'default_hierarchy']);
  const defaults = fields.section('defaults') ?? fields.implied({ data_hash: 'yaml_data' });
  defaults.allowOnly([...FUNCTION_KINDS, 'datadir', 'options']);
  const levelsOf = (entries: Fields[]): Level[] =>
    distinct(entries).map((entry) => levelFive(entry, defaults));
  const fallback = fields.sections('default_hierarchy');
  return {
    levels: levelsOf(
      fields.sections('hierarchy') ?? [fields.implied({ name: 'Common', path: 'common.yaml' })],
    ),
    defaultLevels: fallback && levelsOf(fallback),
  };
}

function distinct(entries: Fields[]): Fields[] {
  const names = new Set<string>();
  for (const entry of entries) {
    const name = entry.requiredText('name');
    if (names.has(name)) throw entry.fault(`Two levels of the hierarchy are both named '${name}'`, 'name');
    names.add(name);
  }
  return entries;
}

function levelFive(entry: Fields, defaults: Fields): Level {
  entry.allowOnly(['name', 'options', 'datadir', ...BACKEND_KINDS, ...LOCATION_KEYS]);
  const name = entry.requiredText('name');
  const backend = backendOf(entry) ?? backendOf(defaults);
  if (!backend)
    throw entry.fault(`The level '${name}' needs one of ${FUNCTION_KINDS.join(', ')}, here or in 'defaults'`);
  if (backend.kind === 'hiera3_backend' && FILE_BACKENDS.includes(backend.name)) {
    throw entry.fault(`Write 'data_hash: ${backend.name}_data' instead of a hiera3_backend`, backend.kind);
  }
  return {
    name,
    span: entry.span('name'),
    backend,
    datadir: entry.text('datadir') ?? defaults.text('datadir') ?? 'data',
    locations: locationsOf(entry),
    options: optionsOf(entry) ?? optionsOf(defaults) ?? NO_OPTIONS,
  };
}

function backendOf(fields: Fields): Backend | undefined {
  const kind = fields.oneOf(BACKEND_KINDS);
  return kind && { kind, name: fields.requiredText(kind) };
}

function locationsOf(entry: Fields): Level['locations'] {
  const key = entry.oneOf(LOCATION_KEYS);
  if (key === undefined) return undefined;
  if (key === 'path' || key === 'glob' || key === 'uri')
    return { kind: `${key}s`, templates: [entry.requiredText(key)] };
  const templates = entry.texts(key) ?? [];
  if (key === 'mapped_paths' && templates.length !== 3) {
    throw entry.fault(
      "'mapped_paths' takes three strings: a variable, a name for each of its values, and a path",
      key,
    );
  }
  if (templates.length === 0) throw entry.fault(`'${key}' cannot be empty`, key);
  return { kind: key, templates };
}

function optionsOf(fields: Fields): PuppetHash | undefined {
  const options = fields.section('options');
  const reserved = ['path', 'uri'].find((key) => options?.hash.has(key));
  if (options && reserved)
    throw options.fault(`The option '${reserved}' is reserved: Hiera sets it`, reserved);
  return options?.hash;
}

const extensionOf = (backend: string): string => (backend === 'hocon' ? '.conf' : `.${backend}`);

function versionFour(fields: Fields): Level[] {
  fields.allowOnly(['version', 'datadir', 'hierarchy']);
  const entries = fields.sections('hierarchy') ?? [fields.implied({ name: 'common', backend: 'yaml' })];
  return distinct(entries).map((entry) => {
    entry.allowOnly(['name', 'backend', 'datadir', 'path', 'paths']);
    const [name, backend] = [entry.requiredText('name'), entry.requiredText('backend')];
    if (!FILE_BACKENDS.includes(backend))
      throw entry.fault(`Version 4 has no backend '${backend}'`, 'backend');
    return {
      name,
      span: entry.span('name'),
      backend: { kind: 'data_hash', name: `${backend}_data` },
      datadir: entry.text('datadir') ?? fields.text('datadir') ?? 'data',
      locations: { kind: 'paths', templates: entry.texts('paths') ?? [entry.text('path') ?? name] },
      extension: extensionOf(backend),
      options: NO_OPTIONS,
    };
  });
}

export const VERSION_THREE_DATADIR = '/etc/puppetlabs/code/environments/%{::environment}/hieradata';

function versionThree(fields: Fields): Pick<Config, 'levels' | 'hashMerge'> {
  const backends = fields.texts('backends', 'allowed') ?? ['yaml'];
  fields.allowOnly([
    'version',
    'backends',
    'hierarchy',
    'logger',
    'merge_behavior',
    'deep_merge_options',
    ...backends,
  ]);
  const repeated = backends.find((backend, index) => backends.indexOf(backend) !== index);
  if (repeated) throw fields.fault(`The backend '${repeated}' is listed twice`, 'backends');
  const behaviour = fields.hash.get('merge_behavior') ?? 'native';
  if (behaviour !== 'native' && behaviour !== 'deep' && behaviour !== 'deeper') {
    throw fields.fault("'merge_behavior' must be native, deep or deeper", 'merge_behavior');
  }
  const hierarchy = fields.texts('hierarchy', 'allowed') ?? ['nodes/%{::trusted.certname}', 'common'];
  const options = deepMergeOptions(fields.section('deep_merge_options')?.hash ?? NO_OPTIONS);
  return {
    levels: backends.map((backend) => backendLevel(fields, backend, hierarchy, VERSION_THREE_DATADIR)),
    hashMerge: behaviour === 'native' ? undefined : deepStrategy(options, behaviour === 'deep'),
  };
}

/** Before version 4, each backend searches the whole hierarchy before the next one starts. */
function backendLevel(fields: Fields, name: string, templates: readonly string[], datadir: string): Level {
  const section = fields.section(name);
  const extension = section?.text('extension');
  let backend: Backend = { kind: 'hiera3_backend', name };
  if (name === 'eyaml') backend = { kind: 'lookup_key', name: 'eyaml_lookup_key' };
  if (FILE_BACKENDS.includes(name)) backend = { kind: 'data_hash', name: `${name}_data` };
  return {
    name,
    span: fields.span(section ? name : 'backends'),
    backend,
    datadir: section?.text('datadir') ?? datadir,
    locations: { kind: 'paths', templates },
    extension: extension ? `.${extension}` : extensionOf(name),
    options: (name === 'eyaml' && section?.hash) || NO_OPTIONS,
  };
}

/** Hiera 1 has the same file as version 3, with other defaults and almost no checks. */
export function readHieraOneConfig(tree: SourceTree, path: string): Config {
  const fields = fieldsOf(readDataFile(tree, path, 'yaml'));
  const list = (key: string, fallback: string): string[] =>
    flatten(fields.hash.get(key) ?? fallback).map(rubyToS);
  const behaviour = fields.hash.get('merge_behavior');
  const isDeep = behaviour === 'deep' || behaviour === 'deeper';
  return {
    version: 3,
    root: parentOf(path),
    span: fields.span(),
    levels: list('backends', 'yaml').map((name) =>
      backendLevel(fields, name, list('hierarchy', 'common'), '/var/lib/hiera'),
    ),
    hashMerge: isDeep ? deepStrategy({ preserveUnmergeables: behaviour === 'deep' }) : undefined,
  };
}

/** What `"data_provider": "function"` in a module's metadata, or its like in environment.conf, stands for. */
export function functionConfig(root: string, name: string): Config {
  const backend = { kind: 'v4_data_hash', name } as const;
  return {
    version: 4,
    root,
    span: undefined,
    levels: [{ name, span: undefined, backend, datadir: '', options: NO_OPTIONS }],
  };
}

/** What `"data_provider": "hiera"` stands for when there is no hiera.yaml. */
export function commonConfig(root: string): Config {
  const backend = { kind: 'data_hash', name: 'yaml_data' } as const;
  const locations = { kind: 'paths', templates: ['common.yaml'] } as const;
  const level = { name: 'Common', span: undefined, backend, datadir: 'data', locations, options: NO_OPTIONS };
  return { version: 5, root, span: undefined, levels: [level] };
}
