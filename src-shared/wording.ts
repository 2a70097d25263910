export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

/** `a`, `a and b`, `a, b and c`, `a, b, c and 4 more`. */
export function listOf(items: readonly string[], most = 3): string {
  const shown = items.length > most + 1 ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : (shown[0] ?? '');
}

/** As `toLocaleString` would, whose first call takes 15 ms. */
const withCommas = (count: number): string => String(count).replace(/(?<!\.\d*)\B(?=(\d{3})+\b)/g, ',');

/** `countOf(1200, 'node')` is "1,200 nodes". */
export const countOf = (count: number, singular: string, plural = `${singular}s`): string =>
  `${withCommas(count)} ${count === 1 ? singular : plural}`;
