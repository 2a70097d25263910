/** Drives the built main and preload files. Electron itself does not run here; see electron-stand-in.ts. */
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import type * as Electron from 'electron';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ApiClient } from '../../src-shared/api/client';
import { IPC_CHANNEL, type Channel } from '../../src-shared/api/protocol';
import { valueOf } from '../../src-shared/failure';
import { temporaryFolder, temporaryHome } from '../support/workbench';
import { electronStandIn } from './electron-stand-in';

const ROOT = resolve(import.meta.dirname, '../..');
const CODEBASE = { 'manifests/site.pp': "notify { 'hello': }" };

type Window = ReturnType<typeof electronStandIn>['seen']['windows'][number];

/** The build runs from a copy whose only `electron` is the stand-in: importing the real one starts a download. */
async function startShell(args: string[] = [], options = {}) {
  const home = temporaryHome();
  const standIn = electronStandIn(options);
  const folder = temporaryFolder({
    'node_modules/electron/package.json': '{ "type": "module", "main": "index.js" }',
    'node_modules/electron/index.js': `export const { ${Object.keys(standIn.electron)} } = globalThis.electronStandIn;`,
    'node_modules/catwalk/package.json': readFileSync(join(ROOT, 'package.json')),
  });
  const app = join(folder, 'node_modules/catwalk');
  for (const part of ['main', 'preload'])
    cpSync(join(ROOT, 'out', part), join(app, 'out', part), { recursive: true });
  for (const part of ['renderer', 'ruby'])
    symlinkSync(join(ROOT, 'out', part), join(app, 'out', part), 'junction');

  const { argv } = process;
  vi.stubGlobal('electronStandIn', standIn.electron);
  process.argv = ['catwalk', ...args];
  onTestFinished(() => {
    standIn.electron.app.emit('will-quit');
    process.argv = argv;
    vi.unstubAllGlobals();
  });
  await import(pathToFileURL(join(app, 'out/main/index.js')).href);
  await standIn.becomeReady();
  return { ...standIn, home, app: standIn.electron.app, window: standIn.seen.windows[0]! };
}

/** Runs the preload as a sandbox would, with nothing to require but Electron. */
function loadPage({ options, webContents }: Window) {
  const exposed: Record<string, Channel> = {};
  const electron = {
    contextBridge: {
      exposeInMainWorld: (name, value) => void (exposed[name] = value),
    } satisfies Partial<Electron.ContextBridge>,
    ipcRenderer: {
      send: (channel, message) =>
        void webContents.ipc.emit(channel, { senderFrame: webContents.mainFrame }, message),
      on: (channel, listener) => webContents.page.on(channel, listener) as Electron.IpcRenderer,
    } satisfies Partial<Electron.IpcRenderer>,
  };
  const require = (name: string) =>
    name === 'electron' ? electron : expect.fail(`The preload requires ${name}`);
  runInNewContext(readFileSync(options.webPreferences!.preload!, 'utf8'), { require, exports: {} });
  expect(Object.entries(exposed).map(([name, value]) => [name, Object.keys(value)])).toEqual([
    ['catwalk', ['send', 'listen']],
  ]);
  return new ApiClient(exposed.catwalk!);
}

function clickMenu(menu: Electron.MenuItemConstructorOptions[], label: string) {
  const items = menu.flatMap(({ submenu }) => (submenu ?? []) as Electron.MenuItemConstructorOptions[]);
  (items.find((item) => item.label === label)!.click as () => void)();
}

const nextCodebase = (api: ApiClient) => new Promise((done) => api.on('codebase/changed', done));

test('the window is isolated and sandboxed, and is served only its own files', async () => {
  const { seen, window, home } = await startShell();
  expect([window.isShown, seen.userData]).toEqual([true, join(home, 'electron')]);
  expect(window.options.webPreferences).toMatchObject({
    contextIsolation: true,
    sandbox: true,
    nodeIntegration: false,
  });
  expect(seen.schemes.map(({ privileges }) => privileges?.bypassCSP)).toEqual([undefined]);
  const get = async (url: string) => seen.serve!(new Request(url));
  const page = await get(window.webContents.mainFrame.url);
  expect(page.headers.get('content-security-policy')).toContain("script-src 'self';");
  const [, script] = /src="([^"]+\.js)"/.exec(await page.text())!;
  expect((await get(new URL(script!, window.webContents.mainFrame.url).href)).status).toBe(200);
  for (const url of ['catwalk://workbench/..%2fmain/cli.js', 'catwalk://other/index.html'])
    expect((await get(url)).status).toBe(404);
});

test.runIf(process.platform === 'linux')('a window that cannot paint while hidden is shown too', async () => {
  expect((await startShell([], { paintsWhileHidden: false })).window.isShown).toBe(true);
});

test('the page goes nowhere else, and gets no permission but the clipboard', async () => {
  const { seen, window } = await startShell();
  const { webContents } = window;
  const prevented = vi.fn();
  webContents.emit('will-frame-navigate', { url: 'https://example.com/', preventDefault: prevented });
  webContents.emit('will-attach-webview', { preventDefault: prevented });
  expect(prevented).toHaveBeenCalledTimes(2);
  for (const url of ['https://example.com/', 'file:///tmp/a']) {
    expect(webContents.openHandler!({ url } as Electron.HandlerDetails)).toEqual({ action: 'deny' });
  }
  function isGranted(permission: 'media' | 'clipboard-read', requestingUrl: string) {
    const details = { requestingUrl, isMainFrame: true };
    const answers = [seen.checkPermission!(null, permission, requestingUrl, details)];
    seen.askPermission!(webContents as never, permission, (granted) => answers.push(granted), details);
    return answers;
  }
  expect(isGranted('clipboard-read', webContents.mainFrame.url)).toEqual([true, true]);
  expect(isGranted('clipboard-read', 'https://example.com/')).toEqual([false, false]);
  expect(isGranted('media', webContents.mainFrame.url)).toEqual([false, false]);
});

test('through the preload, a folder is chosen, compiled in a worker, and an export is saved', async () => {
  const { picks, window } = await startShell();
  const api = loadPage(window);
  expect(valueOf(await api.request('host/choose-folder', {}))).toBeNull();
  picks.folder = temporaryFolder(CODEBASE);
  await api.request('codebase/open', { path: valueOf(await api.request('host/choose-folder', {}))! });
  const { catalog } = valueOf(await api.request('node/outline', { node: 'a.example.com' }));
  expect(catalog.resources.at(-1)?.title).toBe('hello');
  picks.file = join(temporaryFolder(), 'graph.svg');
  await api.request('host/save-file', { name: 'graph.svg', content: 'PHN2Zy8+', encoding: 'base64' });
  expect(readFileSync(picks.file, 'utf8')).toBe('<svg/>');
});

test('only the main frame of its own page is listened to', async () => {
  const { window } = await startShell();
  const { ipc, page, mainFrame } = window.webContents;
  const answered: number[] = [];
  page.on(IPC_CHANNEL, (_, message) => answered.push(JSON.parse(message).id));
  const ask = (id: number, senderFrame: object | null) =>
    ipc.emit(
      IPC_CHANNEL,
      { senderFrame },
      JSON.stringify({ type: 'request', id, name: 'codebase/current', params: {} }),
    );
  ask(1, mainFrame);
  ask(2, { ...mainFrame });
  ask(3, null);
  ask(4, Object.assign(mainFrame, { url: 'https://example.com/' }));
  await new Promise(setImmediate);
  expect(answered).toEqual([1]);
});

test('a menu item reaches the page', async () => {
  const { seen, window } = await startShell();
  const heard = new Promise((done) => loadPage(window).on('menu/command', done));
  clickMenu(seen.menu, 'Save');
  expect(await heard).toEqual({ command: 'save' });

  for (const isEditable of [false, true])
    window.webContents.emit('context-menu', {}, { isEditable, selectionText: '' });
  expect(seen.popups).toEqual([expect.arrayContaining([{ role: 'paste' }])]);
});

test('with no window, as on macOS, a folder still opens from the menu and from the Dock', async () => {
  const { app, seen, picks, window } = await startShell();
  const [first, second] = [temporaryFolder(CODEBASE), temporaryFolder(CODEBASE)];
  window.close();
  picks.folder = first;
  clickMenu(seen.menu, 'Open Folder…');
  const api = loadPage(seen.windows[1]!);
  expect(await nextCodebase(api)).toMatchObject({ root: first });
  app.emit('open-file', { preventDefault: () => {} }, second);
  expect(await nextCodebase(api)).toMatchObject({ root: second });
});

test('a page whose edits are not stored closes only if the user insists', async () => {
  const { picks, window } = await startShell();
  const overruled = [0, 1].map((button) => {
    picks.button = button;
    const objection = new Event('will-prevent-unload', { cancelable: true });
    window.webContents.emit(objection.type, objection);
    return objection.defaultPrevented;
  });
  expect(overruled).toEqual([false, true]);
});

test('a second instance hands its folder to the first, and quits', async () => {
  const root = temporaryFolder(CODEBASE);
  const second = await startShell([root], { isFirstInstance: false });
  expect([second.seen.quits, second.seen.windows]).toEqual([1, []]);
  const { app, seen, window } = await startShell();
  const opened = nextCodebase(loadPage(window));
  app.emit('second-instance', {}, [], '/', second.seen.handedOver);
  expect([await opened, seen.windows.length]).toMatchObject([{ root }, 1]);
});

test('a folder that cannot be opened is reported in a dialog', async () => {
  const { seen } = await startShell([join(temporaryFolder(), 'absent')]);
  expect(seen.errors).toEqual([expect.stringContaining('There is no folder')]);
});

test('a crashed page is reloaded, and a closed window comes back in its place with its unsaved text', async () => {
  const { app, seen, window } = await startShell([temporaryFolder(CODEBASE)]);
  const api = loadPage(window);
  await nextCodebase(api);
  const draft = { id: 'one', path: 'a.pp', text: 'unsaved', baseId: null };
  await api.request('drafts/set', draft);
  window.webContents.emit('render-process-gone', {}, { reason: 'crashed' });
  await vi.waitFor(() => expect(window.reloads).toBe(1));

  window.close();
  app.emit('window-all-closed');
  expect(seen.quits).toBe(process.platform === 'darwin' ? 0 : 1);
  app.emit('activate');
  await vi.waitFor(() => expect(seen.windows[1]?.options).toMatchObject(window.getNormalBounds()));
  expect(valueOf(await loadPage(seen.windows[1]!).request('drafts/list', {}))).toEqual([draft]);
});
