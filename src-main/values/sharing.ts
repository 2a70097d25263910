/**
 * In Puppet a variable's array or hash is one object wherever it is used. Ruby can tell when it writes YAML,
 * which gives such an object an anchor, and an alias for each further use.
 */
import { checkCount } from './limits';
import { isArray, isHash, PuppetHash, Sensitive, type Value } from './value';

export const mentionsYaml = (code: string): boolean => /yaml|psych/i.test(code);

/** Whether one array or hash stands in two places. */
export function hasShared(root: Value): boolean {
  const seen = new Set<Value>();
  const pending = [root];
  for (let value = pending.pop(); value !== undefined; value = pending.pop()) {
    if (value instanceof Sensitive) pending.push(value.value);
    if (!isArray(value) && !isHash(value)) continue;
    if (seen.has(value)) return true;
    seen.add(value);
    for (const item of isArray(value) ? value : value.values()) pending.push(item);
  }
  return false;
}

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
