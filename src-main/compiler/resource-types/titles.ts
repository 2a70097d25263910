/** A path without its trailing slashes, unless it is a root. */
export function trimSlashes(path: string): string {
  let end = path.length;
  while (end > 1 && path[end - 1] === '/') end -= 1;
  return path.slice(0, path[end - 1] === ':' && end < path.length ? end + 1 : end);
}
