import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

function defaultHome(): string {
  const { LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  if (process.platform === 'win32')
    return join(LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'Catwalk');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Catwalk');
  return join(XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'catwalk');
}

/** A path in the folder that holds everything Catwalk stores. */
export const homePath = (...names: string[]): string =>
  resolve(process.env.CATWALK_HOME || defaultHome(), ...names);
