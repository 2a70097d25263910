import type { PuppetVersion } from '../../../src-shared/catalog';
import type { CodebaseSettings } from '../../../src-shared/settings';

/** What both sides of a comparison take in place of their own guesses. Any setting wins over it. */
export interface Agreed {
  readonly puppet: PuppetVersion;
  readonly preset: string;
  /** One side's environment.conf gives a module path, so a side that gives none gets Puppet's default. */
  readonly hasDirectoryEnvironments: boolean;
}

export interface SnapshotSettings extends CodebaseSettings {
  agreed?: Agreed | undefined;
  /** The version, or a switch of its language, was taken from `madeUp`. */
  hasMadeUpRules?: boolean;
  /** The id of the live site's snapshot. */
  site?: string | undefined;
}
