import { BrowserWindow, dialog, Menu, screen, type Rectangle } from 'electron';
import { IPC_CHANNEL } from '../../../src-shared/api/protocol';
import { attempt } from '../../storage/disk-errors';
import { Connection } from '../../workbench/connection';
import { installedPath } from '../../storage/installation';
import type { Workbench } from '../../workbench/workbench';
import { textMenuTemplate } from './menu';
import { isOwnPage, PAGE_URL } from './page-protocol';

interface Placement {
  bounds: Rectangle;
  maximized: boolean;
}

const FIRST_SIZE = { width: 1440, height: 900 };

/** The display that the window was last on may be gone. */
function isOnScreen({ x, y, width, height }: Rectangle): boolean {
  return screen
    .getAllDisplays()
    .some(
      ({ workArea: area }) =>
        x < area.x + area.width && x + width > area.x && y < area.y + area.height && y + height > area.y,
    );
}

/** Each load of the page is a new caller, with request ids of its own. */
function connect({ webContents: contents }: BrowserWindow, workbench: Workbench): void {
  const open = (): Connection =>
    new Connection(
      workbench,
      (message) => void (contents.isDestroyed() || contents.send(IPC_CHANNEL, message)),
    );
  let connection = open();
  contents.on('did-navigate', () => {
    connection.close();
    connection = open();
  });
  contents.on('render-process-gone', () => connection.close());
  contents.on('destroyed', () => connection.close());
  contents.ipc.on(IPC_CHANNEL, ({ senderFrame }, message: unknown) => {
    if (senderFrame === contents.mainFrame && isOwnPage(senderFrame.url)) connection.receive(message);
  });
}

async function offerReload(window: BrowserWindow): Promise<void> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: 'The window has crashed.',
    detail: 'Your unsaved edits have been kept.',
    buttons: ['Reload', 'Close'],
    defaultId: 0,
    cancelId: 0,
  });
  if (response === 0) window.reload();
  else window.destroy();
}

/** Unsaved text is stored as it is typed, so the page objects to closing only when that has failed. */
const agreesToLoseEdits = (window: BrowserWindow): boolean =>
  dialog.showMessageBoxSync(window, {
    type: 'warning',
    message: 'Your latest edits could not be stored.',
    detail: 'They will be lost unless you stay and save them.',
    buttons: ['Stay', 'Leave anyway'],
    defaultId: 0,
    cancelId: 0,
  }) === 1;

function answerPage(window: BrowserWindow): void {
  const { webContents: contents } = window;
  contents.on('will-prevent-unload', (objection) => agreesToLoseEdits(window) && objection.preventDefault());
  contents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit') void offerReload(window);
  });
  // Unlike a browser, Electron has no menu of its own for text.
  contents.on('context-menu', (_event, target) => {
    const template = textMenuTemplate(target);
    if (template.length > 0) Menu.buildFromTemplate(template).popup({ window });
  });
}

/** Resolves when the window should be shown. On Wayland a hidden one may never paint, and so never be ready. */
function loadPage(window: BrowserWindow): Promise<void> {
  return new Promise((show) => {
    window.once('ready-to-show', () => show());
    window.loadURL(PAGE_URL).then(
      () => process.platform === 'linux' && show(),
      () => show(),
    );
  });
}

export function createWindow(workbench: Workbench): BrowserWindow {
  const placements = workbench.engine.home.store<Placement>('window');
  const last = placements.get('main');
  const window = new BrowserWindow({
    ...(last && isOnScreen(last.bounds) ? last.bounds : FIRST_SIZE),
    minWidth: 900,
    minHeight: 560,
    show: false,
    title: 'Catwalk',
    icon: installedPath('resources', 'icon.png'),
    webPreferences: {
      preload: installedPath('out', 'preload', 'index.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  connect(window, workbench);
  answerPage(window);
  window.on('close', () => {
    attempt(() =>
      placements.set('main', { bounds: window.getNormalBounds(), maximized: window.isMaximized() }),
    );
  });
  void loadPage(window).then(() => {
    if (window.isDestroyed()) return;
    // This alone would show the window without giving it the focus.
    if (last?.maximized) window.maximize();
    window.show();
  });
  return window;
}
