import { app, session } from 'electron';
import { isOwnPage } from './page-protocol';

/** The editor's own Paste command has to read the clipboard. */
const GRANTED = ['clipboard-sanitized-write', 'clipboard-read'];

const isGranted = (permission: string, url: string | undefined): boolean =>
  GRANTED.includes(permission) && isOwnPage(url);

/** Keeps every page on Catwalk's own files. It has no links of its own to the web, so none is opened. */
export function lockDown(): void {
  session.defaultSession.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(isGranted(permission, requestingUrl)),
  );
  session.defaultSession.setPermissionCheckHandler((_contents, permission, _origin, { requestingUrl }) =>
    isGranted(permission, requestingUrl),
  );
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-frame-navigate', (event) => {
      if (!isOwnPage(event.url)) event.preventDefault();
    });
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}
