import {
  TEAM_SETTINGS_FILE,
  type CodebaseSettings,
  type NodeSettings,
  type TeamSettings,
} from '../../../src-shared/settings';
import type { SourceTree } from '../../source';
import { mergedTrusted } from '../facts/overrides';
import type { SnapshotSettings } from './agreed';

/** What applies to a tree: its catwalk.yaml, under the user's own settings. Fails with `bad-settings`. */
export async function settingsFor(tree: SourceTree, own: SnapshotSettings): Promise<SnapshotSettings> {
  return layered(await teamSettingsIn(tree), own);
}

export async function teamSettingsIn(tree: SourceTree): Promise<TeamSettings> {
  const bytes = tree.readBytes(TEAM_SETTINGS_FILE);
  return bytes ? (await import('./team-settings')).parseTeamSettings(bytes) : {};
}

/** Tables are merged by key, so that a user's own stub or node does not hide the team's. */
export function layered(lower: CodebaseSettings, upper: CodebaseSettings): CodebaseSettings {
  const merged = laidOver(lower, upper, [
    'factOverrides',
    'factDefaults',
    'stubs',
    'stubFiles',
    'serverPaths',
  ]);
  if (!lower.nodes || !upper.nodes) return merged;
  const nodes = Object.entries(upper.nodes).map(([name, node]) => [
    name,
    layeredNode(lower.nodes?.[name] ?? {}, node),
  ]);
  return { ...merged, nodes: { ...lower.nodes, ...Object.fromEntries(nodes) } };
}

export function layeredNode(lower: NodeSettings, upper: NodeSettings): NodeSettings {
  const merged = laidOver(lower, upper, ['factOverrides', 'classes', 'parameters', 'stubs']);
  if (lower.trusted && upper.trusted) merged.trusted = mergedTrusted(lower.trusted, upper.trusted);
  return merged;
}

function laidOver<Settings extends object>(
  lower: Settings,
  upper: Settings,
  tables: (keyof Settings)[],
): Settings {
  const given = Object.entries(upper).filter(([, value]) => value !== undefined);
  const merged: Settings = { ...lower, ...Object.fromEntries(given) };
  for (const table of tables)
    if (lower[table] && upper[table]) merged[table] = { ...lower[table], ...upper[table] };
  return merged;
}
