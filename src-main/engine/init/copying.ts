/** What may be copied from a test set-up into catwalk.yaml. People paste real credentials into a Vagrantfile or a mock, under any name. */
import type { Json } from '../../../src-shared/catalog';
import { SECRET_NAME } from './plain-values';

const CREDENTIAL_NAME =
  /auth|access|login|licen[cs]e|community|webhook|(?<![a-z])(pin|psk|dsn|api)(?![a-z])/i;
/** Such as `prod`, `RedHat`, `EU`, `web01` or `1a`. */
const WORD = /^([A-Z]?[a-z]{1,14}([A-Z][a-z]{0,8}[A-Z]?)?|[A-Z]{1,8})?(\d{1,5}[a-z]?)?$/;
const MAX_WORDS = 8;

/** A label, a host, an address, a version or a path: nothing that looks generated, and no `user:password@`. */
function isPlainText(text: string): boolean {
  const words = text
    .replace(/^\w+:\/\//, '')
    .replace(/:\d+(?=\/|$)/, '')
    .split(/[-_./, ]|::/);
  return words.length <= MAX_WORDS && words.every((word) => WORD.test(word)) && !SECRET_NAME.test(text);
}

/** A switch, an address or a version. */
export const isHarmless = (value: Json): boolean =>
  (typeof value === 'boolean' || typeof value === 'string') &&
  /^(true|false|\d{1,3}(\.\d{1,3}){1,3}(\/\d\d?)?)$/.test(String(value));

/** Not enough by itself, since a word can be a password: see `Evidence`. */
export function looksPlain(name: string, value: Json): boolean {
  if (SECRET_NAME.test(name) || CREDENTIAL_NAME.test(name)) return false;
  if (value === null || typeof value !== 'object') return isPlainText(String(value));
  return Object.entries(value).every(([key, inner]) => looksPlain(key, inner));
}
