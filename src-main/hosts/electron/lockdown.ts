import { app, session, shell } from 'electron';
import { isOwnPage } from './page-protocol';

/** Copying a graph or a path is all that the page may ask for. */
const isGranted = (permission: string, url: string | undefined): boolean =>
  permission === 'clipboard-sanitized-write' && isOwnPage(url);

/** Keeps every page on Catwalk's own files. A link to the web opens in the user's browser. */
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
    contents.setWindowOpenHandler(({ url }) => {
      if (url.startsWith('https://')) void shell.openExternal(url);
      return { action: 'deny' };
    });
  });
}
