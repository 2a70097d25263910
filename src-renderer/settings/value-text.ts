import type { Json } from '../../src-shared/catalog';
import { readJson, writeJson } from '../../src-shared/json';

export const VALUE_HINT = 'Plain text, or JSON: 5, true, "5", ["a"], {"k": 1}.';

/** Such as the release 22.10 or the commit 12e45, which as a number would be written in another way. */
const isSpeltUnlikeNumber = (text: string): boolean =>
  /^-?\d+[.eE][\d.eE+-]*$/.test(text) && ![`${Number(text)}`, `${Number(text)}.0`].includes(text);

/** What looks like a list or a hash must be one; anything else that is not JSON is a string. */
export function parseValue(text: string): Json {
  if (isSpeltUnlikeNumber(text.trim())) return text.trim();
  try {
    return readJson(text);
  } catch {
    if (/^\s*[[{"]/.test(text))
      throw new Error('This is not valid JSON. Keys and strings need double quotes.');
    return text;
  }
}

/** Text that `parseValue` reads back as the same value. */
export function valueText(value: Json | undefined): string {
  if (value === undefined) return '';
  return typeof value === 'string' && /^(?!true|false|null)[a-z/][^\n]*$/i.test(value)
    ? value
    : writeJson(value);
}
