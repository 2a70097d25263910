/** Values on their way in and out, changed and copied just as the trip to the sandbox and back would. */
import { invalidByteAt } from '../../source';
import {
  ClassType,
  DEFAULT,
  isArray,
  isHash,
  isRich,
  isType,
  PuppetHash,
  ResourceType,
  Sensitive,
  type Value,
} from '../../values';
import { asKey, classOf, decline, Reference, RubySymbol } from './objects';

/** Both are well within the sandbox's own limits, which decide about anything larger. */
const MOST_PARTS = 100_000;
const DEEPEST = 50;

/** Counts the parts of one value. */
class Limit {
  private parts = 0;

  count(depth: number): void {
    if (++this.parts > MOST_PARTS || depth > DEEPEST) decline('a large value');
  }
}

/** Values never change, so one such as `$facts` is looked through only once. */
const admitted = new WeakSet<object>();

function check(value: Value, depth: number, limit: Limit): void {
  limit.count(depth);
  if (typeof value === 'string') {
    if (invalidByteAt(value) !== undefined) decline('text that is not UTF-8');
  } else if (typeof value === 'number') {
    if (!Number.isFinite(value)) decline('a float that is no number');
  } else if (isArray(value)) {
    for (const item of value) check(item, depth + 1, limit);
  } else if (isHash(value)) {
    for (const entry of value) {
      check(asKey(entry[0]), depth + 1, limit);
      check(entry[1], depth + 1, limit);
    }
  } else if (value instanceof Sensitive) check(value.value, depth + 1, limit);
  else if (isRich(value) && !isType(value)) decline(`a value of the kind ${value.kind}`);
}

/** Declines a value that has a part for which the table of methods does not hold. */
export function admit<Given extends Value>(root: Given): Given {
  const isKept = isHash(root) ? root.size > 0 : isArray(root) && root.length > 0;
  if (isKept && admitted.has(root as object)) return root;
  check(root, 0, new Limit());
  if (isKept) admitted.add(root as object);
  return root;
}

/** A copy with arrays and hashes of its own, each of which is given to `made`. */
export function copied(root: Value, leaf: (value: Value) => Value, made: (copy: Value) => Value): Value {
  const limit = new Limit();
  function copy(value: Value, depth: number): Value {
    limit.count(depth);
    if (isArray(value)) return made(value.map((item) => copy(item, depth + 1)));
    if (!isHash(value)) return leaf(value);
    return made(new PuppetHash(value.entries().map(([key, item]) => [leaf(key), copy(item, depth + 1)])));
  }
  return copy(root, 0);
}

function exportedLeaf(value: Value): Value {
  if (!isRich(value) || isType(value)) return value;
  if (value instanceof RubySymbol)
    return value.name === 'undef' ? null : value.name === 'default' ? DEFAULT : value.name;
  if (value instanceof Reference)
    return value.type === 'Class' ? new ClassType(value.title) : new ResourceType(value.type, value.title);
  if (value instanceof Sensitive) return new Sensitive(exported(value.value, () => false));
  return decline(`${classOf(value)} as a result`);
}

/** What the compiler gets. `comesBack` picks the arrays and hashes that it would know again as its own. */
export function exported(root: readonly Value[], comesBack: (collection: Value) => boolean): readonly Value[];
export function exported(root: Value, comesBack: (collection: Value) => boolean): Value;
export function exported(root: Value, comesBack: (collection: Value) => boolean): Value {
  if (!isArray(root) && !isHash(root)) return exportedLeaf(root);
  const limit = new Limit();
  const copies = new Map<Value, Value>();
  function copy(value: Value, depth: number): Value {
    limit.count(depth);
    if (!isArray(value) && !isHash(value)) return exportedLeaf(value);
    const fresh = isArray(value)
      ? value.map((item) => copy(item, depth + 1))
      : new PuppetHash(value.entries().map(([key, item]) => [exportedLeaf(key), copy(item, depth + 1)]));
    // What stands in two places is one object in the compiler too. It is still counted twice.
    if (!copies.has(value)) copies.set(value, comesBack(value) ? value : fresh);
    return copies.get(value) ?? fresh;
  }
  return copy(root, 0);
}
