/** A JavaScript object puts keys such as "1" first, in numeric order. Code that loops over a fact needs the file's. */
import type { Json } from '../../../src-shared/catalog';
import { isObject } from '../../../src-shared/settings';
import { chunks } from '../../values';

/** Undoes `toOrderedJson` at the top, for code that looks up keys by name. */
export function byName<T extends Json | undefined>(json: T): T | Record<string, Json> {
  if (!isObject(json) || json.__ptype !== 'Hash' || !Array.isArray(json.__pvalue)) return json;
  return Object.fromEntries(chunks(json.__pvalue, 2).map(([key, item = null]) => [String(key), item]));
}
