import type { CodebaseSettings } from '../../src-shared/settings';

/** What the command line asks the Electron shell to open. */
export interface Opening {
  path: string;
  settings?: CodebaseSettings;
}

/** Followed by an `Opening` as JSON. */
export const OPENING_SWITCH = '--catwalk-open=';
