import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { writeFiles, type Files } from '../../support/git';

export const environmentFor = (scratch: string) => ({
  ...(process.env as Record<string, string>),
  CATWALK_HOME: join(scratch, 'home'),
  // A busy machine must not turn a slow compile into a failed one.
  CATWALK_TIME_LIMIT: '600',
});

/** One way into the built Catwalk, with a scratch folder for its home and the codebase. */
export abstract class Door {
  constructor(
    readonly scratch: string,
    readonly page: Page,
  ) {}

  /** Loads the page afresh, with this folder open. */
  abstract start(folder?: string, env?: Record<string, string>): Promise<void>;
  abstract stop(): Promise<void>;
  /** The file that an action saves. */
  abstract savedBy(action: () => Promise<void>): Promise<Buffer>;

  /** Lays files out as a codebase, or changes those of the one laid out before. */
  async write(files: Files) {
    const root = join(this.scratch, 'codebase');
    writeFiles(root, files);
    return root;
  }
}
