import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { Store } from './store';

function defaultHome(): string {
  const { LOCALAPPDATA, XDG_DATA_HOME } = process.env;
  if (process.platform === 'win32')
    return join(LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'Catwalk');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Application Support', 'Catwalk');
  return join(XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'catwalk');
}

/** The folder that holds everything Catwalk stores. */
export class Home {
  readonly folder: string;

  constructor(folder = process.env.CATWALK_HOME || defaultHome()) {
    this.folder = resolve(folder);
  }

  path(...names: string[]): string {
    return join(this.folder, ...names);
  }

  store<T>(...names: string[]): Store<T> {
    return new Store(this.path(...names));
  }
}
