import { spawn } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { attempt } from '../../storage/disk-errors';
import { installedPath } from '../../storage/installation';
import { OPENING_SWITCH, type Opening } from '../opening';
import { downloadElectron } from './electron-download';
import { note } from './output';

const SET_USER_ID = 0o4000;

export function hasDisplay(): boolean {
  const { DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env;
  const hasOwnDesktop = process.platform === 'darwin' || process.platform === 'win32';
  return hasOwnDesktop ? !SSH_CONNECTION : Boolean(DISPLAY || WAYLAND_DISPLAY);
}

/** Found without importing it, which would start its download. */
const electronPackage = (): string | undefined =>
  attempt(() => dirname(createRequire(installedPath('package.json')).resolve('electron/package.json')));

function programIn(folder: string): string | undefined {
  const name = attempt(() => readFileSync(join(folder, 'path.txt'), 'utf8').trim());
  const program = join(process.env.ELECTRON_OVERRIDE_DIST_PATH ?? join(folder, 'dist'), name ?? 'electron');
  return existsSync(program) ? program : undefined;
}

/** Electron's program, if it has been fetched. */
export function installedElectron(): string | undefined {
  const folder = electronPackage();
  return folder && programIn(folder);
}

/** Where a system denies user namespaces to programs, Chromium aborts unless its helper can act as root. */
function sandboxAdvice(program: string): string | undefined {
  const helper = join(dirname(program), 'chrome-sandbox');
  const stats = attempt(() => statSync(helper));
  if (!stats || (stats.uid === 0 && stats.mode & SET_USER_ID)) return undefined;
  const quoted = `'${helper.replaceAll("'", "'\\''")}'`;
  return `If Electron says that its sandbox is not set up, as on Ubuntu 24.04, run:\n  sudo chown root ${quoted} && sudo chmod 4755 ${quoted}`;
}

function runElectron(program: string, opening: Opening | undefined): Promise<string | undefined> {
  const args = opening ? [OPENING_SWITCH + JSON.stringify({ ...opening, path: resolve(opening.path) })] : [];
  // Editors built on Electron set this in their terminals; it would start Electron as plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  return new Promise((done) => {
    spawn(program, [installedPath(), ...args], { stdio: 'inherit', env })
      .on('error', (error) => done(`Electron did not start (${error.message})`))
      .on('exit', (status, signal) => {
        const advice = signal && sandboxAdvice(program);
        if (advice) note(advice);
        done(status === 0 ? undefined : `Electron stopped (${signal ?? status})`);
      });
  });
}

/** Shows the Electron window until it is closed, or gives the reason why it cannot. */
export async function launchWindow(
  opening: Opening | undefined,
  mayFetch: boolean,
): Promise<string | undefined> {
  if (!hasDisplay()) return 'There is no display';
  const folder = electronPackage();
  if (folder && mayFetch && !programIn(folder)) {
    note('Fetching Electron, once…');
    const reason = await downloadElectron(folder);
    if (reason !== undefined) return `Electron could not be fetched (${reason})`;
  }
  const program = installedElectron();
  return program ? runElectron(program, opening) : 'Electron is not installed';
}

/** The address has been printed, so there is nothing to do if no browser starts. */
export function launchBrowser(address: string): void {
  const program = { darwin: 'open', win32: 'explorer.exe' }[process.platform as string] ?? 'xdg-open';
  // Windows looks for a program in the current folder first, and that is often the codebase.
  spawn(program, [address], { cwd: installedPath(), stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}
