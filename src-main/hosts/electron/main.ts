import { mkdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { app, dialog, Menu, type BrowserWindow } from 'electron';
import type { MenuCommand } from '../../../src-shared/api/host';
import { failureOf } from '../../../src-shared/failure';
import { attempt } from '../../storage/disk-errors';
import { Workbench } from '../../workbench/workbench';
import { OPENING_SWITCH, type Opening } from '../opening';
import { nativeDialogs } from './dialogs';
import { lockDown } from './lockdown';
import { menuTemplate } from './menu';
import { registerPageScheme, servePage } from './page-protocol';
import { createWindow } from './window';

/** As in electron-builder.yml, so that Windows groups the window with its shortcut. */
const APP_ID = 'io.catwalk.workbench';

/** Electron's V8 compresses pointers, which leaves all threads of a process this much heap together. */
const SHARED_HEAP_MB = 4096;

const dialogs = nativeDialogs(showWindow);
const workbench = Workbench.start({ dialogs, sharedHeapMb: SHARED_HEAP_MB });
// eslint-disable-next-line catwalk/module-state -- the process has one window
let window: BrowserWindow | undefined;

function openingIn(argv: string[]): Opening | null {
  const described = argv.find((word) => word.startsWith(OPENING_SWITCH));
  if (described) return JSON.parse(described.slice(OPENING_SWITCH.length)) as Opening;
  // Started as `electron .`, its first argument is its own folder.
  const path = argv.slice(1).filter((word) => !word.startsWith('-'))[process.defaultApp ? 1 : 0];
  return path ? { path: resolve(path) } : null;
}

function showWindow(): BrowserWindow {
  if (!window) return (window = createWindow(workbench).on('closed', () => (window = undefined)));
  if (window.isMinimized()) window.restore();
  window.focus();
  return window;
}

async function open(opening: Opening | null): Promise<void> {
  await app.whenReady();
  showWindow();
  if (!opening) return;
  try {
    const { root } = await workbench.open(opening.path, opening.settings);
    app.addRecentDocument(resolve(root));
  } catch (error) {
    dialog.showErrorBox('Catwalk could not open that folder', failureOf(error).message);
  }
}

/** On macOS the menus outlive the window, and then there is no page to hear them. */
async function runMenuCommand(command: MenuCommand): Promise<void> {
  const hasPage = window !== undefined;
  showWindow();
  if (hasPage) workbench.emit('menu/command', { command });
  else if (command === 'open-folder') {
    const path = await dialogs.chooseFolder();
    if (path) await open({ path });
  }
}

function prepare(): void {
  lockDown();
  servePage();
  Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate((command) => void runMenuCommand(command))));
}

/** Electron refuses a folder that does not exist. If it cannot be made, Electron's own will do. */
function keepBrowserDataIn(folder: string): void {
  attempt(() => {
    mkdirSync(folder, { recursive: true });
    app.setPath('userData', folder);
  });
}

function start(opening: Opening | null): void {
  registerPageScheme();
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  void app.whenReady().then(prepare);
  if (!opening) workbench.warmUp();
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
keepBrowserDataIn(workbench.engine.home.path('electron'));
const opening = openingIn(process.argv);
if (app.requestSingleInstanceLock({ opening })) start(opening);
else app.quit();
