/** Values on their way in and out, changed and copied just as the trip to the sandbox and back would. */
import { invalidByteAt } from '../../source';
import { DEFAULT, isArray, isHash, isRich, isType, PuppetHash, Sensitive, type Value } from '../../values';
import { asKey, classOf, decline, RubySymbol } from './objects';

/** Both are well within the sandbox's own limits, which decide about anything larger. */
const MOST_PARTS = 100_000;
const DEEPEST = 50;

/** Gives a function to call for each part of one value. */
function limited(): (depth: number) => void {
  let parts = 0;
  return (depth) => {
    if (++parts > MOST_PARTS || depth > DEEPEST) decline('a large value');
  };
}

/** Values never change, so one such as `$facts` is looked through only once. */
const admitted = new WeakSet<object>();

/** Declines a value that has a part for which the table of methods does not hold. */
export function admit<Given extends Value>(root: Given): Given {
  const isCollection = isArray(root) || isHash(root);
  if (isCollection && admitted.has(root)) return root;
  const count = limited();
  function check(value: Value, depth: number): void {
    count(depth);
    if (typeof value === 'string') {
      if (invalidByteAt(value) !== undefined) decline('text that is not UTF-8');
    } else if (typeof value === 'number') {
      if (!Number.isFinite(value)) decline('a float that is no number');
    } else if (isArray(value)) {
      for (const item of value) check(item, depth + 1);
    } else if (isHash(value)) {
      for (const [key, item] of value) {
        check(asKey(key), depth + 1);
        check(item, depth + 1);
      }
    } else if (value instanceof Sensitive) check(value.value, depth + 1);
    else if (isRich(value) && !isType(value)) decline(`a value of the kind ${value.kind}`);
  }
  check(root, 0);
  if (isCollection) admitted.add(root);
  return root;
}

/** A copy with arrays and hashes of its own, each of which is given to `made`. */
export function copied(root: Value, leaf: (value: Value) => Value, made: (copy: Value) => Value): Value {
  const count = limited();
  function copy(value: Value, depth: number): Value {
    count(depth);
    if (isArray(value)) return made(value.map((item) => copy(item, depth + 1)));
    if (!isHash(value)) return leaf(value);
    return made(new PuppetHash(value.entries().map(([key, item]) => [leaf(key), copy(item, depth + 1)])));
  }
  return copy(root, 0);
}

/** What the compiler gets. `comesBack` picks the arrays and hashes that it would know again as its own. */
export function exported(root: Value, comesBack: (collection: Value) => boolean): Value {
  const count = limited();
  const copies = new Map<Value, Value>();
  function leaf(value: Value): Value {
    if (value instanceof RubySymbol)
      return value.name === 'undef' ? null : value.name === 'default' ? DEFAULT : value.name;
    if (value instanceof Sensitive) return new Sensitive(exported(value.value, () => false));
    return isRich(value) && !isType(value) ? decline(`${classOf(value)} as a result`) : value;
  }
  function copy(value: Value, depth: number): Value {
    count(depth);
    if (!isArray(value) && !isHash(value)) return leaf(value);
    const fresh = isArray(value)
      ? value.map((item) => copy(item, depth + 1))
      : new PuppetHash(value.entries().map(([key, item]) => [leaf(key), copy(item, depth + 1)]));
    // What stands in two places is one object in the compiler too. It is still counted twice.
    if (!copies.has(value)) copies.set(value, comesBack(value) ? value : fresh);
    return copies.get(value) ?? fresh;
  }
  return copy(root, 0);
}
