/** As much of Electron as the shell uses, held to Electron's own declarations. It records what it is told. */
import { EventEmitter } from 'node:events';
import { statSync } from 'node:fs';
import type * as Electron from 'electron';

type Part<Whole, Names extends keyof Whole> = Pick<Whole, Names>;
type Argument<Method, Index extends number = 0> = Method extends (...args: infer All) => unknown
  ? All[Index]
  : never;

const SCREEN = { x: 0, y: 0, width: 1920, height: 1080 };

class Contents
  extends EventEmitter
  implements Part<Electron.WebContents, 'send' | 'isDestroyed' | 'setWindowOpenHandler'>
{
  readonly ipc = new EventEmitter();
  /** Stands for the renderer's end of IPC. */
  readonly page = new EventEmitter();
  readonly mainFrame = { url: '' };
  openHandler?: Argument<Electron.WebContents['setWindowOpenHandler']>;

  send(channel: string, ...args: unknown[]) {
    this.page.emit(channel, {}, ...args);
  }
  isDestroyed() {
    return false;
  }
  setWindowOpenHandler(handler: Argument<Electron.WebContents['setWindowOpenHandler']>) {
    this.openHandler = handler;
  }
}

type WindowMethod =
  'loadURL' | 'show' | 'focus' | 'isMinimized' | 'isMaximized' | 'getNormalBounds' | 'reload' | 'isDestroyed';

export function electronStandIn({ isFirstInstance = true, paintsWhileHidden = true } = {}) {
  let isReady = false;
  let becomeReady = () => {};
  const ready = new Promise<void>((resolve) => (becomeReady = resolve));
  function only(when: 'before' | 'after', what: string) {
    if (isReady !== (when === 'after')) throw new Error(`${what} can only be used ${when} the app is ready`);
  }

  const seen = {
    windows: [] as StandInWindow[],
    schemes: [] as Electron.CustomScheme[],
    menu: [] as Argument<typeof Electron.Menu.buildFromTemplate>,
    popups: [] as Argument<typeof Electron.Menu.buildFromTemplate>[],
    userData: '',
    errors: [] as string[],
    quits: 0,
    handedOver: undefined as unknown,
    serve: undefined as Argument<Electron.Protocol['handle'], 1> | undefined,
    askPermission: null as Argument<Electron.Session['setPermissionRequestHandler']>,
    checkPermission: null as Argument<Electron.Session['setPermissionCheckHandler']>,
  };
  /** What the user picks in a dialog. */
  const picks = { folder: '', file: '', button: 0 };

  const app = Object.assign(new EventEmitter(), {
    whenReady: () => ready,
    quit: () => void seen.quits++,
    setName: () => {},
    setPath(_name, folder) {
      only('before', 'setPath');
      if (statSync(folder).isDirectory()) seen.userData = folder;
    },
    setAppUserModelId: () => {},
    addRecentDocument: () => {},
    requestSingleInstanceLock: (data) => ((seen.handedOver = data), isFirstInstance),
  } satisfies Partial<Electron.App>);

  class StandInWindow extends EventEmitter implements Part<Electron.BrowserWindow, WindowMethod> {
    readonly webContents = new Contents();
    reloads = 0;
    isShown = false;

    constructor(readonly options: Electron.BrowserWindowConstructorOptions) {
      super();
      only('after', 'BrowserWindow');
      seen.windows.push(this);
      app.emit('web-contents-created', {}, this.webContents);
    }
    async loadURL(url: string) {
      this.webContents.mainFrame.url = url;
      this.webContents.emit('did-navigate');
      if (paintsWhileHidden) this.emit('ready-to-show');
    }
    reload = () => void this.reloads++;
    focus = () => {};
    show = () => void (this.isShown = true);
    close = () => ['close', 'closed'].forEach((event) => this.emit(event));
    isDestroyed = () => false;
    isMinimized = () => false;
    isMaximized = () => false;
    getNormalBounds = () => ({ x: 10, y: 20, width: 1000, height: 700 });
  }

  const templates = new Map<unknown, typeof seen.menu>();
  const electron = {
    app,
    BrowserWindow: StandInWindow,
    protocol: {
      registerSchemesAsPrivileged: (schemes) =>
        void (only('before', 'A new scheme'), (seen.schemes = schemes)),
      handle: (_scheme, handler) => void (only('after', 'protocol.handle'), (seen.serve = handler)),
    } satisfies Partial<Electron.Protocol>,
    session: {
      defaultSession: {
        setPermissionRequestHandler: (handler) =>
          void (only('after', 'session'), (seen.askPermission = handler)),
        setPermissionCheckHandler: (handler) => void (seen.checkPermission = handler),
      } satisfies Partial<Electron.Session>,
    },
    Menu: {
      buildFromTemplate(template) {
        const menu: Partial<Electron.Menu> = { popup: () => void seen.popups.push(template) };
        templates.set(menu, template);
        return menu as Electron.Menu;
      },
      setApplicationMenu: (menu) => void (only('after', 'Menu'), (seen.menu = templates.get(menu) ?? [])),
    } satisfies Partial<typeof Electron.Menu>,
    dialog: {
      showOpenDialog: async () => ({
        canceled: !picks.folder,
        filePaths: picks.folder ? [picks.folder] : [],
      }),
      showSaveDialog: async () => ({ canceled: !picks.file, filePath: picks.file }),
      showMessageBox: async () => ({ response: picks.button, checkboxChecked: false }),
      showMessageBoxSync: () => picks.button,
      showErrorBox: (_title, content) => void seen.errors.push(content),
    } satisfies Partial<Electron.Dialog>,
    screen: {
      getAllDisplays: () => [{ workArea: SCREEN } as Electron.Display],
    } satisfies Partial<Electron.Screen>,
  };

  return {
    electron,
    seen,
    picks,
    async becomeReady() {
      isReady = true;
      becomeReady();
      await new Promise(setImmediate);
    },
  };
}
