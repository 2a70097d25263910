import { strip } from './strings';

const SEGMENT = /(\s*"[^"]+"\s*|\s*'[^']+'\s*|[^'".]+)(?:\.(?!$)|$)/gy;

/** Splits `a.0."b.c"` into 'a', 0 and 'b.c'. Undefined if the text is malformed. */
export function splitDottedKey(text: string): (string | bigint)[] | undefined {
  const found = [...text.matchAll(SEGMENT)];
  if (found.map(([whole]) => whole).join('') !== text) return undefined;
  return found.map(([, written = '']) => {
    const segment = strip(written);
    if (/^["']/.test(segment)) return segment.slice(1, -1);
    return /^[-+]?\d+$/.test(segment) ? BigInt(segment) : segment;
  });
}
