import type { PuppetVersion } from '../../../src-shared/catalog';
import type { CodebaseSettings, MadeUpRules } from '../../../src-shared/settings';

/** What both sides of a comparison take in place of their own guesses. Any setting wins over it. */
export interface Agreed {
  readonly puppet: PuppetVersion;
  readonly preset: string;
  /** One side's environment.conf gives a module path, so a side that gives none gets Puppet's default. */
  readonly hasDirectoryEnvironments: boolean;
}

export interface SnapshotSettings extends CodebaseSettings {
  agreed?: Agreed | undefined;
  /** The version, and the switches of its language, as far as they were taken from `madeUp`. */
  madeUpRules?: MadeUpRules;
  /** The id of the live site's snapshot. */
  site?: string | undefined;
}
