import { resolve } from 'node:path';
import { app, dialog, Menu, type BrowserWindow } from 'electron';
import { failureOf } from '../../../src-shared/failure';
import { homePath } from '../../storage/home';
import { Workbench } from '../../workbench/workbench';
import { WorkerPool } from '../../workbench/workers/pool';
import { OPENING_SWITCH, type Opening } from '../opening';
import { nativeDialogs } from './dialogs';
import { lockDown } from './lockdown';
import { menuTemplate } from './menu';
import { registerPageScheme, servePage } from './page-protocol';
import { createWindow } from './window';

const workbench = new Workbench(new WorkerPool(), nativeDialogs(showWindow));
let window: BrowserWindow | undefined;

function openingIn(argv: string[]): Opening | null {
  const described = argv.find((word) => word.startsWith(OPENING_SWITCH));
  if (described) return JSON.parse(described.slice(OPENING_SWITCH.length)) as Opening;
  // Unless the app is packaged, its first argument is its own folder.
  const path = argv.slice(1).filter((word) => !word.startsWith('-'))[app.isPackaged ? 0 : 1];
  return path ? { path: resolve(path) } : null;
}

function showWindow(): BrowserWindow {
  if (!window || window.isDestroyed()) return (window = createWindow(workbench));
  if (window.isMinimized()) window.restore();
  window.focus();
  return window;
}

async function open(opening: Opening | null): Promise<void> {
  await app.whenReady();
  showWindow();
  if (!opening) return;
  try {
    app.addRecentDocument((await workbench.open(opening.path, opening.settings)).root);
  } catch (error) {
    dialog.showErrorBox('Catwalk could not open that folder', failureOf(error).message);
  }
}

function prepare(): void {
  lockDown();
  servePage();
  const template = menuTemplate((command) => {
    showWindow();
    workbench.emit('menu/command', { command });
  });
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}

function start(opening: Opening | null): void {
  registerPageScheme();
  app.enableSandbox();
  void app.whenReady().then(prepare);
  // Chromium reorders a second instance's arguments, so it sends what it understood instead.
  app.on(
    'second-instance',
    (_event, _argv, _folder, data) => void open((data as { opening: Opening | null }).opening),
  );
  app.on('open-file', (event, path) => {
    event.preventDefault();
    void open({ path });
  });
  app.on('activate', () => void open(null));
  app.on('window-all-closed', () => process.platform !== 'darwin' && app.quit());
  app.on('will-quit', () => void workbench.close());
  void open(opening);
}

app.setName('Catwalk');
app.setPath('userData', homePath('electron'));
const opening = openingIn(process.argv);
if (app.requestSingleInstanceLock({ opening })) start(opening);
else app.quit();
