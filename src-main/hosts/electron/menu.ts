import type { ContextMenuParams, MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand } from '../../../src-shared/api/host';

const SEPARATOR: Item = { type: 'separator' };

export function menuTemplate(send: (command: MenuCommand) => void): Item[] {
  const isMac = process.platform === 'darwin';
  // The page handles these keys itself, as it must in a browser; the menu only shows them. macOS
  // ignores that wish, but gives the menu only the keys that the page has left alone.
  const item = (label: string, command: MenuCommand, accelerator?: string): Item => ({
    label,
    accelerator,
    registerAccelerator: false,
    click: () => send(command),
  });
  return [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        item('New File…', 'new-file'),
        item('Open Folder…', 'open-folder', 'CmdOrCtrl+O'),
        SEPARATOR,
        item('Save', 'save', 'CmdOrCtrl+S'),
        item('Save All', 'save-all'),
        item('Export Graph…', 'export-graph'),
        SEPARATOR,
        { ...item('Close Tab', 'close-tab', 'CmdOrCtrl+W'), registerAccelerator: true },
        item('Close Codebase', 'close-codebase'),
        isMac ? { role: 'close', accelerator: 'Shift+Cmd+W' } : { role: 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        item('Overview', 'show-overview'),
        item('Explore', 'show-explore'),
        item('Compare', 'show-compare'),
        item('Modules', 'show-modules'),
        item('Upgrade', 'show-upgrade'),
        SEPARATOR,
        item('Go to File…', 'quick-open', 'CmdOrCtrl+P'),
        item('Search in Files…', 'search-files', 'Shift+CmdOrCtrl+F'),
        item('Command Palette…', 'command-palette', 'CmdOrCtrl+K'),
        SEPARATOR,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
        SEPARATOR,
        { role: 'reload' },
        { role: 'toggleDevTools' },
      ],
    },
    ...(isMac ? [{ role: 'windowMenu' } as const] : []),
  ];
}

export function textMenuTemplate({ isEditable, selectionText }: ContextMenuParams): Item[] {
  if (isEditable) return [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }];
  return selectionText ? [{ role: 'copy' }] : [];
}
