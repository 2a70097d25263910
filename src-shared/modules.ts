import type { Place } from './diagnostic';
import type { Failure } from './failure';

export const DEFAULT_PRUNE_DAYS = 90;

export type ModuleState =
  /** Committed in the codebase, which wins over any pin. */
  | 'committed'
  /** Pinned, and served from the local repository. */
  | 'stored'
  /** Pinned, and served from an archive in the codebase. */
  | 'vendored'
  /** Pinned, and served from a folder in the codebase that git does not track. */
  | 'deployed'
  | 'missing';

export interface Requirement {
  /** As `owner-name`. */
  slug: string;
  range: string;
}

export interface Dependency extends Requirement {
  name: string;
  /** `unmet`: no such module is here. `conflict`: its version is outside the range. */
  state: 'met' | 'unmet' | 'conflict';
  found?: string;
}

export interface PinInfo {
  /** Such as `9.4.1`, `latest` or `branch main`. */
  wanted: string;
  source: 'forge' | 'git' | 'tarball' | 'local' | 'unsupported';
  /** Where it is fetched from, without any password. Absent for the user's own Forge. */
  address?: string;
  place: Place;
  /** For a pin that can move: what it stood for, and when that was. */
  resolved?: { to: string; at: number };
}

export interface ModuleInfo {
  name: string;
  /** Its name on the Forge, as `owner-name`. */
  slug?: string;
  path: string;
  state: ModuleState;
  version?: string;
  pin?: PinInfo;
  /** Something that the user should know, as a sentence. */
  note?: string;
  dependencies: Dependency[];
}

export interface PinProblem extends Place {
  message: string;
  /** The file is as unreadable to r10k as it is to Catwalk. */
  stopsDeployment?: boolean;
}

export interface ModuleList {
  modules: ModuleInfo[];
  /** Faults in the files that pin modules. */
  problems: PinProblem[];
}

export type InstallProgress = { name: string } & (
  { state: 'fetching'; received: number; total?: number } | InstallResult
);

export type InstallResult =
  | { name: string; state: 'present' | 'installed'; resolved: string }
  | { name: string; state: 'failed'; failure: Failure };

export interface StoredModule {
  checksum: string;
  name: string;
  version?: string;
  /** Where it came from; the same files may have come from several places. */
  origins: string[];
  bytes: number;
  /** Milliseconds since 1970. */
  lastUsed: number;
}

export interface Deprecation {
  reason?: string;
  successor?: string;
}

export interface ForgeModule {
  slug: string;
  summary: string;
  latest?: string;
  /** Newest first. */
  versions: string[];
  deprecation?: Deprecation;
}

/** What the Forge knows of one module of a codebase. */
export type ModuleNews = { name: string; current?: string } & (
  { forge: ForgeModule; outdated: boolean } | { failure: Failure }
);

export interface SearchResults {
  /** With the classes, defines, types and functions that matched. */
  stored: (StoredModule & { provides: string[] })[];
  forge: ForgeModule[];
}

export interface VersionChange {
  slug: string;
  /** Absent for a module that has to be added. */
  from?: string;
  to: string;
}

/** A new text for the file that pins modules. Nothing has been written. */
export interface PinEdit {
  path: string;
  before: string;
  after: string;
}

export interface Resolution {
  changes: VersionChange[];
  /** Absent if there is no Puppetfile, or it is a program that cannot be edited by rule. */
  edit?: PinEdit;
}

export interface UpstreamDifference {
  slug: string;
  version: string;
  /** Paths are inside the module. A binary file has no patch. */
  files: { path: string; change: 'added' | 'removed' | 'changed'; patch?: string }[];
}
