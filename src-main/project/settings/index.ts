import { TEAM_SETTINGS_FILE, type CodebaseSettings, type TeamSettings } from '../../../src-shared/settings';
import type { SourceTree } from '../../source';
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
  const given = Object.entries(upper).filter(([, value]) => value !== undefined);
  const merged: CodebaseSettings = { ...lower, ...Object.fromEntries(given) };
  for (const table of ['factOverrides', 'factDefaults', 'stubs'] as const) {
    if (lower[table] && upper[table]) merged[table] = { ...lower[table], ...upper[table] };
  }
  if (lower.serverPaths && upper.serverPaths)
    merged.serverPaths = { ...lower.serverPaths, ...upper.serverPaths };
  if (lower.nodes && upper.nodes) {
    const nodes = Object.entries(upper.nodes).map(([name, node]) => [
      name,
      layered(lower.nodes?.[name] ?? {}, node),
    ]);
    merged.nodes = { ...lower.nodes, ...Object.fromEntries(nodes) };
  }
  return merged;
}
