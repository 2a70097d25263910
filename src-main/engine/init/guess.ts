/** What a trial compile tells the search, as plain data. */
import type { NodeStatus } from '../../../src-shared/basis';
import type { Json } from '../../../src-shared/catalog';
import { settingAt, withSetting, type MadeUp, type SettingPath } from '../../../src-shared/settings';

/** One entry under `madeUp`. */
export interface Change {
  readonly at: SettingPath;
  readonly value: Json;
}

export interface Guess {
  readonly changes: readonly Change[];
  /** `fill` supplies just what an error says is absent, and so is never taken back. */
  readonly kind: 'fill' | 'platform' | 'value';
}

/** The errors at one place. */
export interface Obstacle {
  readonly id: string;
  readonly count: number;
  /** It is in the main manifests. */
  readonly isInSite: boolean;
  /** The likeliest first. */
  readonly guesses: readonly Guess[];
}

export interface Trial {
  readonly status: NodeStatus;
  readonly resources: number;
  /** The agent would refuse its catalog. */
  readonly isRefused?: boolean;
  /** Its catalog is empty, and rightly so, as that of a bare `node default` is. */
  readonly isBare?: boolean;
  readonly obstacles: readonly Obstacle[];
  /** The Ruby functions that were skipped, with results that might stand in for theirs. */
  readonly skips: readonly Obstacle[];
  /** The role classes in its catalog. */
  readonly roles: readonly string[];
  /** The keys of the stubs that it used, or would use if there were any. */
  readonly asked: readonly string[];
  /** The facts file or preset. */
  readonly platform: string;
  /** Presets for which the site's own code has branches that this node did not take, with the place of each. */
  readonly otherPlatforms: readonly { readonly platform: string; readonly branch: string }[];
}

export const compiles = ({ status }: Pick<Trial, 'status'>): boolean =>
  status === 'complete' || status === 'incomplete';

export const isSound = (trial: Trial): boolean => compiles(trial) && !trial.isRefused;

const SETS = ['absentModules', 'stubFiles'];

/** A list of modules or of a file's keys grows. Anything else is replaced. */
export function applied(madeUp: MadeUp, changes: readonly Change[]): MadeUp {
  return changes.reduce((settings: MadeUp, { at, value }) => {
    const old = settingAt(settings, at);
    const grows = SETS.includes(at[0] ?? '') && Array.isArray(old) && Array.isArray(value);
    if (grows && at[0] === 'stubFiles' && old.length === 0) return settings;
    return withSetting(settings, at, grows ? [...new Set([...old, ...value])] : value);
  }, madeUp);
}
