/** Which paths below a folder its File manages. The values may be the compiler's or a catalog's. */
import { nameMatcher } from '../../hiera';

/** No real folder is this deep. */
export const MAX_DEPTH = 64;

/** How many levels below its own path a File reaches. */
export function recursionDepth(recurse: unknown, recurselimit: unknown): number {
  if (String(recurse ?? false) === 'false') return 0;
  return /^\d+$/.test(String(recurselimit)) ? Number(recurselimit) : MAX_DEPTH;
}

/** Whether a File's `ignore` leaves out an entry of that name. */
export function ignorerOf(patterns: unknown): (name: string) => boolean {
  const matchers = [patterns ?? []].flat(Infinity).map((pattern) => nameMatcher(String(pattern)));
  return (name) => matchers.some((matcher) => matcher.test(name));
}
