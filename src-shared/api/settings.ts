import { z } from 'zod';
import type { PuppetVersion } from '../catalog';
import type { DetectedDialect, FactsPreset, Layout } from '../discovery';
import type { CodebaseSettings, JsonObject, TeamSettings } from '../settings';
import { nodeName, request } from './contract';

export interface SettingsView {
  /** The version in use. */
  puppet: PuppetVersion;
  detected: DetectedDialect;
  /** Whether a setting, rather than the evidence, chose the version. */
  overridden: boolean;
  identify: boolean;
  /** The user's own. */
  own: CodebaseSettings;
  /** The user's own over those of catwalk.yaml. */
  effective: CodebaseSettings;
  /** Those of catwalk.yaml. */
  team: TeamSettings;
  /** What is wrong with a setting, by its path with dots between, such as `nodes.web01.facts`. */
  faults: Record<string, string>;
  /** Why catwalk.yaml cannot be used, if it cannot. */
  teamFileProblem: string | null;
  layout: Layout;
  /** Folders outside the codebase that its links or paths lead to, and that the user could allow. */
  outsideFolders: string[];
  /** For nodes without facts of their own. */
  preset: string;
  presets: FactsPreset[];
  /** The tests' own files of facts, which are added to a preset. */
  testFactsFiles: string[];
}

/** Each setting that is named is replaced whole; null goes back to catwalk.yaml or to what is detected. */
export type SettingsChange = { [Name in keyof CodebaseSettings]?: CodebaseSettings[Name] | null };

export interface NodeFacts {
  /** A file or a preset. */
  source: string;
  facts: JsonObject;
  trusted: JsonObject;
}

export interface TeamFile {
  text: string;
  /** The user's settings that it cannot hold. */
  leftOut: string[];
  /** Where `copyFacts` puts the imported facts that the codebase does not have yet. */
  factsFiles: { path: string; replaces: boolean }[];
}

const sharing = { copyFacts: z.boolean().optional() };

export const settingsRequests = {
  'settings/read': request({}).returns<SettingsView>(),
  /** Stores the change outside the codebase, and emits `inputs/changed`. Fails with `bad-settings`. */
  'settings/update': request({
    change: z.custom<SettingsChange>((value) => typeof value === 'object' && value !== null),
  }).returns<null>(),
  /** Takes `copy` for a folder of the server, and allows reading it. Fails with `no-such-folder`. */
  'settings/locate': request({ folder: z.string().max(4096), copy: z.string().max(4096) }).returns<null>(),
  /** What catwalk.yaml would be with the user's settings added. Fails with `bad-settings` or `not-editable`. */
  'settings/team-file': request(sharing).returns<TeamFile>(),
  /** Writes that into the codebase. */
  'settings/save-team-file': request(sharing).returns<null>(),
  /** Takes one setting or entry out of catwalk.yaml. */
  'settings/unshare': request({ setting: z.array(z.string()).min(1).max(8) }).returns<null>(),
  /** The classes that the files of the modules stand for, roles first. */
  'settings/classes': request({}).returns<string[]>(),
  'facts/read': request({ node: nodeName }).returns<NodeFacts>(),
  /**
   * Keeps a copy of a facts file, in any shape, and adds its nodes. `node` names the one node of a file
   * that does not say. Fails with `bad-facts`.
   */
  'facts/import': request({
    fileName: z.string().max(1024),
    base64: z.base64(),
    node: nodeName.optional(),
  }).returns<{ nodes: string[] }>(),
};
