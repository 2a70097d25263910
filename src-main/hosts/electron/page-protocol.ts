import { protocol } from 'electron';
import { pageFile } from '../page-files';

const SCHEME = 'catwalk';

/** A scheme of its own gives the page an origin, which `file:` would share with the whole disk. */
export const PAGE_URL = `${SCHEME}://workbench/`;

export const isOwnPage = (url: string | undefined): boolean => url?.startsWith(PAGE_URL) ?? false;

/** Must be called before the app is ready. */
export function registerPageScheme(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true, codeCache: true };
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }]);
}

export function servePage(): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const file = isOwnPage(url) ? await pageFile(new URL(url).pathname.slice(1)) : undefined;
    return file ? new Response(file.body, { headers: file.headers }) : new Response(null, { status: 404 });
  });
}
