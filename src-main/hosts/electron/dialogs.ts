import { dialog, type BrowserWindow } from 'electron';
import type { Dialogs } from '../../workbench/workbench';

export function nativeDialogs(parent: () => BrowserWindow): Dialogs {
  return {
    async chooseFolder() {
      const { filePaths } = await dialog.showOpenDialog(parent(), {
        title: 'Open a Puppet codebase',
        properties: ['openDirectory'],
      });
      return filePaths[0] ?? null;
    },
    async chooseFileToSave(defaultPath) {
      const { canceled, filePath } = await dialog.showSaveDialog(parent(), {
        defaultPath,
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      return canceled ? null : filePath;
    },
  };
}
