import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { installedPath } from '../storage/installation';

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.ttf': 'font/ttf',
  '.woff2': 'font/woff2',
};

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  "font-src 'self'",
  "img-src 'self' data: blob:",
  // Monaco sets styles inline, and is visibly broken without them.
  "style-src 'self' 'unsafe-inline'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const SECURITY_HEADERS = {
  'Content-Security-Policy': CONTENT_SECURITY_POLICY,
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

/** The build gives no other kind of name, and these cannot lead out of its folder. */
const BUILT_NAME = /^(assets\/)?[\w-][\w.-]*$/;

export interface PageFile {
  body: Uint8Array<ArrayBuffer>;
  headers: Record<string, string>;
}

/** A file of the built renderer, as both the Electron shell and the browser door serve it. `''` is the page. */
export async function pageFile(path: string): Promise<PageFile | undefined> {
  const name = path || 'index.html';
  const type = CONTENT_TYPES[extname(name)];
  if (!type || !BUILT_NAME.test(name)) return undefined;
  const body = await readFile(installedPath('out', 'renderer', name)).catch(() => undefined);
  return body && { body, headers: { ...SECURITY_HEADERS, 'Content-Type': type } };
}
