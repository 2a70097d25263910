import { contextBridge, ipcRenderer } from 'electron';
import { IPC_CHANNEL, type Channel } from '../../../src-shared/api/protocol';

/** Text in and text out: the page never gets hold of `ipcRenderer` or its events. */
const channel: Channel = {
  send: (message) => ipcRenderer.send(IPC_CHANNEL, message),
  listen: (listener) => void ipcRenderer.on(IPC_CHANNEL, (_event, message: string) => listener(message)),
};

contextBridge.exposeInMainWorld('catwalk', channel);
