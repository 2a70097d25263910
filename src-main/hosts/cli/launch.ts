import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { attempt } from '../../source/disk-volume';
import { installedPath } from '../../workbench/installation';
import { OPENING_SWITCH, type Opening } from '../opening';

export function hasDisplay({ DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env): boolean {
  const hasOwnDesktop = process.platform === 'darwin' || process.platform === 'win32';
  return hasOwnDesktop ? !SSH_CONNECTION : Boolean(DISPLAY || WAYLAND_DISPLAY);
}

/** Electron's program, if it is there. Importing the package would start its download. */
export function installedElectron(): string | undefined {
  const program = attempt(() => {
    const folder = dirname(createRequire(installedPath('package.json')).resolve('electron/package.json'));
    const name = readFileSync(join(folder, 'path.txt'), 'utf8').trim();
    return join(process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(folder, 'dist'), name);
  });
  return program && existsSync(program) ? program : undefined;
}

/** Waits until the window is closed. If Electron fails, gives the reason. */
export function launchElectron(program: string, opening: Opening | undefined): Promise<string | undefined> {
  const args = opening ? [OPENING_SWITCH + JSON.stringify({ ...opening, path: resolve(opening.path) })] : [];
  // Editors built on Electron set this in their terminals; it would start Electron as plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  return new Promise((done) => {
    spawn(program, [installedPath(), ...args], { stdio: 'inherit', env })
      .on('error', (error) => done(`Electron did not start (${error.message})`))
      .on('exit', (status, signal) => done(status === 0 ? undefined : `Electron stopped (${signal ?? status})`));
  });
}

/** The address has been printed, so there is nothing to do if no browser starts. */
export function launchBrowser(address: string): void {
  const program = { darwin: 'open', win32: 'explorer.exe' }[process.platform as string] ?? 'xdg-open';
  spawn(program, [address], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
