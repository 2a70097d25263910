/** A JavaScript object puts keys such as "1" first, in numeric order. Code that loops over a fact needs the file's. */
import type { Json } from '../../../src-shared/catalog';
import { isObject } from '../../../src-shared/settings';
import { chunks } from '../../values/collections';
import { toJson } from '../../values/json';
import { isArray, isHash, type Value } from '../../values/value';

/** Like `toJson`, but a hash that an object would reorder takes the form of Puppet's rich data. */
export function orderedJson(value: Value): Json {
  if (isArray(value)) return value.map(orderedJson);
  if (!isHash(value) || value.has('__ptype') || value.has('__number')) return toJson(value);
  const entries = value.entries().map(([key, item]): [Json, Json] => [toJson(key), orderedJson(item)]);
  const object = Object.fromEntries(entries.map(([key, item]) => [String(key), item]));
  const names = Object.keys(object);
  const isFaithful = entries.every(([key], index) => key === names[index]);
  return isFaithful ? object : { __ptype: 'Hash', __pvalue: entries.flat() };
}

/** Undoes that at the top, for code that looks up keys by name. */
export function byName<T extends Json | undefined>(json: T): T | Record<string, Json> {
  if (!isObject(json) || json.__ptype !== 'Hash' || !Array.isArray(json.__pvalue)) return json;
  return Object.fromEntries(chunks(json.__pvalue, 2).map(([key, item = null]) => [String(key), item]));
}
