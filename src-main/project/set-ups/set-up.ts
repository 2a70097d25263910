import type { JsonObject } from '../../../src-shared/settings';

/** What one file of a codebase's tests says that a compile could use. Its paths are as written. */
export interface SetUp {
  readonly file: string;
  /** Its facts say nothing of machines with other classes. */
  readonly isForOneClass?: boolean;
  /** A hash for each machine or test. */
  readonly facts?: readonly JsonObject[];
  /** Names of boxes, images or factsets. */
  readonly platforms?: readonly string[];
  /** The same, or files of facts, for each class that is tested on them. */
  readonly matrix?: readonly (readonly [className: string, platform: string])[];
  /** What each mocked function gives. */
  readonly functions?: JsonObject;
  readonly hieraConfig?: string | undefined;
  /** The folder that stands for the server's datadir. */
  readonly dataFolder?: string | undefined;
  /** The server's folder that the codebase stands for. */
  readonly serverRoot?: string | undefined;
  readonly modulePath?: readonly string[];
  readonly manifest?: string | undefined;
}
