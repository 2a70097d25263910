import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/** Any port, because an SSH tunnel may arrive from another one. A rebound DNS name never matches. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/;

function isToken(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/**
 * The path below the token, if the request may come in. The token is the first part of every path: unlike
 * a cookie, it is not sent to other servers on this machine.
 */
export function admittedPath({ headers, url = '' }: IncomingMessage, token: string): string | undefined {
  const { host = '', origin } = headers;
  if (!LOOPBACK_HOST.test(host) || (origin !== undefined && origin !== `http://${host}`)) return undefined;
  const [, given = '', path] = /^\/([^/?]*)\/([^?]*)/.exec(url) ?? [];
  return isToken(given, token) ? path : undefined;
}
