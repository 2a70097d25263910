/** In Puppet a variable's array or hash is one object wherever it is used. Ruby can tell, as when it writes YAML. */
import { checkCount } from './limits';
import { isArray, isHash, PuppetHash, type Value } from './value';

/** A copy whose arrays and hashes are all its own. Anything else in it goes through `leaf`. */
export function unshared(root: Value, leaf = (value: Value): Value => value): Value {
  if (!isArray(root) && !isHash(root)) return leaf(root);
  let count = 0;
  function copy(value: Value): Value {
    checkCount(++count);
    if (isArray(value)) return value.map(copy);
    return isHash(value)
      ? new PuppetHash(value.entries().map(([key, item]) => [key, copy(item)]))
      : leaf(value);
  }
  return copy(root);
}

/** The value, and every element at any depth. */
export function partsOf(value: Value): Set<Value> {
  const parts = new Set([value]);
  for (const part of parts) {
    if (isArray(part)) for (const item of part) parts.add(item);
    else if (isHash(part)) for (const item of part.values()) parts.add(item);
  }
  return parts;
}

/** Whether the value is that string, or has it as an element at any depth. */
export const holdsText = (value: Value, text: string): boolean => partsOf(value).has(text);
