import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, resolve } from 'node:path';
import { FailureError } from '../../../src-shared/failure';
import type { CodebaseSettings } from '../../../src-shared/settings';
import { withSlashes } from '../../source/disk-volume';
import { realPathOf } from '../../source/folder-tree';
import { joinPath, pathWithin } from '../../source/paths';
import type { Codebase } from '../../engine/codebase';
import { Engine } from '../../engine/engine';
import { PLATFORMS } from '../../project/facts/platforms';
import type { Snapshot, Target } from '../../engine/snapshot';
import { usageError, type OptionSpecs, type OptionValues } from './command';

/** How to compile. */
export const SETTINGS_OPTIONS = {
  facts: { value: 'FILE|DIR|PRESET', help: "Facts for the nodes (default: the codebase's facts/)" },
  puppet: { choices: ['3', '7', '8'], help: 'The Puppet to compile as (default: detected)' },
  environment: { value: 'NAME', help: "The environment's name (default: production)" },
  modulepath: { value: 'PATHS', help: `Module folders, relative to DIR, joined by '${delimiter}'` },
  'hiera-config': { value: 'FILE', help: "The server's global hiera.yaml" },
  'allow-read': {
    value: 'DIR',
    repeatable: true,
    help: 'Let links and paths lead there, outside the codebase',
  },
  'eyaml-key': { value: 'FILE', repeatable: true, help: 'A private key for secrets in Hiera data' },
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
  'no-cache': { help: 'Use no result of an earlier diff' },
} as const satisfies OptionSpecs;

export type SettingsValues = Partial<OptionValues<typeof SETTINGS_OPTIONS>> & { identify?: boolean };
export type CodebaseValues = SettingsValues & Partial<OptionValues<typeof CODEBASE_OPTIONS>>;

const NODES_SHOWN = 5;

/** A path that the user typed: in DIR if it is there, or else from the current folder. */
function treePathOf(dir: string, given: string): string {
  const real = realPathOf(
    existsSync(resolve(dir, given)) || !existsSync(given) ? resolve(dir, given) : given,
  );
  const inner = pathWithin(realPathOf(dir), real);
  return inner ?? (isAbsolute(given) || existsSync(real) ? real : joinPath(withSlashes(given)));
}

/** A preset, a path from the current folder, or else a path in the codebase. */
const factsOption = (text: string): string =>
  existsSync(text) && !PLATFORMS.some(({ id }) => id === text) ? resolve(text) : text;

export function settingsOf(dir: string, options: SettingsValues): CodebaseSettings {
  const allowed = options['allow-read'] ?? [];
  const absent = allowed.find((folder) => !existsSync(folder));
  if (absent)
    throw new FailureError('no-such-folder', `There is no folder ${absent}, named by --allow-read.`);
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
    facts: options.facts && factsOption(options.facts),
    modulePath,
    hieraConfig,
    eyamlKeys: options['eyaml-key']?.map((file) => resolve(file)),
    bundledTypes: options['no-bundled-types'] ? false : undefined,
    dynamicScope: options['dynamic-scope'] || undefined,
    identify: options.identify || undefined,
    allowRead: [...allowed.map(realPathOf), ...named],
  };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

/** Its workers end with the process. */
export function openCodebase(dir: string, options: CodebaseValues): Codebase {
  return new Engine({ jobs: options.jobs }).open(dir, {
    overrides: settingsOf(dir, options),
    showSensitive: options['show-sensitive'],
  });
}

interface Selection {
  codebase: Codebase;
  snapshot: Snapshot;
  nodes: string[];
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
  const codebase = openCodebase(dir, options);
  const snapshot = await codebase.snapshot(options.rev);
  if (named.length > 0) return { codebase, snapshot, nodes: named };
  const { nodes } = await codebase.nodes(snapshot);
  if (nodes.length === 0) throw usageError('No node is known in this codebase. Name one with --node.');
  if (nodes.length === 1 || unnamed === 'all' || options['all-nodes']) return { codebase, snapshot, nodes };
  const more = nodes.length > NODES_SHOWN ? ` and ${nodes.length - NODES_SHOWN} more` : '';
  throw usageError(`Choose a node with --node: ${nodes.slice(0, NODES_SHOWN).join(', ')}${more}.`);
}

/** For a command about exactly one node. */
export async function openNode(
  dir: string,
  options: CodebaseValues,
): Promise<{ codebase: Codebase; target: Target }> {
  const { codebase, snapshot, nodes } = await openNodes(dir, options, 'only');
  const [node] = nodes;
  if (node === undefined || nodes.length > 1) throw usageError('This command takes one node.');
  return { codebase, target: { ...snapshot, node } };
}
