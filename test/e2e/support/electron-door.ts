import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { _electron, expect, type ElectronApplication, type Page } from '@playwright/test';
import { hasDisplay, installedElectron } from '../../../src-main/hosts/cli/launch';
import { Door, environmentFor } from './door';

/** Undefined where Electron cannot run. */
export const ELECTRON = hasDisplay() ? installedElectron() : undefined;

/** The real window. A test keeps one page, so a restart here reloads it and opens the folder again. */
export class ElectronDoor extends Door {
  private constructor(
    scratch: string,
    page: Page,
    private readonly app: ElectronApplication,
  ) {
    super(scratch, page);
  }

  static async launch(scratch: string) {
    const args = [resolve(import.meta.dirname, '../../..')];
    const app = await _electron.launch({ executablePath: ELECTRON, args, env: environmentFor(scratch) });
    const page = await app.firstWindow();
    await page.getByRole('main').waitFor();
    return new ElectronDoor(scratch, page, app);
  }

  async start(folder?: string, env: Record<string, string> = {}) {
    await this.app.evaluate((_, variables) => void Object.assign(process.env, variables), env);
    await this.page.reload();
    if (!folder) return;
    await this.app.evaluate(({ app }, path) => app.emit('open-file', new Event('open-file'), path), folder);
    await this.page.getByRole('tablist', { name: 'Views' }).waitFor();
  }

  stop() {
    return this.app.close();
  }

  async savedBy(action: () => Promise<void>) {
    const file = join(this.scratch, randomUUID());
    await this.app.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, file);
    await action();
    await expect.poll(() => existsSync(file)).toBe(true);
    return readFileSync(file);
  }
}
