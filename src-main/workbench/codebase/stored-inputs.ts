import { statSync } from 'node:fs';
import type { ChangeCause, Codebase } from '../../engine';
import { ModuleRepository } from '../../modules';
import { attempt } from '../../storage/disk-errors';

const POLL_MS = 1000;

/**
 * Follows what other processes store for a codebase: modules, settings and the site's snapshot. It polls, since
 * their folders need not exist yet.
 */
export class StoredInputs {
  private modules: number | undefined;
  private site: string | undefined;
  private readonly timer = setInterval(() => attempt(() => this.poll()), POLL_MS).unref();

  constructor(private readonly codebase: Codebase) {
    this.noteChange('modules');
    this.noteChange('settings');
  }

  /** A change that this process made and announced is no news at the next look. */
  noteChange(cause: ChangeCause): void {
    if (cause === 'modules') this.modules = this.pinsChangedAt();
    if (cause === 'settings') this.site = this.codebase.sites.currentId;
  }

  close(): void {
    clearInterval(this.timer);
  }

  private pinsChangedAt(): number | undefined {
    return attempt(() => statSync(new ModuleRepository(this.codebase.engine.home).pinsFolder).mtimeMs);
  }

  private poll(): void {
    const { codebase } = this;
    if (this.pinsChangedAt() !== this.modules) codebase.changed('modules');
    codebase.reloadSettings();
    if (codebase.sites.currentId !== this.site) codebase.changed('settings');
  }
}
