/** In Puppet a variable's array or hash is one object wherever it is used. Ruby can tell, as when it writes YAML. */
import { checkCount } from './limits';
import { isArray, isHash, PuppetHash, type Value } from './value';

/** A copy whose arrays and hashes are all its own. */
export function unshared(root: Value): Value {
  if (!isArray(root) && !isHash(root)) return root;
  let count = 0;
  function copy(value: Value): Value {
    checkCount(++count);
    if (isArray(value)) return value.map(copy);
    return isHash(value) ? new PuppetHash(value.entries().map(([key, item]) => [key, copy(item)])) : value;
  }
  return copy(root);
}

/** Whether the value is that string, or has it as an element at any depth. */
export function holdsText(value: Value, text: string): boolean {
  const parts = new Set([value]);
  for (const part of parts) {
    if (isArray(part)) for (const item of part) parts.add(item);
    else if (isHash(part)) for (const item of part.values()) parts.add(item);
  }
  return parts.has(text);
}
