import { PUPPET_VERSIONS } from '../../../src-shared/catalog';
import { delimiter, isAbsolute, resolve } from 'node:path';
import { FailureError } from '../../../src-shared/failure';
import type { CodebaseSettings } from '../../../src-shared/settings';
import { LocalClient } from '../../workbench/local-client';
import { existingPathOf, factsSourceOf, treePathOf } from '../../workbench/typed-paths';
import { usageError, type OptionSpecs, type OptionValues } from './command';
import { noteSnapshot, noteStoredSettings } from './stored-settings';

/** How to compile. */
export const SETTINGS_OPTIONS = {
  facts: { value: 'FILE|DIR|PRESET', help: "Facts for the nodes (default: the codebase's facts/)" },
  puppet: { choices: PUPPET_VERSIONS, help: 'The Puppet to compile as (default: detected)' },
  environment: { value: 'NAME', help: "The environment's name (default: production)" },
  modulepath: { value: 'PATHS', help: `Module folders, relative to DIR, joined by '${delimiter}'` },
  'hiera-config': { value: 'FILE', help: "The server's global hiera.yaml" },
  'allow-read': {
    value: 'DIR',
    repeatable: true,
    help: 'Let links and paths lead there, outside the codebase',
  },
  'eyaml-key': { value: 'FILE', repeatable: true, help: 'A private key for secrets in Hiera data' },
  'nearest-modules': { help: 'Let the nearest stored version stand in for a pinned one that is absent' },
  'no-bundled-types': { help: 'Know cron, mount and the like only from modules on the path' },
  'dynamic-scope': { help: 'Look variables up through the chain of includes, as Puppet 2 did' },
  jobs: { value: 'N', min: 1, help: 'Worker threads (default: one a core, up to 8)' },
} as const satisfies OptionSpecs;

/** For every command that compiles. */
export const CODEBASE_OPTIONS = {
  node: { value: 'NAME', short: 'n', repeatable: true, help: 'A node, by its certname' },
  'all-nodes': { help: 'Every known node' },
  rev: { value: 'REV', help: 'Read a branch, tag or commit instead of the working tree' },
  ...SETTINGS_OPTIONS,
  'show-sensitive': { help: 'Do not mask secrets, or what is made from them' },
  'no-cache': { help: 'Use no result of an earlier run, and store none' },
} as const satisfies OptionSpecs;

export type SettingsValues = Partial<OptionValues<typeof SETTINGS_OPTIONS>> & { identify?: boolean };
export type CodebaseValues = SettingsValues & Partial<OptionValues<typeof CODEBASE_OPTIONS>>;

const NODES_SHOWN = 5;

export function settingsOf(dir: string, options: SettingsValues): CodebaseSettings {
  const allowed = (options['allow-read'] ?? []).map((folder) => {
    const real = existingPathOf(folder);
    if (real !== undefined) return real;
    throw new FailureError('no-such-folder', `There is no folder ${folder}, named by --allow-read.`);
  });
  const modulePath = options.modulepath
    ?.split(delimiter)
    .filter(Boolean)
    .map((path) => treePathOf(dir, path));
  const hieraConfig = options['hiera-config'] && treePathOf(dir, options['hiera-config']);
  // What the user names on the command line, the user allows.
  const named = [...(modulePath ?? []), hieraConfig ?? ''].filter((path) => isAbsolute(path));
  const settings: CodebaseSettings = {
    puppet: options.puppet,
    environment: options.environment,
    facts: options.facts && factsSourceOf(options.facts),
    modulePath,
    hieraConfig,
    eyamlKeys: options['eyaml-key']?.map((file) => resolve(file)),
    bundledTypes: options['no-bundled-types'] ? false : undefined,
    dynamicScope: options['dynamic-scope'] || undefined,
    nearestModules: options['nearest-modules'] || undefined,
    identify: options.identify || undefined,
    allowRead: [...allowed, ...named],
  };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

/** `tellsOfSnapshot` is for a command that describes the site's snapshot itself. One that `compiles` has its workers started at once. */
export async function openCodebase(
  dir: string,
  options: CodebaseValues,
  { tellsOfSnapshot = false, compiles = false } = {},
): Promise<LocalClient> {
  const api = new LocalClient(options.jobs);
  api.open(dir, {
    overrides: settingsOf(dir, options),
    showSensitive: options['show-sensitive'],
    fresh: options['no-cache'],
  });
  if (compiles) api.expect(options.node?.length === 1 ? 'one' : 'many');
  const stored = await api.call('codebase/stored-settings', {});
  noteStoredSettings(stored);
  const site = tellsOfSnapshot || (options.facts ?? stored.facts) ? null : await api.call('site/read', {});
  if (site) noteSnapshot(site);
  return api;
}

interface Selection {
  api: LocalClient;
  at: { nodes: string[]; rev: string | undefined };
}

export interface OneNode {
  api: LocalClient;
  at: { node: string; rev: string | undefined };
}

/** The nodes that were named. If none were: all of them, or with `only`, the codebase's one node. */
export async function openNodes(
  dir: string,
  options: CodebaseValues,
  unnamed: 'all' | 'only',
): Promise<Selection> {
  const named = [...new Set(options.node)];
  if (named.length > 0 && options['all-nodes'])
    throw usageError('Give either --node or --all-nodes, not both.');
  const api = await openCodebase(dir, options, { compiles: true });
  const { rev } = options;
  if (named.length > 0) return { api, at: { nodes: named, rev } };
  const { nodes } = await api.call('codebase/nodes', { rev });
  if (nodes.length === 0) throw usageError('No node is known in this codebase. Name one with --node.');
  if (nodes.length === 1 || unnamed === 'all' || options['all-nodes']) return { api, at: { nodes, rev } };
  const more = nodes.length > NODES_SHOWN ? ` and ${nodes.length - NODES_SHOWN} more` : '';
  throw usageError(`Choose a node with --node: ${nodes.slice(0, NODES_SHOWN).join(', ')}${more}.`);
}

/** For a command about exactly one node. */
export async function openNode(dir: string, options: CodebaseValues): Promise<OneNode> {
  const { api, at } = await openNodes(dir, options, 'only');
  const [node, ...others] = at.nodes;
  if (node === undefined || others.length > 0) throw usageError('This command takes one node.');
  return { api, at: { node, rev: at.rev } };
}
